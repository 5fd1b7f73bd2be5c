"""Scores: the itemised table, the end of the game, and totals counted at the table."""

from finca import scoring
from finca.actions import Correction
from finca.notation import MAX_SCORE
from finca.state import State

from ..ring import scenes
from ..ring.colours import HUES
from ..session import Session
from . import pickers
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..hardware import Scene
    from .menu import Outcome


def game_over(session: Session, resumed: bool, more: "Callable[[], Menu]") -> Menu:
    state = session.playing().state
    scored = scoring.is_scored(state)
    offered = ["score" if scored else "totals", "new_game", "more"]

    def then(name: str) -> "Outcome":
        if name == "totals":
            return _total(session, state, _uncounted(state))
        if name == "score":
            return table(session)
        if name == "more":
            return more()
        from . import setup

        return setup.start(session)

    def detail(name: str) -> list[str]:
        words = session.words
        if name == "totals":
            return [words.say("total_next", words.player(state.header, _uncounted(state)))]
        if name != "score":
            return [words.say("about." + name)]
        winners = scoring.winners(state)
        names = ", ".join([words.player(state.header, colour) for colour in winners])
        best = scoring.score(state, state.header.seat(winners[0]))
        return [words.say("winner" if len(winners) == 1 else "winners", names, best)]

    def scene(name: str) -> "Scene":
        return _victory(state) if name == "score" else Menu.scene(menu, name)

    start = "new_game" if resumed else None
    menu = pickers.entry(session, "over", offered, then, start=start, detail=detail, scene=scene)
    return menu


def _uncounted(state: State) -> str:
    return state.header.players[state.totals.index(None)]


def _victory(state: State) -> "Scene":
    winners = scoring.winners(state)
    slots = [scenes.home_slot(colour) for colour in winners]
    return scenes.sweep(HUES[winners[0]], 1, slots, HUES[winners[0]])


def table(session: Session) -> Menu:
    """Each player's points. OK enters the total that the table counted."""
    state = session.playing().state
    header = state.header

    def known(seat: int) -> bool:
        return not state.tracker or state.totals[seat] is not None

    def label(colour: str) -> str:
        seat = header.seat(colour)
        points = str(scoring.score(state, seat)) if known(seat) else "?"
        return session.words.player(header, colour) + ": " + points

    def detail(colour: str) -> list[str]:
        words, seat = session.words, header.seat(colour)
        if state.tracker or state.totals[seat] is not None:
            return [words.say("counted" if known(seat) else "about.totals")]
        tiles, fincas, bonus, actions, token = scoring.itemise(state, seat)
        return [words.say("items_1", tiles, fincas), words.say("items_2", bonus, actions + token)]

    def then(colour: str) -> "Outcome":
        if state.totals[header.seat(colour)] is None:
            return _total(session, state, colour)
        return Ask(
            session,
            "total",
            ("replace", "withdraw"),
            lambda o: (
                _total(session, state, colour) if o == "replace" else Correction("score", colour)
            ),
        )

    start = (scoring.winners(state) + [state.colour()])[0]
    return pickers.player(session, "score", then, label=label, detail=detail, start=start)


def _total(session: Session, state: State, colour: str) -> Menu:
    """Tens, then ones."""
    hue = HUES[colour]
    guess = 40 if state.tracker else scoring.score(state, state.header.seat(colour))

    def label(digits: object) -> str:
        return f"{session.words.player(state.header, colour)}: {digits}"

    def ones(tens: int) -> Menu:
        return pickers.number(
            session,
            "total",
            range(min(10, MAX_SCORE + 1 - 10 * tens)),
            lambda digit: Correction("score", colour, (10 * tens + digit,)),
            guess % 10,
            label=lambda digit: label(10 * tens + digit),
            hue=hue,
        )

    return pickers.number(
        session,
        "tens",
        range(MAX_SCORE // 10 + 1),
        ones,
        guess // 10,
        label=lambda tens: label(f"{tens}_"),
        hue=hue,
    )
