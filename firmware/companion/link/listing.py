"""What a person at the serial line can type: the legal turns, and the forms of `set`."""

from finca import turns
from finca.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

SET_FORMS = """set farmers COLOUR SLOT...    set goods COLOUR 3fig+2lemon    set carts COLOUR N
set tiles COLOUR TILE...    set fincas COLOUR FINCA...    set bonus COLOUR N...
set unused COLOUR double gust large less token    set turn COLOUR
set stack REGION N    set left REGION N    set collector REGION    set drought COLOUR REGION
set score COLOUR N    set scores COLOUR N (left N), ...    set mode tracker"""
# A line holds so many turns, and the answer must fit the link's outbox.
_A_LINE = 4
_MOST = 25
_MOST_DELIVERIES = 6


def legal_turns(state: State) -> list[str]:
    """Grouped by kind. A word in capitals stands for a choice, and `...` for more of the kind."""
    draft = turns.start(state)
    lines = _rows([_first(draft, each) for each in draft.options if isinstance(each, int)])
    for option in draft.options:
        if option == "gust":
            lines.append("gust %s to SLOT" % _either(draft.options))
        elif option in ("double", "token"):
            lines += _rows(_forms(draft.choose(option), _MOST))
        elif isinstance(option, str):
            lines += _deliveries(state, option)
    return lines


def _deliveries(state: State, option: str) -> list[str]:
    known = turns.start(state, False)
    lines = _forms(known.choose(option), _MOST_DELIVERIES) if option in known.options else []
    if not state.tracker:
        regions = getattr(turns.start(state).choose(option), "options", ())
        hidden = [each for each in regions if isinstance(each, int) and not state.top[each - 1]]
        if hidden:
            aid = "" if option == turns.DELIVER else option + " "
            lines.append("deliver %s%s TILE, ..." % (aid, _either(hidden)))
    return lines


def _first(draft: turns.Draft, slot: int) -> str:
    return _forms(draft.choose(slot), 1)[0]


def _forms(outcome: "Any", most: int) -> list[str]:
    forms: list[str] = []
    for action in turns.walk(outcome, _one_choice):
        if len(forms) == most:
            return forms + ["..."]
        words = str(action).split()
        for index in range(1, len(words)):
            blank = {"take": "GOOD", "collector": "REGION"}.get(words[index - 1])
            if blank:
                words[index] = blank + "," * words[index].endswith(",")
        forms.append(" ".join(words))
    return forms


def _one_choice(draft: turns.Draft, options: "Iterable[Any]") -> "Iterable[Any]":
    return draft.options[:1] if draft.question in ("take", "collector_to") else options


def _either(options: "Iterable[Any]") -> str:
    return "|".join([str(each) for each in options if isinstance(each, int)])


def _rows(forms: list[str]) -> list[str]:
    return ["    ".join(forms[at : at + _A_LINE]) for at in range(0, len(forms), _A_LINE)]
