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
    """Heap and stack are in bytes. The heap is what is free after a collection, with a host attached."""

    resume_ms: int
    heap_at_start: int
    heap: int
    stack: int
    menus: int = 0


def prepared(board: str, game: Game, settings: Sequence[str] = ()) -> Chip:
    wireless, ballast = BOARDS[board]
    files = bundle.files() | saved(game) | _RUSSIAN
    files["settings.txt"] += "\n".join(settings).encode()
    if ballast:
        files["main.py"] = b"ballast = bytearray(%d)\n" % ballast + files["main.py"]
    return Chip(files, wireless=wireless)


def power_on(chip: Chip) -> float:
    """Milliseconds until both ring and screen show the game."""
    chip.boot()
    chip.run(500)
    return max(chip.frames[0][0], chip.screen.changed_at / 1e6)


def free_heap(chip: Chip) -> int:
    """With a host attached and in step, since the link's code and buffers count too."""
    client = chip.client()
    client.request("status")
    client.request("view")
    chip.run(_SETTLE_MS)
    return int(client.pairs("facts")["heap"])


def measure(board: str, menus: bool = True, settings: Sequence[str] = ()) -> Figures:
    """Raises AssertionError if the firmware crashes or shows another screen than the virtual device."""
    game = tour.usual_game()
    chip = prepared(board, game, settings)
    resume_ms = round(power_on(chip))
    start = free_heap(chip)
    if not menus:
        return Figures(resume_ms, start, start, chip.stack_used())
    with tempfile.TemporaryDirectory() as folder:
        # The pause lets the chip draw and tidy up between presses, as it does for a person.
        guide = tour.Tour(chip.client(), Path(folder), lambda: chip.run(60))
        guide.rig.load(game)
        guide.configure("language", "ru", *(part for each in settings for part in each.split("=")))
        guide.rig.reboot()
        turn = tour.usual_game(game.count + 1).last()
        if guide.rig.app.session.settings["input"] == "buttons":
            Twin(chip, guide.rig).enter(turn)
        else:
            guide.play(turn)
        guide.visit()
        for other in tour.other_games():
            guide.push(other)
            guide.visit()
        guide.push(game)
    chip.write(b"\x15state\r")
    chip.run_until(lambda: b"]\r\n" in chip.output)
    heap = free_heap(chip)
    if crash := last_crash(chip.client()):
        raise AssertionError(crash)
    return Figures(resume_ms, start, heap, chip.stack_used(), len(guide.seen))


def main() -> None:
    parser = argparse.ArgumentParser("tools.chip.quick", description=__doc__)
    parser.add_argument("board", choices=BOARDS, nargs="?", default="w")
    parser.add_argument("--boot", action="store_true", help="only resume the game: a few seconds")
    parser.add_argument("--set", nargs="+", metavar="KEY=VALUE", help="with these settings")
    args = parser.parse_args()
    if not uf2(BOARDS[args.board][0]):
        parser.error("set FINCA_UF2, and FINCA_UF2_W for a Pico W, to stock MicroPython UF2 files")
    print(measure(args.board, not args.boot, args.set or ()))


if __name__ == "__main__":
    main()
