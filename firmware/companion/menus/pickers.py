"""The questions that many flows share: which player, good, region, blade, number or entry."""

from finca.pieces import DROUGHT, GOODS, SLOTS
from finca.state import State

from ..ring import scenes
from ..ring.colours import BLUE, DIM, HUES, OFF, ORANGE, WHITE
from ..session import Session
from . import faceplate
from .menu import Ask, Menu
from .trips import blade_label, pictured

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from finca.turns import Draft

    from .menu import Then

ALL_SLOTS = tuple(range(1, SLOTS + 1))
ALL_REGIONS = ALL_SLOTS[:10]


def player_place(colour: str) -> tuple[int, int]:
    return scenes.home_slot(colour), HUES[colour]


def player(
    session: Session, question: str, then: "Then", colours: "Sequence[str]" = (), **parts: "Any"
) -> Menu:
    """The cursor starts on the player whose turn it is, unless `start` names another."""
    state = session.playing().state
    start = parts.pop("start", state.colour())
    options = sorted(colours or state.header.players, key=scenes.home_slot)
    parts["label"] = parts.get("label") or (lambda c: session.words.player(state.header, c))
    return Ask(session, question, options, then, start, place=player_place, **parts)


def good(
    session: Session, question: str, then: "Then", goods: "Sequence[int]" = (), **parts: "Any"
) -> Menu:
    def label(index: int) -> str:
        return pictured(session, GOODS[index])

    def place(index: int) -> tuple[int, int]:
        return index + 1, HUES[GOODS[index]]

    return Ask(session, question, list(goods or range(6)), then, label=label, place=place, **parts)


def region_facts(session: Session, state: State, region: int) -> list[str]:
    words = session.words
    facts = []
    if not state.tracker:
        facts.append(words.say("tiles_left", state.left[region - 1]))
    if state.top[region - 1]:
        top = state.top[region - 1]
        facts.append((words.icon(DROUGHT) if top == DROUGHT else "") + words.tile(top))
    if region == state.collector:
        facts.append(words.icon("collector") + words.name("collector"))
    return [", ".join(facts)]


def region(
    session: Session,
    state: State,
    question: str,
    regions: "Sequence[int]",
    then: "Then",
    start: int = 0,
    **parts: "Any",
) -> Menu:
    hue = BLUE if "collector" in question else ORANGE if DROUGHT in question else WHITE
    return Ask(
        session,
        question,
        regions,
        then,
        start,
        label=lambda option: session.words.region(option),
        detail=lambda option: region_facts(session, state, option),
        place=lambda option: (option, WHITE),
        scene=lambda option: scenes.island(state, option, hue),
        **parts,
    )


def blade(
    session: Session,
    question: str,
    slots: "Sequence[int]",
    then: "Then",
    start: int,
    hue: int = WHITE,
) -> Menu:
    state = session.playing().state
    glow = scenes.glow(state.header.mill)
    return Ask(
        session,
        question,
        slots,
        then,
        start,
        label=lambda slot: blade_label(session, state.header.mill, slot),
        detail=lambda slot: [session.words.say("crowd", state.crowd(slot))],
        place=lambda slot: (slot, hue),
        scene=lambda slot: scenes.cursor(glow, slot, hue),
    )


def number(
    session: Session,
    question: str,
    numbers: "Sequence[int]",
    then: "Then",
    start: int,
    **parts: "Any",
) -> Menu:
    """On the ring a number is its slot, with 0 on slot 12, as on a clock."""
    parts["label"] = parts.get("label", str)
    hue = parts.pop("hue", WHITE)
    return Ask(
        session,
        question,
        list(numbers),
        then,
        start,
        place=lambda n: ((n - 1) % 12 + 1, hue),
        **parts,
    )


def entry(
    session: Session, question: str, offered: "Sequence[str] | None", then: "Then", **parts: "Any"
) -> Menu:
    """One of the fixed menus, or as much of it as is offered. Every entry keeps its slot."""
    hue, table = faceplate.lookup(question)
    options = [name for name in table if offered is None or name in offered]
    base = [hue + DIM if name in options else OFF for name in table] + [OFF] * (SLOTS - len(table))
    rhythm = faceplate.rhythm(question)
    if "scene" not in parts:
        parts["scene"] = lambda name: scenes.signal(base, table.index(name) + 1, hue, rhythm)
    return Ask(
        session, question, options, then, place=lambda name: (table.index(name) + 1, hue), **parts
    )


def closed(session: Session, draft: "Draft", names: "Sequence[str]") -> list[str]:
    """Why each of these entries is left out of a menu, if it is."""
    words, lines = session.words, []
    for name in names:
        refusal = draft.why_not(name)
        if refusal:
            lines.append(
                words.say("entry." + name) + ": " + words.refusal(refusal, draft.state.header)
            )
    return lines


def confirm(session: Session, name: str, then: "Then", hue: int, **parts: "Any") -> Menu:
    """A step and an OK before a large change. The cursor starts on leaving it, against a double tap."""
    options, say = ("keep", name), session.words.say
    told = parts.get("detail") or (lambda _: [say("about." + name)])
    parts["detail"] = lambda option: (
        told(name) if option == name else [say("confirm_next", say("entry." + name))]
    )
    return Ask(
        session,
        "sure",
        options,
        lambda option: then(name) if option == name else None,
        scene=lambda option: scenes.throb(hue, options.index(option) + 1),
        at_once=False,
        **parts,
    )
