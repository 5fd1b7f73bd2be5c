"""Writes a changed game into its file's own text, so that titles, comments and spelling stay."""

from finca.game import Game

from .. import records
from ..errors import Failure
from . import course, note
from .note import Note


def rewritten(data: bytes, before: Game, after: Game, label: Note) -> bytes | None:
    """None unless the change is one of names, date and added actions, to a file in UTF-8."""
    if not course.continues(after, before):
        return None
    try:
        text = data.decode("utf-8-sig")
        texts = text.splitlines()
        said = list(records.lines(data, "record"))
        old, new = before.header_lines(), after.header_lines()
        about = [
            " ".join(line.split()[: 1 + line.startswith("name")]) for line in set(old) - set(new)
        ]
        stale = {number for number, line in said if _is_about(line, about)}
        added = [line for line in new[1:] if line not in old]
        first, last = said[0][0], said[min(len(old), len(said) - before.count) - 1][0]
        out = []
        for number, line in enumerate(texts, 1):
            if number == first:
                out += [line if old[0] == new[0] else new[0], label.line()]
            elif number not in stale and not note.read(line.encode()):
                out.append(line)
            out += added * (number == last)
        out += course.written(after)[before.count :]
        end = "\r\n" if "\r\n" in text else "\n"
        result = (end.join(out) + end).encode()
        return (
            result if records.parse_record(result, stored=True).record() == after.record() else None
        )
    except (UnicodeError, Failure):
        return None


def _is_about(line: str, subjects: list[str]) -> bool:
    return any(line.lower().split()[: len(each.split())] == each.split() for each in subjects)
