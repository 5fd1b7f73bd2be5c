"""Island mode's presses, for `make presses`: the same games, with only the island entered."""

import collections
import copy
from collections.abc import Iterable
from pathlib import Path

from companion.menus.menu import Menu
from finca.actions import Action, Correction, Delivery, Move, Reveal
from finca.game import Game
from finca.notation import parse
from finca.pieces import DROUGHT, REGIONS

from . import routes
from .rig import Rig

Counts = dict[str, list[int]]
START, COLLECTOR = "power-on to playing", "moving the collector"
TURNED_UP, TAKEN = "a drought turned up", "a drought taken"
BUDGETS = {START + ", new": 8, START + ", again": 8, COLLECTOR: 4, TURNED_UP: 8, TAKEN: 8}


def as_island(game: Game) -> Game:
    """What a table in island mode would have entered of a game."""
    header = copy.copy(game.header)
    header.mode, header.mill, header.options, header.computers = "island", (), {}, {}
    island, whole = Game(header), Game(game.header)
    for depth in range(game.depth):
        action, colour = parse(game.line_at(depth)), whole.state.colour()
        whole.play(action)
        if action.verb == "token":
            island.play(Correction("unused", colour))
        if isinstance(action, Move):
            for region in filter(None, [step.collector for step in action.steps]):
                island.play(Correction("collector", numbers=(region,)))
        elif isinstance(action, Reveal) and action.tile == DROUGHT:
            island.play(action)
        elif isinstance(action, Delivery):
            for region in [stop.region for stop in action.stops if stop.tile == DROUGHT]:
                if region not in island.state.droughts_up():
                    island.play(Reveal(region, DROUGHT))
                island.play(Correction("drought", colour, (region,)))
    return island


def count(games: Iterable[Game], flash: Path, kind: str = "buttons") -> Counts:
    """Wherever a game names a region, every region that it could have named is counted."""
    counts: Counts = collections.defaultdict(list)
    for number, game in enumerate(games):
        if not game.header.collector:
            continue
        island = as_island(game)
        for region in range(1, REGIONS + 1):
            rig = Rig(flash / f"island-{number}-{region}", seed=number)
            rig.app.session.configure({"input": kind})
            counts[START + ", new"].append(_set_up(rig, len(game.header.players), region))
        rig.load(island, actions=False)
        for depth in range(island.depth):
            action = parse(island.line_at(depth))
            for name, line in _alike(rig.game, action):
                counts[name].append(len(routes.route(rig.app.navigator, line)))
            rig.press(" ".join(routes.route(rig.app.navigator, str(action))))
        if rig.game.record() != island.record():
            raise RuntimeError("the presses gave another game")
        rig.app.play(Action("end"))
        for region in range(1, REGIONS + 1):
            rig.reboot()
            counts[START + ", again"].append(_presses(rig, "new_game", "same_table", region))
            rig.app.play(Action("end"))
    return counts


def _alike(game: Game, action: Action) -> list[tuple[str, str]]:
    state, regions = game.state, range(1, REGIONS + 1)
    if isinstance(action, Reveal):
        free = [region for region in regions if region not in state.droughts_up()]
        return [(TURNED_UP, f"reveal {region} drought") for region in free]
    if isinstance(action, Correction) and action.what == "collector":
        others = [region for region in regions if region != state.collector]
        return [(COLLECTOR, f"set collector {region}") for region in others]
    return [(TAKEN if str(action).startswith("set drought") else "a token used", str(action))]


def _set_up(rig: Rig, players: int, region: int) -> int:
    presses = _presses(rig, "island_mode", players, region)
    if (rig.game.header.mode, rig.game.state.collector) != ("island", region):
        raise RuntimeError("the presses gave another game")
    return presses


def _presses(rig: Rig, *options: object) -> int:
    total = 0
    for option in options:
        menu: Menu = rig.menu
        presses = routes.picking(menu, menu.options.index(option))
        rig.press(" ".join(presses))
        total += len(presses)
    return total
