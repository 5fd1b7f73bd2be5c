"""print the state and the itemised score of a record"""

import argparse
import json

from finca.report import report

from .. import records, summary
from ..language import add_language, system_language, words_for


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .finca record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the state as JSON")
    add_language(parser, "this computer's, or English")


def run(args: argparse.Namespace) -> None:
    state = records.load(args.file).state
    if args.json:
        print(json.dumps(report(state), indent=2))
    else:
        words = words_for({}, getattr(args, "language", None) or system_language())
        print("\n".join([*summary.position(state, words), "", *summary.scores(state, words)]))
