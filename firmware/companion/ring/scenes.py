"""What the ring shows. A scene takes the tenths of a second since it began and gives 12 paints."""

from finca.pieces import COLOURS, DROUGHT, REGIONS, SLOTS, TOKEN
from finca.state import State

from .colours import BLUE, BRIGHT, DIM, HUES, OFF, ORANGE, RED, SOFT, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Scene


def home_slot(colour: str) -> int:
    """A player's fixed place on the ring."""
    return 2 * COLOURS.index(colour) + 1


def glow(mill: "tuple[str, ...]") -> list[int]:
    return [HUES[blade] + DIM for blade in mill] + [OFF] * (SLOTS - len(mill))


def pulses(tick: int, count: int) -> bool:
    """On and off so many times from tick 0, and then off."""
    return 0 <= tick < 4 * count and tick % 4 < 2


def cursor(base: list[int], slot: int, hue: int) -> "Scene":
    def frame(tick: int) -> list[int]:
        paints = base[:]
        paints[slot - 1] = hue + BRIGHT if tick % 5 < 3 else OFF
        return paints

    return frame


def signal(base: list[int], slot: int, hue: int, rhythm: str) -> "Scene":
    """A cursor that flashes a rhythm such as "-.", long and short, and then pauses."""
    lit = rhythm.replace("-", "1111100").replace(".", "100") + "0000"

    def frame(tick: int) -> list[int]:
        paints = base[:]
        paints[slot - 1] = hue + BRIGHT if lit[tick % len(lit)] == "1" else OFF
        return paints

    return frame


def still(paints: list[int]) -> "Scene":
    return lambda tick: paints


def journey(
    state: State, colour: str, slot: int, to: int, goods: int, steps: int, refill: bool
) -> "Scene":
    """A farmer blinks, a light runs its steps, and the blade reached pulses once for each good."""
    base = glow(state.header.mill)
    blade = base[to - 1] - DIM
    base[to - 1] = blade + SOFT
    landed = steps + 2
    length = landed + 4 * goods + 6

    def frame(tick: int) -> list[int]:
        paints = base[:]
        paints[slot - 1] = HUES[colour] + BRIGHT if tick % 5 < 3 else OFF
        tick %= length
        if 0 < tick <= steps:
            here = (slot - 1 + tick) % SLOTS
            paints[here] = WHITE + SOFT
            if here % 6 == 0:
                paints[here] = paints[here - 1] = WHITE + BRIGHT
        elif landed <= tick < length - 6:
            paints[to - 1] = blade + (BRIGHT if pulses(tick - landed, goods) else DIM)
        elif refill and tick in (length - 5, length - 3):
            paints = [RED + SOFT] * SLOTS
        return paints

    return frame


def crowds(state: State) -> "Scene":
    """Every blade pulses once for each farmer on it."""
    base = glow(state.header.mill)
    counts = [state.crowd(slot) for slot in range(1, SLOTS + 1)]
    length = 4 * max(counts) + 8

    def frame(tick: int) -> list[int]:
        tick %= length
        return [base[i] + (BRIGHT - DIM) * pulses(tick, counts[i]) for i in range(SLOTS)]

    return frame


def island(state: State, region: int = 0, hue: int = WHITE) -> "Scene":
    """Regions on slots 1-10 and the two droughts on 11 and 12, with a cursor on `region` if given.

    The regions glow blue, under a slow cursor, when the collector's place is asked; and orange,
    under double flashes, when a drought's is.
    """
    base = [hue + DIM] * REGIONS + [OFF, OFF]
    lit = "1111111000" if hue == BLUE else "1010000000" if hue == ORANGE else "110"
    pulsing = [index for index in range(REGIONS) if state.top[index] == DROUGHT]
    if state.collector:
        base[state.collector - 1] = BLUE + BRIGHT
        taken = state.droughts_taken()
        base[REGIONS:] = [ORANGE + (BRIGHT if token < taken else DIM) for token in range(2)]
        pulsing += [REGIONS + taken + token for token in range(len(pulsing))]

    def frame(tick: int) -> list[int]:
        paints = base[:]
        if tick % 10 < 6:
            for index in pulsing:
                paints[index] = ORANGE + (BRIGHT if tick % 10 < 4 else SOFT)
        if region and lit[tick % len(lit)] == "1":
            paints[region - 1] = WHITE + BRIGHT
        return paints

    return frame


def belongings(state: State) -> "Scene":
    """A player's place pulses once for each cart; the slot after it is lit while the token is unused."""
    length = 4 * max(state.carts) + 8

    def frame(tick: int) -> list[int]:
        paints = [OFF] * SLOTS
        for seat, colour in enumerate(state.header.players):
            index = home_slot(colour) - 1
            paints[index] = HUES[colour] + (
                BRIGHT if pulses(tick % length, state.carts[seat]) else DIM
            )
            paints[index + 1] = WHITE + SOFT if TOKEN in state.unused[seat] else OFF
        return paints

    return frame


def stripes(hue: int, width: int) -> "Scene":
    """The whole ring in bands of a width, which swap places."""
    first = ([hue + SOFT] * width + [hue + DIM] * width) * (6 // width)
    second = first[width:] + first[:width]
    return lambda tick: first if tick % 8 < 4 else second


def throb(hue: int, slot: int = 0) -> "Scene":
    """The whole ring brightens and dims, with one slot white if given."""

    def frame(tick: int) -> list[int]:
        paints = [hue + (SOFT if tick % 6 < 3 else DIM)] * SLOTS
        if slot:
            paints[slot - 1] = WHITE + BRIGHT
        return paints

    return frame


def sweep(hue: int, direction: int, slots: list[int], slot_hue: int) -> "Scene":
    """Three lights circle the ring, while the slots that an action touched stay lit."""

    def frame(tick: int) -> list[int]:
        paints = [hue + (DIM if (i - direction * tick) % 4 else SOFT) for i in range(SLOTS)]
        for slot in slots:
            paints[slot - 1] = slot_hue + BRIGHT
        return paints

    return frame


def filling(tick: int) -> list[int]:
    lit = min(SLOTS, (tick + 1) * SLOTS // 10)
    return [RED + SOFT] * lit + [OFF] * (SLOTS - lit)


def refusal(tick: int) -> list[int]:
    return [OFF if tick % 2 else RED + SOFT] * SLOTS


def sequence(parts: "list[tuple[int, Scene]]") -> "Scene":
    """Scenes one after another, each for its number of ticks, and round again."""
    length = sum([ticks for ticks, _ in parts])

    def frame(tick: int) -> list[int]:
        tick %= length
        index = 0
        while tick >= parts[index][0]:
            tick -= parts[index][0]
            index += 1
        return parts[index][1](tick)

    return frame
