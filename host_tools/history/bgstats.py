"""The link that hands a finished game to the BG Stats app."""

import datetime
import json
from urllib.parse import quote

from companion.text.words import Words

from .entry import Entry, stem

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def link(entry: Entry, words: Words) -> str:
    people = [seat.person for seat in entry.seats]
    # The app knows a player by the id, which therefore cannot stand twice in a play.
    ids = [f"{each} #{n + 1}" if each in people[:n] else each for n, each in enumerate(people)]
    players = [
        {"name": seat.label(words), "sourcePlayerId": ids[number]}
        | ({"score": seat.score, "rank": seat.rank} if entry.scored else {})
        | {"winner": seat.rank == 1, "startPlayer": number == 0}
        for number, seat in enumerate(entry.seats)
    ]
    play = {
        "sourceName": "Finca companion",
        "sourcePlayId": entry.evening or stem(entry.file),
        "playDate": _in_utc(entry).isoformat(" ", "seconds"),
        "game": {
            "name": "Finca",
            "sourceGameId": "finca",
            "highestWins": True,
            "noPoints": not entry.scored,
        },
        "players": players,
    }
    return ADDRESS + quote(json.dumps(play, separators=(",", ":")), safe="")


def _in_utc(entry: Entry) -> datetime.datetime:
    """An unknown time becomes one that falls on the game's day both here and in UTC."""
    local = datetime.datetime.fromisoformat(
        f"{entry.date} {entry.time if entry.timed else '12:00'}"
    )
    try:
        offset = local.astimezone().utcoffset() or datetime.timedelta()
        return local - (offset if entry.timed else offset / 2)
    except (OverflowError, OSError, ValueError):  # a year that the system's clock does not know
        return local
