"""What a slot key does. `Menu.place` gives each option's slot, to the ring and to the keys alike."""

from finca.errors import Illegal

from .menu import Menu


def slots(menu: Menu) -> list[int]:
    """Each option's slot. One that lies on none, such as Deliver, has 0."""
    return [menu.place(option)[0] for option in menu.options]


def aim(menu: Menu, slot: int, again: bool) -> bool:
    """Move the cursor to the slot's option, and return whether the key also picks it.

    A list that goes round the ring more than once has several options on a slot. There a key only
    moves the cursor: to the nearest of them, and to the next each time that it is pressed `again`.
    """
    places = slots(menu)
    found = [index for index in range(len(places)) if places[index] == slot]
    if not found:
        raise Illegal("no_option", slot)
    if again and menu.cursor in found:
        menu.cursor = found[(found.index(menu.cursor) + 1) % len(found)]
    else:
        lap = menu.cursor - places[menu.cursor] + slot
        menu.cursor = min([(abs(index - lap), index) for index in found])[1]
    taken = [each for each in places if each]
    return len(set(taken)) == len(taken)
