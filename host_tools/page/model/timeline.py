"""The actions in force in a game, each with the state that it led to."""

from collections.abc import Sequence
from typing import Any, Self

from companion.text import narration
from companion.text.words import Words
from finca import mending, rules, scoring
from finca.actions import Action, Delivery, Move, Reveal, Step
from finca.game import Game
from finca.notation import parse
from finca.record import Reader
from finca.state import State

_LOG_LINES = 250


class Timeline:
    """`states[n]` is the position after `n` actions. Undone actions are not in it.

    Mended actions stand as they were mended, and `depths` has each action's depth in the game.
    """

    def __init__(self, header: Sequence[str], lines: Sequence[str] = ()) -> None:
        reader = Reader()
        for line in header:
            reader.feed(line)
        self.header = tuple(header)
        self._lines: tuple[str, ...] = ()
        self._game = reader.game()
        self.actions: list[Action] = []
        self.depths: list[int] = []
        self.states: list[State] = [self._game.state]
        self._extend(lines)

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.header_lines(), [game.lines[index] for index in range(game.count)])

    @property
    def game(self) -> Game:
        return self._game

    @property
    def depth(self) -> int:
        return self._game.depth

    def follow(self, header: tuple[str, ...], lines: tuple[str, ...]) -> "Timeline":
        """This timeline, grown; or a new one, if the record does not continue it."""
        if header != self.header or lines[: len(self._lines)] != self._lines:
            return Timeline(header, lines)
        self._extend(lines[len(self._lines) :])
        return self

    def log(self, words: Words, step: int) -> list[dict[str, Any]]:
        """What led to a step in plain words, the latest first."""
        return [self.tell(words, n) for n in range(step, max(0, step - _LOG_LINES), -1)]

    def latest(self, words: Words, step: int) -> dict[str, Any]:
        """The last turn before a step, and all that the table must do by hand since."""
        # Island mode has no turns, so there anything but a reveal makes what came before it old.
        island = self._game.header.mode == "island"
        entries = []
        for n in range(step, 0, -1):
            entries.append(self.tell(words, n))
            if entries[-1]["colour"] or (island and not isinstance(self.actions[n - 1], Reveal)):
                break
        return {
            "turn": entries[-1] if entries and entries[-1]["colour"] else None,
            "chores": [chore for entry in reversed(entries) for chore in entry["chores"]],
        }

    def scores(self) -> list[list[int]]:
        """For each seat, its score at every step."""
        seats = range(len(self._game.header.players))
        return [[scoring.score(state, seat) for state in self.states] for seat in seats]

    def _extend(self, lines: Sequence[str]) -> None:
        game = self._game
        for line in lines:
            depth = game.depth
            game.play(line, stored=True)
            if mending.is_mend(game.undone() if game.depth < depth else game.last()):
                self._retell()
            elif game.depth < depth:
                del self.actions[-1], self.depths[-1], self.states[-1]
            else:
                self._add(depth, parse(game.last()), game.state)
        self._lines += tuple(lines)

    def _retell(self) -> None:
        self.actions, self.depths, self.states = [], [], self.states[:1]
        for depth, line in mending.in_force(self._game):
            action = parse(line)
            self._add(depth, action, rules.apply(self.states[-1], action))

    def _add(self, depth: int, action: Action, state: State) -> None:
        self.depths.append(depth)
        self.actions.append(action)
        self.states.append(state)

    def tell(self, words: Words, step: int) -> dict[str, Any]:
        before, action, after = self.states[step - 1], self.actions[step - 1], self.states[step]
        return {
            "step": step,
            "depth": self.depths[step - 1],
            "mended": str(action) != self._game.line_at(self.depths[step - 1]),
            "colour": before.colour() if isinstance(action, Move | Delivery) else "",
            "text": narration.tell(words, before, _with_landings(action, after)),
            "gains": narration.gains(words, after),
            "chores": narration.chores(words, after),
        }


def _with_landings(action: Action, after: State) -> Action:
    """A move whose steps also name the slot reached, as a gust's does."""
    if not isinstance(action, Move) or action.verb == "place":
        return action
    reached = [slot for kind, _, slot in after.notes if kind == "land"]
    pairs = zip(action.steps, reached, strict=True)
    steps = tuple(Step(step.slot, step.take, step.collector, to) for step, to in pairs)
    return Move(action.verb, steps, action.owner)
