/* Runs the Cortex-M0's common instructions for rp2040py, with its cycle counts. See processor.py.
 *
 * A function that runs an instruction returns its cycles. It returns 0, having changed nothing, for
 * one that only rp2040py can run.
 */
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define BITS(value, low, count) ((value) >> (low) & ((1u << (count)) - 1))

typedef uint32_t word;

enum { SP = 13, LR = 14, PC = 15, CYCLE_NANOS = 8, RAM_SIZE = 264 * 1024, ROM_SIZE = 16 * 1024 };
enum { RAM = 0x20000000, I2C_FLAGS = 0x40044034, TIME_HIGH = 0x40054024, TIME_LOW = 0x40054028 };
enum { DIVIDEND = 0x60, DIVISOR = 0x64, SIGNED = 8, QUOTIENT = 0x70, REMAINDER = 0x74, READY = 0x78 };
enum { CPU_ID = 0, FIRST_LOCK = 0x100, LAST_LOCK = 0x17c };
#define SIO 0xd0000000u
#define SYSTICK 0xe000e018u

/* processor.py has the same fields, and says what they hold. */
typedef struct {
    double timer_nanos, systick_nanos;
    word n, z, c, v, masked, handling, calm, i2c_flags, systick_from, systick_span;
    word dividend, divisor, quotient, remainder, ready, locks;
    word *registers;
    uint8_t *rom, *flash, *ram;
} Shared;

typedef struct {
    Shared s;
    word r[16], next;
    long cycles;
} Core;

INLINE uint8_t *writable(Core *core, word address) {
    return address - RAM < RAM_SIZE ? core->s.ram + (address - RAM) : 0;
}

INLINE uint8_t *readable(Core *core, word address) {
    if (address >> 24 == 0x10) return core->s.flash + BITS(address, 0, 24);
    return address < ROM_SIZE ? core->s.rom + address : writable(core, address);
}

INLINE void divide(Shared *s, int with_sign) {
    int64_t top = with_sign ? (int64_t)(int32_t)s->dividend : s->dividend;
    int64_t bottom = with_sign ? (int64_t)(int32_t)s->divisor : s->divisor;
    s->quotient = bottom ? top / bottom : top ? -1 : 1;
    s->remainder = bottom ? top % bottom : top;
    s->ready = 3;
}

/* The registers that MicroPython reads in its tight loops. The divider and the locks live here. */
INLINE int load_register(Core *core, word address, word *to) {
    Shared *s = &core->s;
    double passed = core->cycles * (double)CYCLE_NANOS;
    word offset = address - SIO;
    if (address == TIME_LOW || address == TIME_HIGH) {
        *to = (uint64_t)((s->timer_nanos + passed) / 1000) >> (address == TIME_HIGH ? 32 : 0);
        return 4;
    }
    if (address == I2C_FLAGS) return *to = s->i2c_flags, 4;
    if (address == SYSTICK && s->systick_span) {
        uint64_t ticks = (s->systick_nanos + passed) / CYCLE_NANOS + 0.5;
        return *to = (s->systick_from + s->systick_span - ticks % s->systick_span) % s->systick_span, 2;
    }
    switch (offset) {
    case CPU_ID: *to = 0; break;
    case DIVIDEND: case DIVIDEND + SIGNED: *to = s->dividend; break;
    case DIVISOR: case DIVISOR + SIGNED: *to = s->divisor; break;
    case QUOTIENT: *to = s->quotient; s->ready &= ~2u; break;
    case REMAINDER: *to = s->remainder; break;
    case READY: *to = s->ready; break;
    case FIRST_LOCK ... LAST_LOCK:
        *to = ~s->locks & 1u << BITS(offset, 2, 5);
        s->locks |= *to;
        break;
    default: return 0;
    }
    return 1;
}

INLINE int store_register(Shared *s, word address, word value) {
    word offset = address - SIO;
    switch (offset) {
    case DIVIDEND: case DIVIDEND + SIGNED: s->dividend = value; divide(s, offset & SIGNED); break;
    case DIVISOR: case DIVISOR + SIGNED: s->divisor = value; divide(s, offset & SIGNED); break;
    case QUOTIENT: s->quotient = value; s->ready = 3; break;
    case REMAINDER: s->remainder = value; s->ready = 3; break;
    case FIRST_LOCK ... LAST_LOCK: s->locks &= ~(1u << BITS(offset, 2, 5)); break;
    default: return 0;
    }
    return 1;
}

INLINE int load(Core *core, word to, word address, int size, int with_sign) {
    uint8_t *from = readable(core, address);
    word value = 0;
    if (address & (size - 1)) return 0;
    if (!from) return size == 4 ? load_register(core, address, &core->r[to]) : 0;
    memcpy(&value, from, size);
    core->r[to] = !with_sign ? value : size == 1 ? (word)(int8_t)value : (word)(int16_t)value;
    return 2;
}

INLINE int store(Core *core, word from, word address, int size) {
    uint8_t *to = writable(core, address);
    if (address & (size - 1)) return 0;
    if (!to) return size == 4 ? store_register(&core->s, address, core->r[from]) : 0;
    memcpy(to, &core->r[from], size);
    return 2;
}

/* Push, pop and their kin. Each moves `base` past the registers, or below them for a push. */
INLINE int move_many(Core *core, word base, word list, int loading, int pushing) {
    word size = 4 * __builtin_popcount(list), address = core->r[base] - (pushing ? size : 0);
    word *at = (word *)(loading ? readable(core, address) : writable(core, address));
    if (!at || address & 3 || !readable(core, address + size - 1)) return 0;
    if (list >> PC && at[size / 4 - 1] >> 28 == 15) return 0; /* the return from an interrupt */
    for (word left = list; left; left &= left - 1, at++) {
        word *value = &core->r[__builtin_ctz(left)];
        if (loading) *value = *at; else *at = *value;
    }
    if (!BITS(list, base, 1)) core->r[base] = pushing ? address : address + size;
    if (list >> PC) core->next = core->r[PC] & ~1u;
    return 1 + __builtin_popcount(list & 0xff) + 2 * (list >> PC);
}

INLINE word flagged(Core *core, word value) {
    core->s.n = value >> 31;
    core->s.z = !value;
    return value;
}

/* With a carry, `b` can take 33 bits. */
INLINE word add(Core *core, word a, uint64_t b) {
    core->s.c = (a + b) >> 32;
    core->s.v = (word)(~(a ^ b) & (a ^ (a + b))) >> 31;
    return flagged(core, a + b);
}

INLINE word subtract(Core *core, word a, uint64_t b) {
    core->s.c = a >= b;
    core->s.v = (word)((a ^ b) & (a ^ (a - b))) >> 31;
    return flagged(core, a - b);
}

/* `kind` is 0 for left, 1 for right and 2 for right with the sign. `by` is 1 to 32. */
INLINE word shift(Core *core, int kind, word value, word by) {
    core->s.c = BITS(value, kind ? by - 1 : 32 - by, 1);
    int64_t wide = kind == 2 ? (int64_t)(int32_t)value : value;
    return flagged(core, kind ? (uint64_t)(wide >> by) : (uint64_t)wide << by);
}

INLINE int calculate(Core *core, word kind, word *a, word b) {
    switch (kind) {
    case 0: *a = flagged(core, *a & b); break;
    case 1: *a = flagged(core, *a ^ b); break;
    case 2: case 3: case 4:
        if (b - 1 < 32) *a = shift(core, kind - 2, *a, b);
        else if (b) return 0;
        else { /* rp2040py sets the carry of a right shift by nothing, and a real chip does not */
            if (kind != 2) core->s.c = *a >> 31;
            flagged(core, *a);
        }
        break;
    case 5: *a = add(core, b, (uint64_t)*a + core->s.c); break;
    case 6: *a = subtract(core, *a, (uint64_t)b + !core->s.c); break;
    case 7: *a = flagged(core, *a >> (b & 31) | *a << (-b & 31)); core->s.c = core->s.n; break;
    case 8: flagged(core, *a & b); break;
    case 9: *a = subtract(core, 0, b); break;
    case 10: subtract(core, *a, b); break;
    case 11: add(core, *a, b); break;
    case 12: *a = flagged(core, *a | b); break;
    case 13: *a = flagged(core, *a * b); break;
    case 14: *a = flagged(core, *a & ~b); break;
    default: *a = flagged(core, ~b);
    }
    return 1;
}

INLINE int jump(Core *core, word to) {
    core->next = to & ~1u;
    return 2;
}

INLINE int set_any(Core *core, word to, word value) {
    if (to == PC) return jump(core, value);
    core->r[to] = to == SP ? value & ~3u : value;
    return 1;
}

INLINE int branch_if(Core *core, word op, int condition) {
    return condition ? jump(core, core->r[PC] + 2 * (int8_t)op) : 1;
}

INLINE int run_wide(Core *core, word op, word more) {
    if ((more & 0xd000) == 0xd000) { /* a call */
        word flip = BITS(op, 10, 1) ^ 1;
        word high = (BITS(more, 13, 1) ^ flip) << 23 | (BITS(more, 11, 1) ^ flip) << 22;
        word offset = (flip ? 0 : 0xff000000) | high | BITS(op, 0, 10) << 12 | BITS(more, 0, 11) << 1;
        core->r[LR] = core->r[PC] | 1;
        return 1 + jump(core, core->r[PC] + offset);
    }
    if (op == 0xf3ef && (more & 0xf8ff) == 0x8010) core->r[BITS(more, 8, 3)] = core->s.masked;
    else if (op == 0xf3ef && (more & 0xf8ff) == 0x8005) core->r[BITS(more, 8, 3)] = core->s.handling;
    else if (op >> 3 == 0xf380 >> 3 && more == 0x8810 && core->s.calm) core->s.masked = core->r[op & 7] & 1;
    else if (op != 0xf3bf || more != 0x8f5f) return 0; /* all but a memory barrier */
    core->next += 2;
    return 3;
}

INLINE int run_one(Core *core, const uint16_t *code) {
    Shared *s = &core->s;
    word op = code[0], *r = core->r;
    /* The fields of an instruction, of which each uses some. */
    word d = op & 7, m = BITS(op, 3, 3), third = BITS(op, 6, 3), five = BITS(op, 6, 5);
    word upper = BITS(op, 8, 3), byte = op & 255, any_d = BITS(op, 7, 1) << 3 | d, any_m = BITS(op, 3, 4);
    switch (op >> 8) {
    case 0x00 ... 0x07: r[d] = five ? shift(core, 0, r[m], five) : flagged(core, r[m]); return 1;
    case 0x08 ... 0x0f: r[d] = shift(core, 1, r[m], five ? five : 32); return 1;
    case 0x10 ... 0x17: r[d] = shift(core, 2, r[m], five ? five : 32); return 1;
    case 0x18 ... 0x19: r[d] = add(core, r[m], r[third]); return 1;
    case 0x1a ... 0x1b: r[d] = subtract(core, r[m], r[third]); return 1;
    case 0x1c ... 0x1d: r[d] = add(core, r[m], third); return 1;
    case 0x1e ... 0x1f: r[d] = subtract(core, r[m], third); return 1;
    case 0x20 ... 0x27: r[upper] = flagged(core, byte); return 1;
    case 0x28 ... 0x2f: subtract(core, r[upper], byte); return 1;
    case 0x30 ... 0x37: r[upper] = add(core, r[upper], byte); return 1;
    case 0x38 ... 0x3f: r[upper] = subtract(core, r[upper], byte); return 1;
    case 0x40 ... 0x43: return calculate(core, BITS(op, 6, 4), &r[d], r[m]);
    case 0x44: return set_any(core, any_d, r[any_d] + r[any_m]);
    case 0x45: return any_d == PC || any_m == PC ? 0 : (subtract(core, r[any_d], r[any_m]), 1);
    case 0x46: return set_any(core, any_d, r[any_m]);
    case 0x47:
        if (d || any_m == PC || r[any_m] >> 28 == 15) return 0;
        if (op & 0x80) r[LR] = core->next | 1;
        return jump(core, r[any_m]);
    case 0x48 ... 0x4f: return load(core, upper, (r[PC] & ~3u) + 4 * byte, 4, 0);
    case 0x50 ... 0x51: return store(core, d, r[m] + r[third], 4);
    case 0x52 ... 0x53: return store(core, d, r[m] + r[third], 2);
    case 0x54 ... 0x55: return store(core, d, r[m] + r[third], 1);
    case 0x56 ... 0x57: return load(core, d, r[m] + r[third], 1, 1);
    case 0x58 ... 0x59: return load(core, d, r[m] + r[third], 4, 0);
    case 0x5a ... 0x5b: return load(core, d, r[m] + r[third], 2, 0);
    case 0x5c ... 0x5d: return load(core, d, r[m] + r[third], 1, 0);
    case 0x5e ... 0x5f: return load(core, d, r[m] + r[third], 2, 1);
    case 0x60 ... 0x67: return store(core, d, r[m] + 4 * five, 4);
    case 0x68 ... 0x6f: return load(core, d, r[m] + 4 * five, 4, 0);
    case 0x70 ... 0x77: return store(core, d, r[m] + five, 1);
    case 0x78 ... 0x7f: return load(core, d, r[m] + five, 1, 0);
    case 0x80 ... 0x87: return store(core, d, r[m] + 2 * five, 2);
    case 0x88 ... 0x8f: return load(core, d, r[m] + 2 * five, 2, 0);
    case 0x90 ... 0x97: return store(core, upper, r[SP] + 4 * byte, 4);
    case 0x98 ... 0x9f: return load(core, upper, r[SP] + 4 * byte, 4, 0);
    case 0xa0 ... 0xa7: r[upper] = (r[PC] & ~3u) + 4 * byte; return 1;
    case 0xa8 ... 0xaf: r[upper] = r[SP] + 4 * byte; return 1;
    case 0xb0: r[SP] += op & 0x80 ? -4 * (op & 127) : 4 * byte; return 1;
    case 0xb2:
        if (op & 0x80) r[d] = op & 0x40 ? (uint8_t)r[m] : (uint16_t)r[m];
        else r[d] = op & 0x40 ? (int8_t)r[m] : (int16_t)r[m];
        return 1;
    case 0xb4 ... 0xb5: return move_many(core, SP, byte | BITS(op, 8, 1) << LR, 0, 1);
    case 0xb6:
        if (op != 0xb672 && !(op == 0xb662 && s->calm)) return 0;
        return s->masked = op == 0xb672, 1;
    case 0xba: return op & 0xc0 ? 0 : (r[d] = __builtin_bswap32(r[m]), 1);
    case 0xbc ... 0xbd: return move_many(core, SP, byte | BITS(op, 8, 1) << PC, 1, 0);
    case 0xbf: return !byte;
    case 0xc0 ... 0xc7: return move_many(core, upper, byte, 0, 0);
    case 0xc8 ... 0xcf: return move_many(core, upper, byte, 1, 0);
    case 0xd0: return branch_if(core, op, s->z);
    case 0xd1: return branch_if(core, op, !s->z);
    case 0xd2: return branch_if(core, op, s->c);
    case 0xd3: return branch_if(core, op, !s->c);
    case 0xd4: return branch_if(core, op, s->n);
    case 0xd5: return branch_if(core, op, !s->n);
    case 0xd6: return branch_if(core, op, s->v);
    case 0xd7: return branch_if(core, op, !s->v);
    case 0xd8: return branch_if(core, op, s->c && !s->z);
    case 0xd9: return branch_if(core, op, !s->c || s->z);
    case 0xda: return branch_if(core, op, s->n == s->v);
    case 0xdb: return branch_if(core, op, s->n != s->v);
    case 0xdc: return branch_if(core, op, s->n == s->v && !s->z);
    case 0xdd: return branch_if(core, op, s->n != s->v || s->z);
    case 0xe0 ... 0xe7: return jump(core, r[PC] + ((int32_t)(op << 21) >> 20));
    case 0xf0 ... 0xf7: return run_wide(core, op, code[1]);
    }
    return 0;
}

/* Run until these cycles have passed or rp2040py is needed, and return how many did pass. */
long burst(Shared *shared, long most) {
    Core core = {.s = *shared};
    memcpy(core.r, shared->registers, sizeof core.r);
    word pc = core.r[PC] & ~1u;
    while (core.cycles < most) {
        const uint16_t *code = (const uint16_t *)readable(&core, pc);
        core.next = pc + 2;
        core.r[PC] = pc + 4; /* as an instruction reads it */
        int cycles = code ? run_one(&core, code) : 0;
        if (!cycles) break;
        core.cycles += cycles;
        pc = core.next;
    }
    core.r[PC] = pc;
    memcpy(shared->registers, core.r, sizeof core.r);
    *shared = core.s;
    return core.cycles;
}
