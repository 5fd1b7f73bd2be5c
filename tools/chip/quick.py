"""Heap and C stack on an emulated chip, after a turn, a visit to every menu and a push."""

import argparse
import dataclasses
import tempfile
from collections.abc import Sequence
from pathlib import Path

from finca.game import Game
from host_tools.device.transfer import last_crash
from host_tools.install import bundle

from .. import tour
from .pico import Chip, uf2
from .stock import saved
from .twin import Twin

LEAST_HEAP = 50_000
MOST_STACK = 5500
# MicroPython 1.29 moves its interpreter into RAM, which takes this much from the heap.
BALLAST = 12_000
BOARDS = {"pico": (False, 0), "w": (True, 0), "w-ballast": (True, BALLAST)}
_RUSSIAN = {"settings.txt": b"language = ru\n"}
_SETTLE_MS = 2600  # until the last overlay has been dropped


@dataclasses.dataclass
class Figures:
    """Bytes, but for the count of menus. The heap is free heap after a collection, with a host attached."""

    heap_at_start: int
    heap: int
    stack: int
    menus: int = 0


def booted(board: str, game: Game, settings: Sequence[str] = ()) -> Chip:
    wireless, ballast = BOARDS[board]
    files = bundle.files() | saved(game) | _RUSSIAN
    files["settings.txt"] += "\n".join(settings).encode()
    if ballast:
        files["main.py"] = b"ballast = bytearray(%d)\n" % ballast + files["main.py"]
    chip = Chip(files, wireless=wireless)
    chip.boot()
    chip.run(500)
    return chip


def free_heap(chip: Chip) -> int:
    """With a host attached and in step, since the link's code and buffers count too."""
    client = chip.client()
    client.request("status")
    client.request("view")
    chip.run(_SETTLE_MS)
    return int(client.pairs("facts")["heap"])


def measure(board: str, menus: bool = True) -> Figures:
    """Raises AssertionError if the firmware crashes or shows another screen than the virtual device."""
    game = tour.usual_game()
    chip = booted(board, game)
    start = free_heap(chip)
    if not menus:
        return Figures(start, start, chip.stack_used())
    with tempfile.TemporaryDirectory() as folder:
        # The pause lets the chip draw and tidy up between presses, as it does for a person.
        guide = tour.Tour(chip.client(), Path(folder), lambda: chip.run(60))
        guide.rig.load(game)
        guide.configure("language", "ru")
        guide.rig.reboot()
        Twin(chip, guide.rig).enter(tour.usual_game(game.count + 1).last())
        guide.visit()
        for other in tour.other_games():
            guide.push(other)
            guide.visit()
        guide.push(game)
    chip.write(b"\x15state\r")
    chip.run_until(lambda: b"[turn: " in chip.output)
    heap = free_heap(chip)
    if crash := last_crash(chip.client()):
        raise AssertionError(crash)
    return Figures(start, heap, chip.stack_used(), len(guide.seen))


def main() -> None:
    parser = argparse.ArgumentParser("tools.chip.quick", description=__doc__)
    parser.add_argument("board", choices=BOARDS, nargs="?", default="w")
    parser.add_argument("--boot", action="store_true", help="only resume the game: a few seconds")
    parser.add_argument(
        "--set", nargs="+", metavar="KEY=VALUE", help="only the free heap at the start, with these"
    )
    args = parser.parse_args()
    if not uf2(BOARDS[args.board][0]):
        parser.error("set FINCA_UF2, and FINCA_UF2_W for a Pico W, to stock MicroPython UF2 files")
    if args.set:
        print(free_heap(booted(args.board, tour.usual_game(), args.set)))
    else:
        print(measure(args.board, not args.boot))


if __name__ == "__main__":
    main()
