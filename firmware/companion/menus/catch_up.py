"""Catch up: bringing the device into line with a table that played on without it."""

from finca import rules
from finca.pieces import GOODS
from finca.state import put
from finca.turns import Draft, corrections
from finca.turns.draft import DONE

from ..ring import scenes
from ..ring.colours import DIM, HUES, OFF, ORANGE, SOFT
from ..session import Session
from . import pickers
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .menu import Outcome, Then


def menu(session: Session, start: str = "farmers") -> Menu:
    return ask(session, corrections.start(session.playing().state), start)


def ask(session: Session, draft: Draft, start: str = "") -> Menu:
    """The menu for a correction's next question."""
    state = draft.state

    def then(option: object) -> "Outcome":
        step = draft.choose(option)
        if isinstance(step, Draft):
            return ask(session, step)
        # To confirm what is already so is only looking, and takes no undo.
        return step if rules.apply(state, step).digest() != state.digest() else None

    menu = _menu(session, draft, then, start)
    menu.draft = draft
    if draft.colour:
        # The top rows are those of the player being put right, with the hand as entered so far.
        menu.shown = shown = state.copy()
        shown.turn = state.header.seat(draft.colour)
        shown.goods = put(state.goods, shown.turn, draft.hand or state.goods[shown.turn])
    return menu


def _menu(session: Session, draft: Draft, then: "Then", start: str) -> Menu:
    state, question, kind, options = draft.state, draft.question, draft.kind, draft.options
    if question == "catch_up":
        return pickers.entry(session, question, options, then, start=start)
    if question == "region":
        from . import island

        return island.events(session, draft)
    if question == "sure":

        def detail(name: str) -> list[str]:
            words = session.words
            if name == "discard":
                return [words.say("discards", words.tile(draft.tile))]
            return [words.texts.get("about." + name, "")]

        return pickers.confirm(session, options[0], then, ORANGE, detail=detail)
    if question == "toggle":
        return _toggle(session, draft, then)
    if question == "which_good":
        return _hand(session, draft, then)
    if kind == "entry":
        return Ask(session, question, options, then)
    if kind == "player":
        seat = (state.turn + (question == "whose_turn")) % len(state.carts)
        return pickers.player(session, question, then, options, start=state.header.players[seat])
    if kind == "region":
        return pickers.region(session, state, question, options, then, draft.current)
    if kind == "slot":
        return pickers.blade(session, question, options, then, draft.slot, HUES[draft.colour])
    if kind == "farmer":
        from . import farmers

        return Ask(
            session,
            question,
            options,
            lambda farmer: farmers.move_farmer(session, *farmer),
            label=lambda farmer: farmers.farmer_label(session, farmer),
            place=lambda farmer: farmers.farmer_place(state, farmer),
            scene=lambda farmer: farmers.farmer_scene(state, farmer),
        )
    if draft.current is None or draft.name:
        from . import tiles

        return tiles.menu(session, draft, then)
    return pickers.number(session, question, options, then, draft.current)


def _hand(session: Session, draft: Draft, then: "Then") -> Menu:
    def label(good: "Any") -> str:
        words = session.words
        if good == DONE:
            return words.say("entry.done")
        return words.count(GOODS[good], draft.hand[good]) + " " + words.name(GOODS[good])

    return Ask(session, draft.question, draft.options, then, DONE if draft.name else 0, label=label)


def _toggle(session: Session, draft: Draft, then: "Then") -> Menu:
    """OK takes away what the player holds, and gives what the player lacks."""
    kind, options, held, hue = draft.kind, draft.options, draft.current, HUES[draft.colour]

    def label(option: "Any") -> str:
        words = session.words
        if kind == "entry" or option == "add":
            return words.say("entry." + option)
        return words.tile(option) if kind == "tile" else words.finca(option)

    def detail(option: object) -> list[str]:
        if kind == "entry":
            return [session.words.say("mark_used" if option in held else "mark_unused")]
        if option == "add":
            return []
        return [session.words.say("take_away" if option in held else "entry.add")]

    if kind == "number":
        return pickers.number(session, draft.question, options, then, options[-1], detail=detail)
    if kind != "entry":
        return Ask(session, draft.question, options, then, label=label, detail=detail, hue=hue)
    base = [hue + (SOFT if name in held else DIM) for name in options] + [OFF] * (12 - len(options))
    return Ask(
        session,
        draft.question,
        options,
        then,
        options[-1],
        label=label,
        detail=detail,
        hue=hue,
        scene=lambda name: scenes.cursor(base, options.index(name) + 1, hue),
    )
