"""The screen as six rows of text: the turn, the hand, the question, the choice and what it leads to."""

from finca.pieces import GOODS, TOKEN
from finca.state import OVER, State

from ..menus.navigator import Navigator
from ..session import Session
from ..text.words import Words
from .raster import ROWS, WIDTH, width

_ROOM = WIDTH - 1
NOTICE_ROWS = 4


class Prompt:
    """`cursor` is the row drawn inverted. `pages` is over 1 while notices take turns."""

    def __init__(self, rows: list[str], cursor: int, pages: int = 1) -> None:
        self.rows = (rows + [""] * ROWS)[:ROWS]
        self.cursor = cursor
        self.pages = pages


def wrap(text: str) -> list[str]:
    if width(text) <= _ROOM:
        return [text] if text else []
    rows = [""]
    for word in text.split(" "):
        joined = rows[-1] + " " + word if rows[-1] else word
        if width(joined) <= _ROOM or not rows[-1]:
            rows[-1] = joined
        else:
            rows.append(word)
    return rows


def compose(session: Session, navigator: Navigator, page: int) -> Prompt:
    menu, words = navigator.menu(), session.words
    option = menu.option()
    state = session.game.state if session.game and menu.shows_turn else None
    title = _title(words, state, "unsaved" in session.warnings)
    choice = menu.label(option)
    pages = _paginate(navigator.notices())
    if pages:
        if len(pages) > 1:
            title = _apart(title.split("  ")[0], f"{page % len(pages) + 1}/{len(pages)}")
        return Prompt([title, choice] + pages[page % len(pages)], 1, len(pages))
    question = menu.heading()
    if len(menu.options) > 1:
        question = _apart(question, f"{menu.cursor + 1}/{len(menu.options)}")
    detail = [row for text in menu.detail(option) for row in wrap(text)]
    if state is None or len(detail) > 2:
        # A long consequence takes the hand's row.
        return Prompt([title, question, choice] + _cut(detail, 3), 2)
    return Prompt([title, _holdings(words, state), question, choice] + detail, 3)


def _cut(rows: list[str], room: int) -> list[str]:
    if len(rows) <= room:
        return rows
    last = rows[room - 1]
    while width(last + "...") > _ROOM:
        last = last[:-1]
    return rows[: room - 1] + [last + "..."]


def _paginate(notices: list[str]) -> list[list[str]]:
    pages: list[list[str]] = []
    for notice in notices:
        rows = _cut(wrap(notice), NOTICE_ROWS)
        if pages and len(pages[-1]) + len(rows) <= NOTICE_ROWS:
            pages[-1] += rows
        else:
            pages.append(rows)
    return pages


def _apart(left: str, right: str) -> str:
    """Both ends of a row; or the left alone, if the two do not fit."""
    gap = (_ROOM - width(left) - width(right)) // 6
    return "".join((left, " " * gap, right)) if gap > 0 else left


def _title(words: Words, state: State | None, unsaved: bool) -> str:
    if state is None or state.phase == OVER:
        left, right = words.say("game_over" if state else "title"), ""
    else:
        left = words.player(state.header, state.colour())
        right = words.count("cart", state.carts[state.turn])
        if TOKEN in state.unused[state.turn]:
            right += words.icon(TOKEN)
    if unsaved:
        right = words.icon("warning") + words.say("not_saved")
    return _apart(left, right)


def _holdings(words: Words, state: State) -> str:
    if state.phase == OVER:
        return ""
    if not state.tracker:
        hand = state.goods[state.turn]
        cells = [words.count(GOODS[good], hand[good]) for good in range(6)]
        return (" " if max(hand) < 10 else "").join(cells)
    if not state.collector:
        return ""
    text = words.say("at", words.icon("collector"), state.collector)
    face_up = "+".join([str(region) for region in state.droughts_up()])
    return text + ", " + words.say("at", words.icon("drought"), face_up) if face_up else text
