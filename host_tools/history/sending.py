"""Records that leave the history and come back to it, as a download and a push."""

import contextlib

from finca.game import Game

from ..device import transfer
from ..device.client import Client
from ..errors import Failure
from . import note
from .archive import Archive, Sighting
from .entry import Entry
from .note import Note


def download(game: Game, entry: Entry) -> bytes:
    """The record, with a note of its entry and of the names and date that it was given."""
    return Note(entry.evening, sent=note.facts(game.header)).on(game)


def push(client: Client, game: Game, data: bytes = b"", archive: Archive | None = None) -> str:
    """Pushes the game, whose record is `data`, and mends its entry if it has one.

    A device keeps no comments, so only the sender can say which entry a record's note names. The lock
    holds a running mirror back until it has. Returns what kept the history from being mended, if
    anything: that does not stop the push.
    """
    archive, trouble = archive or Archive(), ""
    with contextlib.ExitStack() as held:
        mending = False
        try:
            if game.count and (archive.listing().entries or archive.trash.changes()):
                held.enter_context(archive.locked())
                mending = True
        except Failure as failure:
            trouble = str(failure)
        transfer.push(client, game)
        try:
            if mending:
                game_id = client.request("status", least=1)[0]
                sighting = Sighting(game_id, pushed=True, note=note.read(data))
                archive.take(game, sighting, add=False)
        except Failure as failure:
            trouble = str(failure)
    return trouble
