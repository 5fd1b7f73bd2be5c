"""The link that hands a finished game to the BG Stats app."""

import json
from urllib.parse import quote

from companion.text.words import Words

from .entry import Entry

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def link(entry: Entry, words: Words) -> str:
    players = [
        {"name": seat.label(words), "sourcePlayerId": seat.person}
        | ({"score": seat.score, "rank": seat.rank} if entry.scored else {})
        | {"winner": seat.rank == 1, "startPlayer": number == 0}
        for number, seat in enumerate(entry.seats)
    ]
    play = {
        "sourceName": "Finca companion",
        "sourcePlayId": entry.file.rsplit(".", 1)[0],
        "playDate": f"{entry.date} {entry.time}",
        "game": {
            "name": "Finca",
            "sourceGameId": "finca",
            "highestWins": True,
            "noPoints": not entry.scored,
        },
        "players": players,
    }
    return ADDRESS + quote(json.dumps(play, separators=(",", ":")), safe="")
