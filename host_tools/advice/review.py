"""The review of a finished game, worked out a turn at a time and then put into words."""

import time
from typing import Any

from companion.text import narration
from companion.text.words import Words
from finca import mending, rules
from finca.errors import Illegal
from finca.game import Game
from finca.notation import parse
from finca.player import review_counts
from finca.player.review import Verdict, is_turn, judge, outcome
from finca.player.review_tiles import as_they_lay, unknown
from finca.state import OVER, State

from .hint import listed, reason

_MOMENTS = 5
# A smaller loss of chance is within the noise of the estimate.
_LEAST_LOSS = 0.05


class Review:
    """A `step` counts the actions in force, as the page does when it steps through a game."""

    def __init__(self, game: Game, level: str = "hard") -> None:
        if game.state.tracker:
            raise Illegal("advice_referee")
        if game.state.phase != OVER:
            raise Illegal("advice_unfinished")
        self._level = level
        self._header = game.header
        self._actions = [parse(line) for _, line in mending.in_force(game)]
        states = [State(game.header)]
        for action in self._actions:
            states.append(rules.apply(states[-1], action))
        self._states = as_they_lay(states, self._actions)
        # Filling in tiles copies the states, and a copy has no notes.
        self._results = states
        self._steps = [step for step, action in enumerate(self._actions, 1) if is_turn(action)]
        self._verdicts: list[Verdict] = []

    @property
    def progress(self) -> tuple[int, int]:
        """How many turns have been judged, and of how many."""
        return len(self._verdicts), len(self._steps)

    def work(self, seconds: float) -> bool:
        """Judge turns for about so long, and tell whether all are done."""
        end = time.monotonic() + seconds
        for step in self._steps[len(self._verdicts) :]:
            before, played = self._states[step - 1], self._actions[step - 1]
            self._verdicts.append(judge(before, played, rules.apply(before, played), self._level))
            if time.monotonic() > end:
                break
        return len(self._verdicts) == len(self._steps)

    def report(self, words: Words) -> dict[str, Any]:
        """docs/computer.md lists the keys. All turns must have been judged."""
        players = self._header.players
        chances = [[1 / len(players)] * len(players), *(v.chances for v in self._verdicts)]
        chances[-1] = outcome(self._results[-1])
        return {
            "players": [
                {
                    "colour": colour,
                    "label": self._name(seat, words),
                    "chances": [round(100 * row[seat]) for row in chances],
                }
                for seat, colour in enumerate(players)
            ],
            "moments": self._moments(words),
            "highlights": self._highlights(words),
            "caveats": [words.say("analysis.estimates"), *self._unknown(words)],
        }

    def _name(self, seat: int, words: Words) -> str:
        return words.player(self._header, self._header.players[seat])

    def _moments(self, words: Words) -> list[dict[str, Any]]:
        """The turns that cost their players most, in the order of the game."""
        worst = sorted(enumerate(self._verdicts, 1), key=lambda each: -each[1].loss)[:_MOMENTS]
        return [
            self._moment(turn, verdict, words)
            for turn, verdict in sorted(worst, key=lambda each: each[0])
            if verdict.loss >= _LEAST_LOSS
        ]

    def _moment(self, turn: int, verdict: Verdict, words: Words) -> dict[str, Any]:
        step = self._steps[turn - 1]
        before = self._states[step - 1]

        def told(action: Any, chance: float) -> dict[str, Any]:
            text = narration.tell(words, before, action)
            return {"action": str(action), "text": text, "chance": round(100 * chance)}

        return {
            "turn": turn,
            "step": step,
            "colour": before.colour(),
            "played": told(self._actions[step - 1], verdict.chances[verdict.seat]),
            "better": told(verdict.better, verdict.could_be),
            "reason": reason(before, verdict.better, words),
        }

    def _highlights(self, words: Words) -> list[str]:
        harvests, deliveries = [], []
        lost = [0] * len(self._header.players)
        for turn, step in enumerate(self._steps, 1):
            before, after = self._results[step - 1 : step + 1]
            harvests.append((review_counts.noted(after, "harvest"), turn, before.turn))
            deliveries.append((review_counts.points(before, after), turn, before.turn))
            losses = review_counts.refill_losses(before, self._actions[step - 1], after)
            lost = [old + new for old, new in zip(lost, losses, strict=True)]
        told = []
        for key, turns in (("analysis.harvest", harvests), ("analysis.delivery", deliveries)):
            count, turn, seat = max(turns, key=lambda each: each[0], default=(0, 0, 0))
            if count:
                told.append(words.say(key, self._name(seat, words), count, turn))
        each = ", ".join(f"{self._name(seat, words)} {count}" for seat, count in enumerate(lost))
        return [
            *told,
            words.say("analysis.lost", each) if any(lost) else words.say("analysis.none_lost"),
        ]

    def _unknown(self, words: Words) -> list[str]:
        gaps = [unknown(self._states[step - 1]) for step in self._steps]
        told = []
        for index, key in enumerate(("analysis.no_orders", "analysis.no_fincas")):
            turns = [turn for turn, gap in enumerate(gaps, 1) if gap[index]]
            if turns:
                regions = sorted({region for gap in gaps for region in gap[index]})
                told.append(words.say(key, listed(regions), len(regions), turns[0]))
        return told
