"""Finished games as CSV: a row for each player of each game."""

import csv
import io
from collections.abc import Iterable

from ..wording import safe
from .entry import Entry

COLUMNS = (
    *("date", "file", "mode", "players", "seat", "colour", "name", "score", "rank", "winner"),
    *("computer", "by_hand"),
)


def as_csv(entries: Iterable[Entry], separator: str = ",") -> str:
    out = io.StringIO()
    # Text is quoted, so that a spreadsheet that splits at the other sign finds no cell in a name.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for entry in entries:
        game = (entry.date, _text(entry.file), entry.mode, len(entry.seats))
        for number, seat in enumerate(entry.seats if entry.finished else (), 1):
            result = (seat.score, seat.rank, int(seat.rank == 1)) if entry.scored else ("",) * 3
            marks = (seat.level, int(seat.by_hand))
            writer.writerow((*game, number, seat.colour, _text(seat.name), *result, *marks))
    return out.getvalue()


def _text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking the cell for a formula."""
    text = safe(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
