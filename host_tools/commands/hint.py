"""suggest a turn for the position that a record ends in"""

import argparse
import json

from finca.errors import Illegal
from finca.player import LEVELS

from ..advice.hint import hint
from ..errors import Failure
from ..language import add_language, system_language, words_for
from ..wording import safe
from . import add_record, load_record


def arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    parser.add_argument("--level", choices=LEVELS, default="hard", help="(default: hard)")
    parser.add_argument("--json", action="store_true", help="print the hint as JSON")
    add_language(parser, "this computer's, or English")


def run(args: argparse.Namespace) -> None:
    state = load_record(args.file).state
    words = words_for({}, args.language or system_language())
    try:
        found = hint(state, args.level, words)
    except Illegal as refusal:
        raise Failure(words.refusal(refusal)) from None
    if args.json:
        print(json.dumps(found, indent=2))
        return
    for line in (f"{found['turn']}  [{found['action']}]", found["reason"], *found["lacks"]):
        print(safe(line))
