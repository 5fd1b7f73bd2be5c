"""The history as text for a terminal."""

from collections.abc import Iterable

from ..summary import columns
from ..wording import safe, words_in
from . import numbers, statistics
from .entry import Entry, Seat
from .index import Listing
from .trash import Change

_WITH_COMPUTER = "In games with the computer:"


def games(listing: Listing, everything: bool) -> list[str]:
    """`everything` adds the unfinished games, and the files."""
    entries = listing.entries
    shown = [pair for pair in numbers.numbered(entries) if everything or pair[1].finished]
    rows = [[number, e.date, result(e)] + [safe(e.file)] * everything for number, e in shown]
    lines = columns(rows) or ["No finished game yet. `finca mirror` and `finca sim` keep them."]
    if any(seat.by_hand for _, entry in shown for seat in entry.seats):
        lines.append("* entered by hand, in place of the counted score")
    if len(shown) < len(entries):
        lines.append(f"Unfinished: {len(entries) - len(shown)}; --all lists them.")
    for file, copies in listing.copies.items():
        lines.append(safe(f"Counted once, as {file}: {', '.join(copies)}"))
    lines += [safe(f"Read as a game: {e.file}") for e in entries if e.file.lower().endswith(".txt")]
    return lines


def players(entries: list[Entry]) -> list[str]:
    lines = []
    for computer in (False, True):
        rows = [
            [name(each.seat), str(each.plays), str(each.wins), f"{each.mean:.1f}", str(each.best)]
            for each in statistics.standings(entries, computer)
        ]
        lines += _table(["player", "plays", "wins", "mean", "best"], rows, computer)
    return lines


def head_to_head(entries: list[Entry], person: str = "") -> list[str]:
    """One player's records, or each pair's once."""
    lines = []
    for computer in (False, True):
        rows, done = [], set()
        for seat in (each.seat for each in statistics.standings(entries, computer)):
            if person in ("", seat.person):
                done.add(seat.person)
                rows += [
                    [name(seat), name(m.seat), *map(str, (m.plays, m.ahead, m.level, m.behind))]
                    for m in statistics.head_to_head(entries, seat.person, computer)
                    if m.seat.person not in done
                ]
        lines += _table(["player", "against", "plays", "ahead", "level", "behind"], rows, computer)
    return lines[1:] or ["No scored game yet."]


def trash(changes: Iterable[Change]) -> list[str]:
    rows = []
    for number, change in enumerate(changes, 1):
        more = len(change.files()) - 1
        held = "".join(map(game, change.entries(1))) or safe(change.files()[0].name)
        when = f"{change.when.astimezone():%Y-%m-%d %H:%M}"
        rows.append([str(number), when, change.why, held + f"; and {more} more" * bool(more)])
    return columns(rows) or ["The trash is empty."]


def game(entry: Entry) -> str:
    return f"{entry.date}  {result(entry)}"


def result(entry: Entry) -> str:
    if not entry.scored:
        state = "not scored" if entry.finished else "unfinished"
        return f"{', '.join(map(name, entry.seats))} ({state})"
    return ", ".join(
        f"{name(seat)} {seat.score}{'*' * seat.by_hand}{' (won)' * (seat.rank == 1)}"
        for seat in sorted(entry.seats, key=lambda seat: seat.rank or 0)
    )


def name(seat: Seat) -> str:
    return safe(seat.label(words_in()))


def _table(headings: list[str], rows: list[list[str]], computer: bool) -> list[str]:
    return ["", *[_WITH_COMPUTER] * computer, *columns([headings, *rows])] if rows else []
