"""What the history knows of a game without reading its file again."""

import dataclasses
import datetime
import hashlib
import re
from typing import Any, Self

from companion.text.words import Words
from finca import scoring
from finca.game import Game
from finca.state import OVER

STAMP = "%Y-%m-%d-%H%M%S"


@dataclasses.dataclass(frozen=True)
class Seat:
    """`score` and `rank` are None unless the game is scored."""

    colour: str
    name: str
    score: int | None
    rank: int | None

    @property
    def person(self) -> str:
        """The same for one player in every game. Without a name, a colour counts as a person."""
        return "name:" + " ".join(self.name.casefold().split()) if self.name else self.colour

    def label(self, words: Words) -> str:
        return self.name or words.name(self.colour)


@dataclasses.dataclass(frozen=True)
class Entry:
    """`play` is a digest of the set-up and the actions, and `openings` are those of its starts."""

    file: str
    date: str
    time: str
    mode: str
    finished: bool
    scored: bool
    actions: int
    openings: str
    play: str
    seats: tuple[Seat, ...]

    @classmethod
    def of(cls, file: str, game: Game, changed: float) -> Self:
        state, header = game.state, game.header
        scored, ranks = scoring.is_scored(state), scoring.ranks(state)
        seats = [
            Seat(
                colour,
                header.names.get(colour, ""),
                scoring.score(state, seat) if scored else None,
                ranks[seat] if scored else None,
            )
            for seat, colour in enumerate(header.players)
        ]
        began = _began(file) or datetime.datetime.fromtimestamp(max(changed, 86400))
        return cls(
            file=file,
            date=header.date or began.date().isoformat(),
            time=began.strftime("%H:%M:%S"),
            mode="tracker" if state.tracker else "referee",
            finished=state.phase == OVER,
            scored=scored,
            actions=game.count,
            openings=openings_of(game),
            play=_digest(course_of(game)),
            seats=tuple(seats),
        )

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        fields["seats"] = tuple(Seat(**seat) for seat in fields["seats"])
        return cls(**fields)


def course_of(game: Game) -> list[str]:
    """All that makes a game this game: its record, without names and date."""
    lines = game.record().split("\n")[1:-1]
    # The first line is held fixed, since a game stays the same game when its format rises.
    return ["finca 1"] + [line for line in lines if not line.startswith(("name", "date"))]


def openings_of(game: Game) -> str:
    """Digests after 1, 2, 4, 8… actions. If one game continues another, so does this text."""
    course = course_of(game)
    setup = len(course) - game.count
    return "".join(_digest(course[: setup + 2**n])[:4] for n in range(game.count.bit_length()))


def _digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def _began(file: str) -> datetime.datetime | None:
    stamp = re.match(r"\d{4}-\d\d-\d\d-\d{6}", file)
    try:
        return datetime.datetime.strptime(stamp[0], STAMP) if stamp else None
    except ValueError:
        return None
