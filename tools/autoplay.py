"""Seeded games of random legal play from shuffled stacks, for tests and measurements."""

import random
from typing import Any

from finca import turns
from finca.actions import Action, Delivery, Move, Reveal, Stop
from finca.game import Game
from finca.header import Header
from finca.mill import deal
from finca.notation import parse
from finca.pieces import COLOURS, DECK, DROUGHT, FINCAS, REGIONS, STACK, copies
from finca.state import OVER, State
from finca.turns import DELIVER, Draft
from finca.turns.draft import DONE

_DELIVER_CHANCE = 0.85
_FURTHER_STOP_CHANCE = 0.7
_TILE_CHANCE = 0.12


def random_game(seed: int, players: int = 0, options: dict[str, int] | None = None) -> Game:
    """A whole referee game with every module, unless it outlasts 600 actions and is ended."""
    table = _Table(random.Random(seed), players)
    table.game.header.options.update(options or {})
    return table.play()


def long_game(seed: int, actions: int, undo_share: float = 1 / 3) -> Game:
    """An unfinished game of so many actions, that share of them undos, which runs of up to four take."""
    table = _Table(random.Random(seed), 4)
    game, lot = table.game, table.lot
    undos = 0
    while game.count < actions:
        if undos < undo_share * game.count - 1 and game.depth > 20:
            for _ in range(min(lot.randint(1, 4), actions - game.count)):
                game.play("undo")
                undos += 1
        else:
            game.play(table.move(game.state))
    return game


def as_tracker(game: Game) -> Game:
    """The same play as a tracker would be told it: no goods, no orders, and an `end`."""
    header = Header()
    for line in game.header.lines()[1:]:
        header.read("mode tracker" if line.startswith("mode") else line)
    tracker = Game(header)
    for depth in range(game.depth):
        action = parse(game.line_at(depth))
        if isinstance(action, Move):
            for step in action.steps:
                step.take = None
        elif isinstance(action, Delivery):
            regions = sorted(stop.region for stop in action.stops if stop.tile == DROUGHT)
            action.stops = tuple(Stop(region, DROUGHT) for region in regions)
        tracker.play(action)
    if game.state.phase == OVER and tracker.state.phase != OVER:
        tracker.play("end")
    return tracker


class _Table:
    def __init__(self, lot: random.Random, players: int) -> None:
        self.lot = lot
        header = Header()
        header.players = COLOURS[: players or lot.randint(2, 5)]
        header.mill = deal(True, lot.randrange)
        header.collector = lot.randint(1, REGIONS)
        self.game = Game(header)
        tiles = [tile for tile in DECK for _ in range(copies(tile))] + [DROUGHT] * 2
        lot.shuffle(tiles)
        self._stacks = [tiles[STACK * index : STACK * (index + 1)] for index in range(REGIONS)]
        self._fincas = lot.sample(FINCAS, REGIONS)

    def play(self) -> Game:
        game = self.game
        while game.state.phase != OVER:
            for region in range(1, REGIONS + 1):
                if self._top(game.state, region) == DROUGHT != game.state.top[region - 1]:
                    game.play(Reveal(region, DROUGHT))
            game.play(self._turn(game.state) if game.count < 600 else "end")
        return game

    def move(self, state: State) -> Action:
        draft = turns.start(state)
        slots = [option for option in draft.options if isinstance(option, int)]
        return self._finish(draft.choose(self.lot.choice(slots)))

    def _top(self, state: State, region: int) -> str:
        left = state.left[region - 1]
        return self._stacks[region - 1][left - 1] if left else ""

    def _turn(self, state: State) -> Action:
        lot, draft = self.lot, turns.start(self._as_it_lies(state), naming=False)
        spendable = [name for name in state.unused[state.turn] if name in draft.options]
        if spendable and lot.random() < _TILE_CHANCE:
            action = self._finish(draft.choose(lot.choice(spendable)))
        elif DELIVER in draft.options and lot.random() < _DELIVER_CHANCE:
            action = self._finish(draft.choose(DELIVER))
        else:
            return self.move(state)
        # The game has not been told the finca tiles, so a stack's last tile names its own.
        for stop in getattr(action, "stops", ()):
            if state.left[stop.region - 1] == 1:
                stop.finca = self._fincas[stop.region - 1]
        return action

    def _as_it_lies(self, state: State) -> State:
        """The position with all that the table sees face up."""
        seen = state.copy()
        seen.top = tuple(self._top(state, region) for region in range(1, REGIONS + 1))
        seen.finca = tuple(self._fincas)
        return seen

    def _finish(self, draft: Draft | Action) -> Action:
        while isinstance(draft, Draft):
            draft = draft.choose(self._option(draft))
        return draft

    def _option(self, draft: Draft) -> Any:
        onward = [option for option in draft.options if option != DONE]
        if DONE in draft.options and (not onward or self.lot.random() >= _FURTHER_STOP_CHANCE):
            return DONE
        return self.lot.choice(onward)
