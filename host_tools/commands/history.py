"""list finished games and players' statistics, or mend them"""

import argparse
import sys
from pathlib import Path

from finca.errors import Refusal

from .. import files
from ..errors import Failure
from ..history import bgstats, mending, numbers, report, spreadsheet
from ..history.archive import Archive
from ..history.entry import Entry, Seat, person_named
from ..wording import explain, safe, words_in

_UNDO = "`finca history --restore` takes that back."


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "N is a game's number in the list, or its file. PLAYER is a name or a colour. "
        "Whatever is changed or deleted stays in the trash."
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--all", action="store_true", help="list unfinished games too, and the files")
    add("--csv", nargs="?", const="-", metavar="FILE", help="export as CSV (default: print it)")
    add("--bgstats", metavar="N", help="print game N's link for BG Stats")
    add("--head-to-head", nargs="?", const="", metavar="PLAYER", help="each pair's record")
    add("--rename", nargs=2, metavar=("PLAYER", "NAME"), help="in all games, or in --game N")
    add("--names", nargs="+", metavar=("N", "PLAYER=NAME"), help="name or swap seats in game N")
    add("--date", nargs=2, metavar=("N", "DATE"), help="change game N's date")
    add("--result", nargs="+", metavar=("N", "PLAYER=TOTAL"), help="change totals in game N")
    add("--delete", nargs="+", metavar="N", help="move games to the trash")
    add("--trash", action="store_true", help="list what was deleted or replaced, the latest first")
    add(
        "--restore",
        nargs="?",
        const=1,
        type=int,
        metavar="K",
        help="line K of --trash (default: 1)",
    )
    parser.add_argument("--game", metavar="N", help="with --rename: in this game only")
    parser.add_argument(
        "--semicolons", action="store_true", help="with --csv: semicolons in place of commas"
    )
    parser.set_defaults(misuse=parser.error)


def run(args: argparse.Namespace) -> None:
    if args.game is not None and not args.rename:
        args.misuse("--game goes with --rename")
    if args.semicolons and args.csv is None:
        args.misuse("--semicolons goes with --csv")
    archive = Archive()
    listing = archive.listing()
    for problem in listing.problems:
        print(safe(f"finca: left out: {problem}"), file=sys.stderr)
    entries = listing.entries
    if args.csv is not None:
        _export(spreadsheet.as_csv(entries, ";" if args.semicolons else ","), args.csv)
        return
    try:
        lines = _mend(archive, entries, args) or _look(archive, entries, args)
    except Refusal as refusal:
        raise Failure(explain(refusal)) from None
    folder = ["", "Folder: " + safe(str(archive.folder))]
    print("\n".join(lines or report.games(listing, args.all) + report.players(entries) + folder))


def _look(archive: Archive, entries: list[Entry], args: argparse.Namespace) -> list[str]:
    if args.bgstats is not None:
        entry = numbers.find(entries, args.bgstats)
        if not entry.finished:
            raise Failure(f"game {args.bgstats} is not finished")
        return [bgstats.link(entry, words_in())]
    if args.head_to_head is not None:
        person = args.head_to_head and _person(entries, args.head_to_head)
        return report.head_to_head(entries, person)
    return report.trash(archive.trash.changes()) if args.trash else []


def _mend(archive: Archive, entries: list[Entry], args: argparse.Namespace) -> list[str]:
    """What was done, if anything was asked for."""
    if args.rename and args.game is None:
        change = mending.rename(archive, _person(entries, args.rename[0]), args.rename[1])
        count = len(change.files())
        return [f"Renamed in {count} game{'s' * (count != 1)}.", *[_UNDO] * bool(count)]
    if args.delete:
        doomed = {entry.evening: entry for n in args.delete for entry in [numbers.find(entries, n)]}
        for evening in doomed:
            mending.delete(archive, evening)
        hint = "`finca history --trash` lists them, to restore." if len(doomed) > 1 else _UNDO
        return [*("Deleted: " + report.game(entry) for entry in doomed.values()), hint]
    if args.restore is not None:
        return _restore(archive, args.restore)
    asked = [args.game, *args.rename] if args.rename else args.names or args.date or args.result
    if not asked:
        return []
    entry = numbers.find(entries, asked[0])
    if args.rename:
        edit = mending.Edit({_seat(entry, asked[1]).colour: asked[2]})
    elif args.date:
        edit = mending.Edit(date=asked[1])
    elif args.names:
        edit = mending.Edit(names=_pairs(entry, asked[1:], "NAME"))
    else:
        edit = mending.Edit(totals=_pairs(entry, asked[1:], "TOTAL"))
    changed = mending.edit(archive, entry.evening, edit).files()
    now = report.game(archive.listing().entry(entry.evening) or entry)
    return ["Now: " + now, _UNDO] if changed else ["Unchanged: " + now]


def _restore(archive: Archive, number: int) -> list[str]:
    changes = archive.trash.changes()
    if not 1 <= number <= len(changes):
        raise Failure(f"the trash has no line {number}: see `finca history --trash`")
    change = changes[number - 1]
    lines = ["Restored: " + report.game(entry) for entry in change.entries()]
    mending.restore(archive, change.name)
    return lines or ["Restored."]


def _pairs(entry: Entry, texts: list[str], what: str) -> dict[str, str]:
    """By colour. A name may hold `=` too, so the first cut that leaves a player before it counts."""
    found = {}
    for text in texts or [""]:
        cuts = [(text[:at], text[at + 1 :]) for at, char in enumerate(text) if char == "="]
        if not cuts:
            raise Failure(f"after the game's number, give PLAYER={what} for each player to change")
        player, value = next((cut for cut in cuts if _seats(entry, cut[0])), cuts[0])
        colour = _seat(entry, player).colour
        if colour in found:
            raise Failure(f"{player} is given twice")
        found[colour] = value
    return found


def _seats(entry: Entry, player: str) -> list[Seat]:
    named = [seat for seat in entry.seats if seat.name and _is_called(seat, player)]
    return named or [seat for seat in entry.seats if seat.colour == player.strip().lower()]


def _seat(entry: Entry, player: str) -> Seat:
    seats = _seats(entry, player)
    if len(seats) != 1:
        cause = "has two seats: give the colour" if seats else "did not play"
        table = ", ".join(f"{seat.colour} {seat.name}".strip() for seat in entry.seats)
        raise Failure(f"{player} {cause}; that game has {table}")
    return seats[0]


def _person(entries: list[Entry], player: str) -> str:
    """As the statistics call them. A name goes before a colour that is spelled like it."""
    seats = [seat for entry in entries for seat in entry.seats if _is_called(seat, player)]
    if not seats:
        raise Failure(f"no player is called {player}: see `finca history --all`")
    return max(seats, key=lambda seat: bool(seat.name)).person


def _is_called(seat: Seat, player: str) -> bool:
    """By the name, or by the name as it is printed."""
    return person_named(player) in map(person_named, (seat.label(words_in()), report.name(seat)))


def _export(text: str, target: str) -> None:
    if target == "-":
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
        return
    if target.lower().endswith(".finca"):
        raise Failure(f"{target} would be a game record: name a .csv file")
    # Without the byte-order mark, Excel misreads every name that is not ASCII.
    path, data = Path(target), text.encode("utf-8-sig")
    try:
        if path.is_file() or (path.parent.is_dir() and not path.exists()):
            files.write_atomically(path.resolve(), data)
        else:
            path.write_bytes(data)  # a pipe cannot be replaced, and a wrong path must fail
    except OSError as error:
        raise Failure(f"cannot write {target} ({error.strerror}): name another file") from None
