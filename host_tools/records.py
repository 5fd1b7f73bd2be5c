"""Record files as people save them: any line ending, byte-order mark, title or date."""

import codecs
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.text.words import Words
from finca import lexer
from finca.errors import Malformed, Refusal
from finca.game import Game
from finca.header import KEYWORDS, Header
from finca.notation import VERBS, parse
from finca.record import Reader

from . import dates
from .errors import Failure
from .wording import explain

MAX_FILE = 1 << 20
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"\xd0\xcf\x11\xe0": "an office document",
}
_UNDECODED = re.compile("[\udc80-\udcff]")
_WIDE = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class RecordError(Failure):
    """A refused line. `str()` gives FILE:LINE: cause."""

    def __init__(self, source: str, line: int, refusal: Refusal) -> None:
        super().__init__(f"{source}:{line}: {explain(refusal)}")
        self.line = line
        self.refusal = refusal

    def cause(self, words: Words) -> str:
        return explain(self.refusal, words)


def read_bytes(path: str | Path) -> bytes:
    """At most one byte more than a record may have. `-` is standard input."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(MAX_FILE + 1)
        with open(path, "rb") as file:
            return file.read(MAX_FILE + 1)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}; check the path") from None


def load(path: str | Path) -> Game:
    return parse_record(read_bytes(path), str(path))


def parse_record(data: bytes, source: str = "record") -> Game:
    reader = Reader()
    try:
        for number, line in lines(data, source):
            reader.feed(line, number)
        return reader.game()
    except Refusal as refusal:
        raise RecordError(source, reader.at or 1, refusal) from None


def lines(data: bytes, source: str) -> Iterator[tuple[int, str]]:
    """The lines from `finca 1` on that say something, with their numbers, as the engine takes them."""
    number = 1
    try:
        texts = _decode(data).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        start = _start(texts)
        for number, text in enumerate(texts, 1):
            if not text:
                continue
            if len(text.encode(errors="replace")) > lexer.MAX_LINE:
                raise Malformed("long_line", lexer.MAX_LINE)
            if number <= start:
                _check_title(text)
            elif line := _tidy(text):
                yield number, line
    except Refusal as refusal:
        raise RecordError(source, number, refusal) from None


def _decode(data: bytes) -> str:
    """Bytes that are not UTF-8 survive as lone surrogates, which are harmless in comments."""
    if len(data) > MAX_FILE:
        raise Malformed("long_file", MAX_FILE)
    for magic, kind in _NOT_TEXT.items():
        if data.startswith(magic):
            raise Malformed("not_text", kind)
    encoding = next((name for mark, name in _WIDE if data.startswith(mark)), "")
    if not encoding and b"\0" in data[:64]:
        encoding = "utf-16-le" if data.index(b"\0") % 2 else "utf-16-be"
    text = data.decode(encoding, "replace") if encoding else data.decode(errors="surrogateescape")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise Malformed("empty")
    return text


def _start(texts: list[str]) -> int:
    """The index of the format line. A title may look like one, as "Finca 2026" does."""
    found = None
    for index, text in enumerate(texts):
        words = _words(text) if text else []
        if len(words) == 2 and words[0] == "finca" and words[1].isdecimal():
            if words[1] == "1":
                return index
            found = index
        elif found is not None and words[:1] in (["players"], ["mill"]):
            break
    if found is None:
        raise Malformed("not_a_record")
    return found


def _words(text: str) -> list[str]:
    return lexer.split(_spaces(text[: lexer.MAX_LINE]))


def _spaces(text: str) -> str:
    """A no-break space saved in a one-byte encoding, and a byte-order mark left in mid-file."""
    return text.replace("\udca0", " ").replace("\ufeff", "")


def _check_title(text: str) -> None:
    """A line of the game above `finca 1` must not pass for a title and be dropped unseen."""
    words = _words(text)
    if len(words) < 2 or words[0] not in KEYWORDS + VERBS:
        return
    for read in (Header().read, parse):
        try:
            read(_UNDECODED.sub("?", text))
        except Refusal:
            continue
        raise Malformed("early", words[0])


def _tidy(text: str) -> str:
    words = _words(text)
    if not words:
        return ""
    line = _spaces(text if words[0] == "name" else text.split("#")[0]).lstrip()
    if _UNDECODED.search(line):
        raise Malformed("encoding")
    if words[0] == "date" and len(words) > 1:
        return "date " + dates.to_iso(line[len("date") :].strip())
    return line if words[0] == "name" else " ".join(line.split())
