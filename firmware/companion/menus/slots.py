"""What a slot key does. `Menu.place` gives each option's slot, to the ring and to the keys alike."""

from finca.errors import Illegal, Refusal
from finca.pieces import REGIONS

from .menu import Menu


def slots(menu: Menu) -> list[int]:
    """Each option's slot. One that lies on none, such as Deliver, has 0."""
    return [menu.place(option)[0] for option in menu.options]


def first(places: list[int], cursor: int, slot: int) -> int:
    """Of a slot's options, the one on the cursor's own way round the ring, or nearest to it."""
    lap = cursor - places[cursor] + slot
    return min([(abs(at - lap), at) for at in range(len(places)) if places[at] == slot])[1]


def _why_not(menu: Menu, slot: int) -> Refusal | None:
    draft = menu.draft
    if draft and (draft.kind == "slot" or (draft.kind == "region" and slot <= REGIONS)):
        return draft.why_not(slot)
    return None


def aim(menu: Menu, slot: int, again: bool) -> int:
    """Move the cursor to an option on the slot, and return how many lie there.

    Where there are several, a key that is pressed `again` goes on to the next of them.
    """
    places = slots(menu)
    found = [index for index in range(len(places)) if places[index] == slot]
    if not found:
        raise _why_not(menu, slot) or Illegal("no_option", slot)
    if again and menu.cursor in found:
        menu.cursor = found[(found.index(menu.cursor) + 1) % len(found)]
    else:
        menu.cursor = first(places, menu.cursor, slot)
    return len(found)
