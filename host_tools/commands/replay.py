"""print the state and the itemised score of a record"""

import argparse
import json
import os
import re

from finca.game import Game
from finca.report import report

from .. import records, summary
from ..errors import Failure
from ..history import numbers
from ..language import add_language, system_language, words_for


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a .finca record, - for standard input, or a number of finca history",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the state as JSON")
    form.add_argument("--log", action="store_true", help="first print each action in words")
    parser.add_argument("--step", type=int, metavar="N", help="stop after action N of the log")
    add_language(parser, "this computer's, or English")


def run(args: argparse.Namespace) -> None:
    whole, step = _load(args.file), getattr(args, "step", None)
    if step is not None and not 0 <= step <= whole.count:
        raise Failure(f"the game has {whole.count} actions: give a step from 0 to {whole.count}")
    words = words_for({}, getattr(args, "language", None) or system_language())
    game = Game(whole.header)
    for index in range(whole.count)[:step]:
        game.play(whole.lines[index])
        if getattr(args, "log", False):
            print(summary.log_line(game, words))
    state = game.state
    if args.json:
        print(json.dumps(report(state), indent=2))
    else:
        print("\n".join([*summary.position(state, words), "", *summary.scores(state, words)]))


def _load(name: str) -> Game:
    """A file of that name goes before a game of that number."""
    if re.fullmatch(r"u?[0-9]+", name) and not os.path.isfile(name):
        return numbers.game(name)
    return records.load(name)
