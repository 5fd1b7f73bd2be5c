"""A game: its header, its action lines and the state that they lead to, with undo and redo."""

from array import array
from binascii import crc32

from . import lexer, rules
from .actions import Action, Correction, Reveal
from .errors import Illegal
from .formats import format_of
from .header import Header
from .notation import parse
from .state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Lines(Protocol):
        """Where a game keeps its action lines: a list, or a journal that reads them from flash."""

        def append(self, __line: str) -> None: ...
        def __getitem__(self, __index: int) -> str: ...


MAX_ACTIONS = 2000
_RECENT = 4
_MAX_MARKS = 12


_common: dict[str, Action] = {}


def _read(line: str) -> Action:
    """Most lines of a game are one of a few short ones, whose parses are kept."""
    action = _common.get(line)
    if action is None:
        action = parse(line)
        if len(line) <= len("move 12") and action.verb != "place" and line == str(action):
            _common[line] = action
    return action


def _check_finca(state: State, action: Action) -> None:
    """A finca tile is not both shown and held. Stored games of format 1 may have it so."""
    if isinstance(action, Reveal) and action.finca:
        if any(action.tile in held for held in state.fincas):
            raise Illegal("finca_won", action.tile)
    elif isinstance(action, Correction) and action.what == "fincas":
        held = state.fincas[state.header.seat(action.colour)]
        if any(name in state.finca and name not in held for name in action.names):
            raise Illegal("finca_placed")


class Game:
    """Undo replays from the nearest kept state, so memory stays bounded however long the game."""

    def __init__(self, header: Header, lines: "Lines | None" = None) -> None:
        header.check()
        self.header = header
        self.lines: "Lines" = [] if lines is None else lines
        self.count = 0
        self._format = 1  # what the action lines need, the undone ones too
        self.state = State(header)
        # Line numbers of the actions in force (the first `depth`) and of those that can be redone.
        self._path = array("H")
        self._length = 0
        self.depth = 0
        self._recent: list[State] = []
        self._marks = [self.state]
        self._stride = 4
        self._history = 0

    def play(self, action: "Action | str", stored: bool = False) -> str:
        """Apply an action and return its written form. A refusal changes nothing.

        A `stored` action is one that a device has already accepted.
        """
        if isinstance(action, str):
            action = _read(action)
        line = str(action)
        lexer.check_length(line)
        if not stored:
            _check_finca(self.state, action)
        self._play(action, line)
        return line

    def replay(self, line: str) -> None:
        """Apply a line that `play` once returned. It spares the chip writing the line out again."""
        self._play(_read(line), line)

    def _play(self, action: Action, line: str) -> None:
        if self.count >= MAX_ACTIONS and (line != "end" or self.count > MAX_ACTIONS):
            raise Illegal("too_long", MAX_ACTIONS)
        if line == "undo":
            if not self.depth:
                raise Illegal("no_undo")
            self._step_back()
        else:
            if line == "redo":
                if not self.can_redo():
                    raise Illegal("no_redo")
                action = _read(self.undone())
            if action.verb == "mend":
                from . import mending

                state = mending.state_at(self, self.depth, action)
            else:
                state = rules.apply(self.state, action)
            if line != "redo":
                self._format = max(self._format, format_of(line))
                if self.depth == len(self._path):
                    self._path.append(0)
                self._path[self.depth] = self.count
                self._length = self.depth + 1
            self._advance(state)
        self.lines.append(line)
        self.count += 1
        self._history = crc32(line.encode() + b"\n", self._history)

    def can_redo(self) -> bool:
        return self.depth < self._length

    def line_at(self, depth: int) -> str:
        """The action in force at a depth from 0; undone actions do not count."""
        return self.lines[self._path[depth]]

    def last(self) -> str:
        """What undo would take back, if anything."""
        return self.line_at(self.depth - 1) if self.depth else ""

    def undone(self) -> str:
        """What redo would play, if anything."""
        return self.line_at(self.depth) if self.can_redo() else ""

    def previous(self) -> State:
        """The state before the last action in force. There must be such an action."""
        if not self._recent:
            start, state = self.mark(self.depth - 1)
            states = [state]
            for depth in range(start, self.depth - 1):
                action = _read(self.line_at(depth))
                if action.verb == "mend":
                    from . import mending

                    states = [mending.state_at(self, self.depth - 1)]
                    break
                states.append(rules.apply(states[-1], action))
                del states[:-_RECENT]
            self._recent = states
        return self._recent[-1]

    def mark(self, depth: int) -> tuple[int, State]:
        """The nearest kept state at or before a depth, after its own depth."""
        index = depth // self._stride
        return index * self._stride, self._marks[index]

    def digest(self) -> str:
        """A checksum of the state and of every line that led to it."""
        return "%08x" % (self.state.digest() ^ self._history)

    def header_lines(self) -> list[str]:
        """The header as this game's record has it: its actions can raise the format."""
        return self.header.lines(self._format)

    def record(self) -> str:
        lines = self.header_lines() + [self.lines[index] for index in range(self.count)]
        return "\n".join(lines) + "\n"

    def _advance(self, state: State) -> None:
        self._recent.append(self.state)
        if len(self._recent) > _RECENT:
            self._recent.pop(0)
        self.state = state
        self.depth += 1
        if self.depth % self._stride == 0:
            self._marks.append(state)
            if len(self._marks) > _MAX_MARKS:
                self._marks = [self._marks[index] for index in range(0, len(self._marks), 2)]
                self._stride *= 2

    def _step_back(self) -> None:
        self.previous()
        self.state = self._recent.pop()
        self.depth -= 1
        del self._marks[self.depth // self._stride + 1 :]
