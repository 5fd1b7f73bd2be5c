"""A game as text for a terminal."""

from companion.text import narration
from companion.text.words import Words
from finca import mill, scoring
from finca.game import Game
from finca.notation import parse
from finca.pieces import GOODS, SLOTS
from finca.state import OVER, PLAYING, State

from .wording import safe, words_in


def headline(state: State, words: Words | None = None) -> str:
    words = words or words_in()
    mode = words.say("term.tracker" if state.tracker else "term.referee")
    if state.phase != OVER:
        return words.say("term.to_" + state.phase, _player(state, words, state.colour()), mode)
    winners = [_player(state, words, colour) for colour in scoring.winners(state)]
    if not winners:
        return words.say("term.unscored", mode)
    return words.say("term.won", ", ".join(winners), mode, len(winners))


def position(state: State, words: Words | None = None) -> list[str]:
    """Turn, mill, island and players at a glance."""
    words = words or words_in()
    halves = [[_slot(state, words, slot) for slot in range(first, first + 6)] for first in (1, 7)]
    lines = [
        headline(state, words),
        "",
        *columns([left + right for left, right in zip(*halves, strict=True)]),
        "",
    ]
    none = words.say("term.none")
    if state.collector:
        face_up = ", ".join(safe(words.region(region)) for region in state.droughts_up()) or none
        lines.append(words.say("term.collector", safe(words.region(state.collector))))
        lines.append(words.say("term.droughts", face_up, state.droughts_taken()))
    if not state.tracker:
        stacks = "  ".join(f"{region}:{left}" for region, left in enumerate(state.left, 1))
        lines.append(words.say("term.stacks", stacks))
    goods = [] if state.tracker else [words.name(good) for good in GOODS]
    rows = [["", words.say("term.carts"), *goods, words.say("term.unused")]]
    for seat, colour in enumerate(state.header.players):
        hand = [str(count) for count in state.goods[seat][: len(goods)]]
        unused = " ".join(words.say("short." + tile) for tile in state.unused[seat]) or none
        rows.append([_player(state, words, colour), str(state.carts[seat]), *hand, unused])
    supply = [str(state.supply(good)) for good in range(len(goods))]
    rows.append([words.say("term.supply"), str(state.free_carts()), *supply, ""])
    return [*lines, "", *columns(rows)]


def scores(state: State, words: Words | None = None) -> list[str]:
    """The itemised score. A tracker game has only the totals that the table entered."""
    words = words or words_in()
    items = () if state.tracker else scoring.ITEMS
    rows = [["", *(words.say("term.item_" + item) for item in items), words.say("term.score")]]
    for seat, colour in enumerate(state.header.players):
        total = state.totals[seat]
        score = "?" if state.tracker else str(scoring.score(state, seat))
        points = [str(item) for item in scoring.itemise(state, seat)[: len(items)]]
        rows.append(
            [
                _player(state, words, colour),
                *points,
                score if total is None else words.say("term.counted", total),
            ]
        )
    return columns(rows)


def last_action(game: Game, words: Words | None = None) -> str:
    """The game's latest line in plain words, with what it earned and what to do by hand."""
    words, line = words or words_in(), game.lines[game.count - 1]
    if line == "undo":
        return safe(
            words.say("term.undone", narration.tell(words, game.state, parse(game.undone())))
        )
    text = narration.tell(words, game.previous(), parse(game.last()))
    gains = narration.gains(words, game.state)
    text = f"{text} ({gains})." if gains else text + "."
    if line == "redo":
        text = words.say("term.redone", text)
    return safe(" ".join([text, *narration.chores(words, game.state)]))


def _player(state: State, words: Words, colour: str) -> str:
    name = state.header.names.get(colour)
    return f"{safe(name)} ({words.colour(colour)})" if name else words.colour(colour)


def _slot(state: State, words: Words, slot: int) -> list[str]:
    players = state.header.players
    farmers = [
        words.say("letter." + c) * state.farmers[seat].count(slot) for seat, c in enumerate(players)
    ]
    moves = state.phase == PLAYING and state.crowd(slot)
    blade = words.name(state.header.mill[(slot - 1) % SLOTS])
    return [
        f"{slot:>2}",
        blade,
        "".join(farmers) or ".",
        f"> {mill.landing(state, slot)[0]}" if moves else "",
    ]


def columns(rows: list[list[str]]) -> list[str]:
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
