"""The computer's thinking on the emulated chip, with the resident firmware loaded beside it."""

import argparse
import json
import statistics

from finca.player import choose
from finca.player.table import Table
from finca.state import OVER
from host_tools.install import bundle

from ..chip.pico import Chip
from ..presses import p95

_LEVEL = "normal"
_MAIN = b"""import gc
gc.threshold(56_000)
import board.pico, companion.supervisor, companion.app, companion.link.server
from companion.trial import run
run()
"""
# It thinks at each line that ends in "?". The heap is weighed in a second run of every third
# thought, since that takes a collection at each step.
_TRIAL = f"""import gc, json, time
from finca.record import Reader

def used():
    gc.collect()
    return gc.mem_alloc()

def run():
    reader, bare = Reader(), used()
    from finca.player.levels import think
    code, thoughts = used() - bare, []
    for line in open("game.txt"):
        if line.strip() != "?":
            reader.feed(line.strip())
            continue
        state, before = reader.game().state, used()
        start = last = time.ticks_us()
        steps, long, longest, heap = 0, 0, 0, 0
        for action in think(state, "{_LEVEL}", 0):
            now = time.ticks_us()
            step, last = time.ticks_diff(now, last), now
            steps, long, longest = steps + 1, long + (step > 10_000), max(longest, step)
        if len(thoughts) % 3 == 2:
            for index, action in enumerate(think(state, "{_LEVEL}", 0)):
                if index % 16 == 0:
                    heap = max(heap, used() - before)
        thoughts.append((str(action), time.ticks_diff(last, start), steps, long, longest, heap))
    print("done", json.dumps((code, thoughts)), "end")
"""


def measure(players: int, every: int, wireless: bool) -> str:
    """Every so many turns of one game. Raises AssertionError if the chip picks another turn."""
    table = Table(0, players)
    lines, expected, turn = table.game.header_lines(), [], 0
    lines += [table.game.lines[index] for index in range(table.game.count)]
    while table.game.state.phase != OVER:
        turn, count = turn + 1, table.game.count
        if turn % every == 0:
            lines.append("?")
            expected.append(str(choose(table.game.state, _LEVEL, 0)))
        table.step(_LEVEL)
        lines += [table.game.lines[index] for index in range(count, table.game.count)]
    modules = bundle.sources() | {"companion/trial.py": _TRIAL}
    files = dict(bundle.compiled(tuple(modules.items()), (_MAIN,)))
    files |= {"main.py": _MAIN, "game.txt": "\n".join(lines).encode()}
    chip = Chip(files, wireless=wireless)
    chip.run_until(lambda: b" end" in chip.output or b">>>" in chip.output, 600_000, 100)
    assert b" end" in chip.output, chip.output.decode()
    code, thoughts = json.loads(chip.output.decode().split("done")[1].rsplit(" end")[0])
    turns, micros, steps, long, longest, heap = zip(*thoughts, strict=True)
    assert list(turns) == expected
    ms = [each / 1000 for each in micros]
    return (
        f"{players} players, {len(ms)} turns: mean {statistics.mean(ms):.0f} ms, "
        f"p95 {p95(ms):.0f}, most {max(ms):.0f}; a step {sum(ms) / sum(steps):.1f} ms, "
        f"{sum(long) / sum(steps):.1%} over 10 ms, longest {max(longest) / 1000:.0f}; "
        f"heap {code} + {max(heap)} bytes"
    )


def main() -> None:
    parser = argparse.ArgumentParser("tools.bench.player", description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 5], choices=range(2, 6))
    parser.add_argument("--every", type=int, default=3, help="think at every Nth turn")
    parser.add_argument("--wireless", action="store_true", help="on a Pico W")
    args = parser.parse_args()
    for players in args.players:
        print(measure(players, args.every, args.wireless))


if __name__ == "__main__":
    main()
