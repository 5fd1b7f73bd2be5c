"""The serial line for a person: actions, `state`, `press` and `help`, answered in plain lines."""

from finca import lexer, scoring
from finca.errors import Malformed
from finca.notation import VERBS, parse
from finca.pieces import GOODS
from finca.state import OVER, State

from ..menus.navigator import PRESSES
from ..text import narration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..app import App

_COMMANDS = ("state", "press", "help")
_HELP = (
    "state: the game    press prev|next|ok|back|hold: a button    help: this",
    "place SLOT    move SLOT    double SLOT, SLOT    gust SLOT to SLOT    token COLOUR SLOT",
    "  after a move, as its blade asks: take GOOD, collector REGION",
    "deliver (large|less) REGION TILE (pay GOODS) (finca FINCA), ...",
    "reveal REGION TILE    set WHAT ...    end    undo    redo",
)


def answer(app: "App", raw: bytes) -> list[str]:
    """Carry out a typed line, or raise the refusal. An action is answered by `news`."""
    session = app.session
    if len(raw) > lexer.MAX_LINE:
        raise Malformed("long_line", lexer.MAX_LINE)
    try:
        line = raw.decode()
    except ValueError:
        raise Malformed("encoding")
    words = lexer.split(line)
    if not words:
        return []
    command = lexer.one_of(words[0], VERBS + _COMMANDS)
    if command == "help":
        return list(_HELP)
    if command == "state":
        warnings = [session.words.say("warn." + name) for name in sorted(session.warnings)]
        return summary(session.playing().state) + warnings
    if command == "press":
        rest = lexer.Words(words[1:])
        button = lexer.one_of(rest.take(), PRESSES)
        rest.finish()
        app.press(button)
        return [session.words.spell_icons(row) for row in app.prompt().rows if row]
    app.play(parse(line))
    return []


def news(app: "App", number: int, line: str) -> list[str]:
    """What a person at the terminal is told of an action, whoever entered it."""
    session = app.session
    game = session.playing()
    lines = [f"ok {number}: {line}"]
    if number == game.count:
        if line != "undo":
            lines += narration.chores(session.words, game.state)
        if "unsaved" in session.warnings:
            lines.append(session.words.say("warn.unsaved"))
        lines.append(_turn(game.state))
    return lines


def summary(state: State) -> list[str]:
    header = state.header
    lines = [_turn(state)]
    lines.append("mill: " + ", ".join([f"{i + 1} {blade}" for i, blade in enumerate(header.mill)]))
    if state.collector:
        lines.append(
            f"collector: {state.collector}; droughts face up: {_list(state.droughts_up())}; "
            + f"taken: {state.droughts_taken()}"
        )
    for seat, colour in enumerate(header.players):
        line = f"{colour}: farmers {_list(state.farmers[seat])}; carts {state.carts[seat]}"
        line += "; unused " + _list(state.unused[seat])
        if not state.tracker:
            hand = state.goods[seat]
            line += "; goods " + _list([f"{hand[i]} {GOODS[i]}" for i in range(6) if hand[i]])
        if not state.tracker or state.totals[seat] is not None:
            line += f"; score {scoring.score(state, seat)}"
        lines.append(line)
    return lines


def _turn(state: State) -> str:
    if state.phase == OVER:
        return "game over; winners: " + _list(scoring.winners(state))
    return f"turn: {state.colour()} ({state.phase})"


def _list(items: "tuple[object, ...] | list[int] | list[str]") -> str:
    return " ".join([str(item) for item in items]) or "none"
