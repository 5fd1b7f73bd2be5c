"""The actions in force in a game, each with the state that it led to."""

from collections.abc import Sequence
from typing import Any, Self

from companion.text import narration
from companion.text.words import Words
from finca import scoring
from finca.actions import Action, Delivery, Move
from finca.game import Game
from finca.notation import parse
from finca.record import Reader
from finca.state import State

_LOG_LINES = 250


class Timeline:
    """`states[n]` is the position after `n` actions. Undone actions are not in it."""

    def __init__(self, header: Sequence[str], lines: Sequence[str] = ()) -> None:
        reader = Reader()
        for line in header:
            reader.feed(line)
        self._header = tuple(header)
        self._lines: tuple[str, ...] = ()
        self._game = reader.game()
        self._actions: list[Action] = []
        self.states: list[State] = [self._game.state]
        self._extend(lines)

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.header_lines(), [game.lines[index] for index in range(game.count)])

    def follow(self, header: tuple[str, ...], lines: tuple[str, ...]) -> "Timeline":
        """This timeline, grown; or a new one, if the record does not continue it."""
        if header != self._header or lines[: len(self._lines)] != self._lines:
            return Timeline(header, lines)
        self._extend(lines[len(self._lines) :])
        return self

    def log(self, words: Words, step: int) -> list[dict[str, Any]]:
        """What led to a step in plain words, the latest first."""
        return [self._tell(words, n) for n in range(step, max(0, step - _LOG_LINES), -1)]

    def scores(self) -> list[list[int]]:
        """For each seat, its score at every step."""
        seats = range(len(self._game.header.players))
        return [[scoring.score(state, seat) for state in self.states] for seat in seats]

    def _extend(self, lines: Sequence[str]) -> None:
        game = self._game
        for line in lines:
            game.play(line)
            if game.depth < len(self.states):
                del self._actions[game.depth :], self.states[game.depth + 1 :]
            else:
                self._actions.append(parse(game.last()))
                self.states.append(game.state)
        self._lines += tuple(lines)

    def _tell(self, words: Words, step: int) -> dict[str, Any]:
        before, action, after = self.states[step - 1], self._actions[step - 1], self.states[step]
        return {
            "step": step,
            "colour": before.colour() if isinstance(action, Move | Delivery) else "",
            "text": narration.tell(words, before, action),
            "gains": narration.gains(words, after),
            "chores": narration.chores(words, after),
        }
