"""print the device's record, or that of an earlier game"""

import argparse
import sys

from ..device import transfer
from ..device.client import Client, connect
from ..device.replica import Mirror
from ..errors import Failure
from ..wording import safe
from . import add_port


def arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--list", action="store_true", help="list the games that the device keeps")
    which.add_argument("--game", type=int, metavar="N", help="print game N of that list")


def run(args: argparse.Namespace) -> None:
    with connect(args.port) as client:
        if args.list:
            _list(client)
        else:
            _write(_current(client) if args.game is None else _earlier(client, args.game))


def _list(client: Client) -> None:
    current = client.request("status", least=1)[0]
    for kept in transfer.kept_games(client):
        kind = "damaged" if kept.damaged else "finished" if kept.finished else "replaced"
        kind = "current" if kept.game_id == current else kind
        players = transfer.kept_players(client, kept)
        print(safe(f"{kept.number:>4}  {kept.game_id}  {kind:8}  {players}".rstrip()))


def _current(client: Client) -> str:
    mirror = Mirror()
    mirror.sync(client)
    remedy = "set one up with its buttons, or push one"
    if "newer_game" in mirror.warnings:
        remedy = "the saved one needs a newer firmware, so update finca and run `finca flash`"
    elif "set_aside" in mirror.warnings:
        remedy = "the saved one keeps failing, but `finca pull --list` shows it"
    elif "damaged" in mirror.warnings:
        damaged = [kept.number for kept in transfer.kept_games(client) if kept.damaged]
        option = f"--game {damaged[-1]}" if damaged else "--list"
        remedy = f"`finca pull {option}` shows the damaged original"
        if mirror.game:
            print(f"finca: this game was recovered from a damaged save; {remedy}", file=sys.stderr)
    if mirror.game is None:
        raise Failure(f"the device has no game: {remedy}")
    return mirror.game.record()


def _earlier(client: Client, number: int) -> str:
    for kept in transfer.kept_games(client):
        if kept.number == number:
            return transfer.kept_record(client, kept)
    raise Failure(f"the device keeps no game {number}: see `finca pull --list`")


def _write(record: str) -> None:
    """Exact bytes into a file or a pipe; escaped on a terminal, which a name could otherwise drive."""
    if sys.stdout.isatty():
        print("\n".join(map(safe, record.rstrip("\n").split("\n"))))
    else:
        sys.stdout.buffer.write(record.encode())
        sys.stdout.buffer.flush()
