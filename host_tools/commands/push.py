"""load a record onto the device, which keeps the game that it replaces"""

import argparse

from .. import records, summary
from ..device import transfer
from ..device.client import connect
from . import add_port


def arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser)
    parser.add_argument("file", metavar="FILE", help="a .finca record, or - for standard input")


def run(args: argparse.Namespace) -> None:
    game = records.load(args.file)
    with connect(args.port) as client:
        transfer.push(client, game)
    print(f"Pushed {game.count} actions. {summary.headline(game.state)}")
