"""Measurements on the emulated RP2040, in its own time. Each returns its samples by name."""

import collections
import random
import tempfile
from pathlib import Path

from finca.game import Game
from host_tools import records
from host_tools.device.replica import Mirror
from host_tools.device.transfer import last_crash
from host_tools.install import bundle

from .. import autoplay, routes, tour
from ..chip import quick
from ..chip.pico import Chip
from ..chip.stock import saved
from ..chip.twin import Twin
from ..presses import GAMES
from ..rig import Rig

Samples = dict[str, list[float]]

# From the finished screen to the next contact: quicker than a person who reads it. Before an
# action the rest is longer, so that presses also meet what the firmware does when idle.
_PAUSE_MS = (20, 80)
_REST_MS = (0, 2500)
# Put into main.py: counts the files that imports open, in a scratch register of the watchdog.
_LOADS = 0x40058014
_COUNT_LOADS = f"""flash.speed_up_imports()
        def counted(*arguments):
            flash.sys.modules["machine"].mem32[{_LOADS}] += 1
            return open(*arguments)
        flash.open = counted"""
_BARE_LOOP = b"""
import machine, neopixel
button = machine.Pin(11, machine.Pin.IN, machine.Pin.PULL_UP)
ring = neopixel.NeoPixel(machine.Pin(16), 24)
ring.write()
lit = 0
while True:
    if not button.value():
        lit += 1
        for index in range(24):
            ring[index] = (0, 20, 0) if index == lit % 24 else (0, 0, 2)
        ring.write()
        while not button.value():
            pass
"""


def bare_loop() -> Samples:
    chip = Chip({"main.py": _BARE_LOOP})
    chip.boot()
    times = []
    for _ in range(20):
        chip.frames.clear()
        began = chip.ms
        chip.press("next", 10, 2)
        times.append(chip.frames[0][0] - began)
    return {"bare": times}


def whole_game(wireless: bool = False) -> Samples:
    """The five-player game in referee mode, with the screen on and no computer."""
    game = records.load(GAMES / "5-players.finca")
    samples: Samples = collections.defaultdict(list)
    lot = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        twin = _twin(Game(game.header), Path(folder), wireless)
        erases = twin.chip.flash.erases
        for depth in range(game.depth):
            twin.chip.run(lot.uniform(*_REST_MS))
            for button in routes.route(twin.rig.app.navigator, game.line_at(depth)):
                twin.chip.run(lot.uniform(*_PAUSE_MS))
                loads = twin.chip.mcu.read_uint32(_LOADS)
                answer = twin.press(button)
                loaded = twin.chip.mcu.read_uint32(_LOADS) != loads
                kind = "load" if loaded else "ok" if button == "ok" else "step"
                samples[kind].append(answer.ring_ms)
                samples["load_screen" if loaded else "screen"].append(answer.screen_ms or 0)
    samples["erases"] = [(twin.chip.flash.erases - erases) / game.count]
    samples["heap_game"] = [_free_heap(twin.chip)]
    samples["stack_game"] = [twin.chip.stack_used()]
    return samples


def whole_game_on_w() -> Samples:
    """The same on a Pico W, whose smaller heap is collected more often."""
    return {name + "_w": values for name, values in whole_game(wireless=True).items()}


def every_menu() -> Samples:
    """The quick check's tour, on a Pico W in Russian."""
    figures = quick.measure("w")
    return {
        "resume_w": [figures.resume_ms],
        "heap_tour": [figures.heap / 1000],
        "stack_tour": [figures.stack],
    }


class _TimedTour(tour.Tour):
    """Presses the chip's own buttons, wherever its answer is known beforehand."""

    def __init__(self, chip: Chip, flash: Path) -> None:
        super().__init__(chip.client(), flash)
        self.samples: Samples = collections.defaultdict(list)
        self._pins = Twin(chip, self.rig)

    def press(self, button: str) -> None:
        self._pins.chip.run(150)
        if button == "hold" or self.by_lot:
            return super().press(button)
        try:
            answer = self._pins.press(button)
        except TimeoutError:
            if not self.by_lot:
                raise
        else:
            self.samples["tour_ring"].append(answer.ring_ms)
            self.samples["tour_screen"].append(answer.screen_ms or 0)


def open_every_menu() -> Samples:
    """The same tour by the buttons, on a Pico in English."""
    chip = _booted(tour.usual_game())
    with tempfile.TemporaryDirectory() as folder:
        guide = _TimedTour(chip, Path(folder))
        for game in (tour.usual_game(), *tour.other_games()):
            guide.push(game)
            guide.visit()
    return guide.samples


def usual_game() -> Samples:
    """Power-on into 150 actions with deliveries, and a rest."""
    chip = Chip(bundle.files() | saved(tour.usual_game()))
    resumed, erases = quick.power_on(chip), chip.flash.erases
    chip.run(10_000)
    idle = chip.flash.erases - erases
    return {"resume_150": [resumed], "idle_erases": [idle], "heap_150": [_free_heap(chip)]}


def undo_every_depth() -> Samples:
    """Back and OK, 150 times over. Each sample is the two times to the ring together."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        twin = _twin(tour.usual_game(), Path(folder))
        for _ in range(tour.USUAL_ACTIONS):
            times.append(twin.press("back").ring_ms + twin.press("ok").ring_ms)
    return {"undo": times}


def long_game() -> Samples:
    game = autoplay.long_game(0, 1500)
    chip = Chip(bundle.files() | saved(game))
    resumed = quick.power_on(chip)
    if chip.client().request("status")[2] != game.digest():
        raise RuntimeError("the chip resumed another game")
    samples = {"resume_1500": [resumed], "heap_1500": [_free_heap(chip)]}
    # The language's index is the largest block that the firmware asks for once it runs.
    client = chip.client()
    if client.pairs("configure", "language", "ru")["language"] != "ru" or last_crash(client):
        raise RuntimeError("the heap is too splintered to change the language")
    return samples


def stalls() -> Samples:
    """OK places a farmer, and Next and OK fall into the erase that saves it. None may be lost."""
    header = records.load(GAMES / "2-players.finca").header
    header.mode = "tracker"
    game = Game(header)
    # Past 512 bytes a journal leaves its folder's block, and each action costs an erase.
    for line in ["place 1", "undo"] * 12 + ["place 1"]:
        game.play(line)
    samples: Samples = collections.defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        twin = _twin(game, Path(folder))
        chip, rig = twin.chip, twin.rig
        for erase_ms in (45, 400, 45, 400):
            chip.flash.erase_ms = erase_ms
            chip.flash.on_erase = lambda: tap_twice(chip)
            chip.press("ok")
            rig.press("ok next ok")
            chip.run(4 * erase_ms + 400)
            mirror = Mirror()
            mirror.sync(chip.client())
            same = mirror.game is not None and mirror.game.record() == rig.game.record()
            samples[f"lost_{erase_ms}"].append(float(not same))
    return samples


def tap_twice(chip: Chip) -> None:
    """Next and then OK, both over within 40 ms from now. Meant for `Flash.on_erase`, once."""
    chip.flash.on_erase = lambda: None
    for ms, button in ((3, "next"), (22, "ok")):
        chip.later(ms, button, True)
        chip.later(ms + 15, button, False)


def _twin(game: Game, flash: Path, wireless: bool = False) -> Twin:
    rig = Rig(flash)
    rig.load(game)
    rig.reboot()
    return Twin(_booted(game, wireless), rig)


def _booted(game: Game, wireless: bool = False) -> Chip:
    files = bundle.files() | saved(game)
    files["main.py"] = files["main.py"].replace(b"flash.speed_up_imports()", _COUNT_LOADS.encode())
    chip = Chip(files, wireless=wireless)
    chip.boot()
    chip.run(400)
    return chip


def _free_heap(chip: Chip) -> float:
    return quick.free_heap(chip) / 1000
