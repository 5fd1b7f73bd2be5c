"""The screen where there are slot keys: it lists which key picks what, until someone steps."""

from ..menus import slots
from ..menus.menu import Menu
from ..menus.navigator import Navigator
from ..session import Session
from . import prompt
from .prompt import Prompt
from .raster import ROWS, WIDTH, width

_SHORT = 2  # a legend of so many rows comes after what the choice leads to, and a longer one before


def added(plain: Prompt, session: Session, navigator: Navigator, page: int) -> Prompt:
    menu = navigator.menu()
    if navigator.stepped or not menu.at_once or navigator.notices():
        return plain
    if len(navigator.stack) == 1 and navigator.chores():
        return plain
    cells = _cells(menu)
    slot = menu.place(menu.option())[0]
    choice = cells.pop(slot, "")
    rows = _packed([cells[each] for each in sorted(cells)])
    if not (slot and rows):
        return plain
    if not choice or width(choice) >= WIDTH:
        choice = plain.rows[plain.cursor]
    used = ROWS
    while not plain.rows[used - 1]:
        used -= 1
    if plain.pages == 1 and used + len(rows) <= ROWS:
        plain.rows[plain.cursor] = choice
        return Prompt(plain.rows[:used] + rows, plain.cursor)
    # The title gives way, unless it warns.
    head = plain.rows[:1] * ("unsaved" in session.warnings) + prompt.wrap(menu.heading()) + [choice]
    detail = menu.detail(menu.option())
    room = ROWS - len(head)
    pages = prompt.paginate(detail + rows if len(rows) <= _SHORT else rows, room)
    return Prompt(head + pages[page % len(pages)], len(head) - 1, len(pages))


def _cells(menu: Menu) -> dict[int, str]:
    """By slot. Blades, regions and numbers need none, since each is on the key of its own number."""
    places, cells = slots.slots(menu), {}
    for slot in set(places) - {0}:
        option = menu.options[slots.first(places, menu.cursor, slot)]
        if not isinstance(option, int) or (option - slot) % 12:
            cells[slot] = "%d:%s" % (slot, menu.label(option))
    return cells


def _packed(cells: list[str]) -> list[str]:
    rows: list[str] = []
    for cell in cells:
        if rows and width(rows[-1] + "  " + cell) < WIDTH:
            rows[-1] += "  " + cell
        else:
            rows += prompt.wrap(cell)
    return rows
