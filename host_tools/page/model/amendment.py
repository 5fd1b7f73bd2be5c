"""Mending an earlier turn: the changes made so far, and what is still to be asked.

Nothing here changes the game. Once every later action holds, the page is given one `mend` line.
"""

from collections.abc import Sequence
from typing import Any

from companion.text.words import Words
from finca import lexer, rules
from finca.actions import Action
from finca.errors import Illegal, Refusal
from finca.mends import CUT, MAX_DEPTH, NONE, Mend
from finca.notation import parse

from . import differences, scene, taps, texts
from .timeline import Timeline

# The depth of an action in the game, and the line that takes its place.
Changes = dict[int, str]


class Amendment:
    """`first` is the depth of the action that was tapped in the log."""

    def __init__(self, timeline: Timeline, words: Words, first: int, changes: Changes) -> None:
        if timeline.depth > MAX_DEPTH:
            raise Illegal("mend_long", MAX_DEPTH)
        if not {first, *changes} <= set(timeline.depths):
            raise Illegal("stale")
        self._timeline = timeline
        self._words = words
        self._first = first
        self.changes = dict(changes)

    def follow(self, made: Sequence[object], drop: str = "") -> dict[str, Any]:
        """`made` are the taps of the action that is asked for. To `drop` it is NONE, or CUT."""
        lines, step, refusal = self._replay()
        mended = Timeline(self._timeline.header, lines)
        shown = {"scene": scene.scene(mended, self._words, len(lines))}
        if step is None:
            return shown | self._summary(mended)
        outcome = drop or taps.follow(mended.states[-1], self._words, made)
        if not isinstance(outcome, dict):
            self.changes[self._timeline.depths[step]] = str(outcome)
            return self.follow(())
        if made:
            return {"question": outcome}
        return shown | {
            "question": outcome,
            "was": self._told(step),
            "why": refusal and texts.why(refusal, self._words, mended.states[-1].header),
            "later": len(self._timeline.actions) - step - 1,
        }

    def _replay(self) -> tuple[list[str], int | None, Refusal | None]:
        """The lines that hold; then the step that must be asked for, if any, and what is wrong with it."""
        timeline, lines = self._timeline, list[str]()
        state = timeline.states[0]
        for step, (depth, action) in enumerate(zip(timeline.depths, timeline.actions, strict=True)):
            line = self.changes.get(depth)
            if line is None and depth == self._first:
                return lines, step, None
            if line == CUT:
                break
            if line != NONE:
                try:
                    state = rules.apply(state, action if line is None else _playable(line))
                except Refusal as refusal:
                    return lines, step, refusal
                lines.append(line or str(action))
        return lines, None, None

    def _summary(self, mended: Timeline) -> dict[str, Any]:
        """Each change in words, so that nothing is discarded unseen, and the line that makes them."""
        timeline, words = self._timeline, self._words
        told, changes, dropped = [], [], 0
        for step, (depth, action) in enumerate(zip(timeline.depths, timeline.actions, strict=True)):
            line = self.changes.get(depth, str(action))
            if line == str(action):
                continue
            changes.append((timeline.depth - depth, line))
            if line == CUT:
                told += [[self._told(rest), ""] for rest in range(step, len(timeline.actions))]
                break
            now = "" if line == NONE else mended.tell(words, step - dropped + 1)["text"]
            told.append([self._told(step), now])
            dropped += line == NONE
        mend = str(Mend(tuple(changes))) if changes else ""
        lexer.check_length(mend)
        by_hand = differences.by_hand(words, timeline.states[-1], mended.states[-1])
        return {"question": None, "told": told, "by_hand": by_hand, "line": mend}

    def _told(self, step: int) -> str:
        return str(self._timeline.tell(self._words, step + 1)["text"])


def _playable(line: str) -> Action:
    action = parse(line)
    if action.verb in ("mend", "undo", "redo"):
        raise Illegal("stale")
    return action
