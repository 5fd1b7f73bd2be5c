"""Record files as people save them: any line ending, byte-order mark, title or date."""

import codecs
import contextlib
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

from .errors import Failure
from .typed import lines as typed
from .wording import explain, words_in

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
        self.line = line
        self.refusal = refusal
        super().__init__(f"{source}:{line}: {self.cause(words_in())}")

    def cause(self, words: Words) -> str:
        if self.refusal.code == "encoding":
            return words.say("typed.save_as")
        return explain(self.refusal, words)


def read_bytes(path: str | Path) -> bytes:
    """At most one byte more than a record may have. `-` is standard input."""
    try:
        if path == "-":
            if sys.stdin is None:
                raise Failure("there is no standard input: name a file")
            return sys.stdin.buffer.read(MAX_FILE + 1)
        with open(path, "rb") as file:
            return file.read(MAX_FILE + 1)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}; check the path") from None


def load(path: str | Path, stored: bool = False) -> Game:
    return parse_record(read_bytes(path), str(path), stored)


def parse_record(data: bytes, source: str = "record", stored: bool = False) -> Game:
    reader = Reader(stored=stored)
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
        texts, header = _split(_decode(data)), Header()
        start = _start(texts)
        for number, text in enumerate(texts, 1):
            if not text:
                continue
            if len(text.encode(errors="replace")) > lexer.MAX_LINE:
                raise Malformed("long_line", lexer.MAX_LINE)
            if number <= start:
                _check_title(text)
            elif line := _tidy(text, header):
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


def _split(text: str) -> list[str]:
    """At every kind of line end. A rare one stays in a name unless a line of the record follows it."""
    texts: list[str] = []
    for line in re.split("\r\n|\r|\n", text):
        first, *parts = re.split(f"([{typed.LINE_ENDS}])", line)
        texts.append(first)
        for end, part in zip(parts[::2], parts[1::2], strict=True):
            begins = _words(part)[:1]
            if _words(texts[-1])[:1] == ["name"] and begins and begins[0] not in KEYWORDS + VERBS:
                texts[-1] += end + part
            else:
                texts.append(part)
    return texts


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
    """Enough of a line's words to tell what kind of line it is."""
    plain = typed.unnumbered(_spaces(text[: lexer.MAX_LINE]))
    return lexer.split(plain.replace(":", " ").replace(",", " ").rstrip(". "))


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
            read(typed.strict(_UNDECODED.sub("?", text)))
        except Refusal:
            continue
        raise Malformed("early", words[0])


def _tidy(text: str, header: Header) -> str:
    """`header` gathers the players' names, for the lines that follow."""
    text = _spaces(text)
    is_name = _words(text)[:1] == ["name"]
    if _UNDECODED.search(text if is_name else text.split("#")[0]):
        raise Malformed("encoding")
    line = typed.strict(text, header.names)
    if is_name:
        with contextlib.suppress(Refusal):  # the reader refuses it in its turn
            header.read(line)
    return line
