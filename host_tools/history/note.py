"""The comment by which a record says which entry of the history it is. Other readers skip it."""

import dataclasses
import re
from urllib.parse import quote, unquote

from finca.game import Game
from finca.header import Header

from .likeness import digest

_LINE = re.compile(rb"#[ \t]*history:?[ \t]+id=([!-~]+)([ -~]*)", re.IGNORECASE)
_LONGEST_ID = 200


@dataclasses.dataclass(frozen=True)
class Note:
    """`sent` is the `facts` of a download as it was made, which shows what was changed in it since."""

    evening: str
    timed: bool = True
    sent: dict[str, str] = dataclasses.field(default_factory=dict)

    def line(self) -> str:
        words = ["# history", "id=" + quote(self.evening, safe="", errors="surrogateescape")]
        words += [] if self.timed else ["time=unknown"]
        return " ".join(words + [f"{key}={value}" for key, value in self.sent.items()])

    def on(self, game: Game) -> bytes:
        """The game's record, with this note under its first line."""
        return game.record().replace("\n", f"\n{self.line()}\n", 1).encode()


def read(data: bytes) -> Note | None:
    # Without its zero bytes, UTF-16 reads as ASCII.
    found = _LINE.search(data.replace(b"\0", b""))
    if not found:
        return None
    fields = dict(re.findall(r"(\w+)=(\w+)", found[2].decode().lower()))
    timed = fields.pop("time", "") != "unknown"
    return Note(evening_of(unquote(found[1].decode(), errors="surrogateescape")), timed, fields)


def evening_of(text: str) -> str:
    """An id that fits a record's line, however long or odd the file's name that it comes from."""
    quoted = quote(text, safe="", errors="surrogateescape")
    return text if len(quoted) <= _LONGEST_ID else digest(quoted)


def facts(header: Header) -> dict[str, str]:
    """A digest of each colour's name and of the date, blank ones too."""
    return {key: digest(text) for key, text in stated(header).items()}


def stated(header: Header) -> dict[str, str]:
    return {colour: header.names.get(colour, "") for colour in header.players} | {
        "date": header.date
    }
