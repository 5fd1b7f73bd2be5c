"""A game as text for a terminal."""

from companion.text import narration
from companion.text.words import Words
from finca import mill, scoring
from finca.game import Game
from finca.notation import parse
from finca.pieces import GOODS, SLOTS
from finca.state import OVER, PLACING, PLAYING, State

from .wording import safe, words_in


def headline(state: State) -> str:
    mode = "tracker" if state.tracker else "referee"
    if state.phase != OVER:
        verb = "place" if state.phase == PLACING else "play"
        return f"{_player(state, state.colour())} to {verb} ({mode} mode)"
    winners = [_player(state, colour) for colour in scoring.winners(state)]
    if not winners:
        return f"Game over, not scored ({mode} mode)"
    return f"Game over. Winner{'s' * (len(winners) > 1)}: {', '.join(winners)} ({mode} mode)"


def position(state: State, words: Words | None = None) -> list[str]:
    """Turn, mill, island and players at a glance."""
    words = words or words_in()
    halves = [[_slot(state, words, slot) for slot in range(first, first + 6)] for first in (1, 7)]
    lines = [
        headline(state),
        "",
        *columns([left + right for left, right in zip(*halves, strict=True)]),
        "",
    ]
    if state.collector:
        face_up = ", ".join(safe(words.region(region)) for region in state.droughts_up()) or "none"
        lines.append(f"Collector: {safe(words.region(state.collector))}")
        lines.append(f"Droughts face up: {face_up}; taken: {state.droughts_taken()}")
    if not state.tracker:
        lines.append("Stacks: " + "  ".join(f"{i}:{left}" for i, left in enumerate(state.left, 1)))
    goods = [] if state.tracker else [words.name(good) for good in GOODS]
    rows = [["", "carts", *goods, "unused"]]
    for seat, colour in enumerate(state.header.players):
        hand = [str(count) for count in state.goods[seat][: len(goods)]]
        unused = " ".join(state.unused[seat]) or "none"
        rows.append([_player(state, colour), str(state.carts[seat]), *hand, unused])
    supply = [str(state.supply(good)) for good in range(len(goods))]
    return [*lines, "", *columns([*rows, ["supply", str(state.free_carts()), *supply, ""]])]


def scores(state: State) -> list[str]:
    """The itemised score. A tracker game has only the totals that the table entered."""
    items = () if state.tracker else scoring.ITEMS
    rows = [["", *items, "score"]]
    for seat, colour in enumerate(state.header.players):
        total = state.totals[seat]
        score = "?" if state.tracker else str(scoring.score(state, seat))
        points = [str(item) for item in scoring.itemise(state, seat)[: len(items)]]
        rows.append(
            [_player(state, colour), *points, score if total is None else f"{total} (counted)"]
        )
    return columns(rows)


def last_action(game: Game) -> str:
    """The game's latest line in plain words, with what it earned and what to do by hand."""
    words, line = words_in(), game.lines[game.count - 1]
    if line == "undo":
        return safe("Undone: " + narration.tell(words, game.state, parse(game.undone())))
    text = narration.tell(words, game.previous(), parse(game.last()))
    gains = narration.gains(words, game.state)
    parts = ["Redone:"] * (line == "redo") + [f"{text} ({gains})." if gains else text + "."]
    return safe(" ".join(parts + narration.chores(words, game.state)))


def _player(state: State, colour: str) -> str:
    name = state.header.names.get(colour)
    return f"{safe(name)} ({colour})" if name else colour


def _slot(state: State, words: Words, slot: int) -> list[str]:
    players = state.header.players
    farmers = [c[0].upper() * state.farmers[seat].count(slot) for seat, c in enumerate(players)]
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
