"""estimate where a finished game was won and lost"""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from companion.text.words import Words
from finca.errors import Illegal
from finca.player import LEVELS

from ..advice.review import Review
from ..errors import Failure
from ..language import add_language, system_language, words_for
from ..wording import safe
from . import add_record, load_record

_COLUMNS = 12
_PROGRESS_S = 0.3


def arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--level", choices=LEVELS, default="hard", help="(default: hard)")
    parser.add_argument("--json", action="store_true", help="print the review as JSON")
    add_language(parser, "this computer's, or English")


def run(args: argparse.Namespace) -> None:
    game = load_record(args.file)
    words = words_for({}, args.language or system_language())
    try:
        review = Review(game, args.level)
    except Illegal as refusal:
        raise Failure(words.refusal(refusal)) from None
    shown = ""
    while not review.work(_PROGRESS_S):
        if sys.stderr.isatty():
            shown = words.say("analysis.progress", *review.progress)
            print(shown, end="\r", file=sys.stderr, flush=True)
    if shown:
        print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
    report = review.report(words)
    if args.json:
        print(json.dumps(report, indent=2))
    else:
        print("\n".join(map(safe, _lines(report, words))))


def _lines(report: dict[str, Any], words: Words) -> Iterator[str]:
    yield words.say("analysis.chances")
    yield from _chances(report["players"], words)
    yield ""
    yield words.say("analysis.moments")
    for moment in report["moments"]:
        yield "  " + words.say("analysis.turn", moment["turn"])
        for key in ("played", "better"):
            chance = words.say("analysis." + key, moment[key]["chance"])
            yield f"    {chance}  {moment[key]['text']}"
        yield "    " + moment["reason"]
    if not report["moments"]:
        yield "  " + words.say("analysis.no_moments")
    yield ""
    yield words.say("analysis.highlights")
    yield from ("  " + line for line in report["highlights"])
    yield ""
    yield from report["caveats"]


def _chances(players: list[dict[str, Any]], words: Words) -> Iterator[str]:
    """A row for each player, at evenly spread turns. Names come last, so that columns stay in line."""
    last = len(players[0]["chances"]) - 1
    turns = sorted({round(last * index / (_COLUMNS - 1)) for index in range(_COLUMNS)})
    yield "".join(f"{turn:>5}" for turn in turns) + "  " + words.say("analysis.turns")
    for player in players:
        yield "".join(f"{player['chances'][turn]:>4}%" for turn in turns) + "  " + player["label"]
