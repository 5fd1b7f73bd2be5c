"""The fewest presses that enter an action, found by searching the firmware's real menus."""

import heapq
import itertools
from collections.abc import Callable, Iterator

from companion.menus import slots
from companion.menus.menu import Menu
from companion.menus.navigator import Navigator, skip_forced
from finca.actions import Action
from finca.errors import Refusal
from finca.notation import parse

_MOST_PRESSES = 80


def steps(menu: Menu, index: int) -> list[str]:
    """The shorter way round from the cursor to an option."""
    ahead = (index - menu.cursor) % len(menu.options)
    behind = len(menu.options) - ahead
    return ["next"] * ahead if ahead <= behind else ["prev"] * behind


def picking(menu: Menu, index: int) -> list[str]:
    """The fewest presses that pick an option, with its slot key where the device has them."""
    stepped = [*steps(menu, index), "ok"]
    places = slots.slots(menu) if menu.session.settings["input"] == "keypad" else []
    if not places or not places[index]:
        return stepped
    slot = places[index]
    sharing = [at for at, place in enumerate(places) if place == slot]
    if len(sharing) == 1 and menu.at_once:
        return [str(slot)]
    taps = sharing.index(index) - sharing.index(slots.first(places, menu.cursor, slot))
    return min(stepped, [str(slot)] * (taps % len(sharing) + 1) + ["ok"], key=len)


def route(navigator: Navigator, line: str) -> list[str]:
    """Presses from the top of the turn, where the cursor really starts, to exactly this action."""
    wanted = str(parse(line))
    return search(navigator, lambda action: str(action) == wanted, _relevant(parse(line)))


def search(
    navigator: Navigator,
    is_goal: Callable[[Action], bool],
    relevant: Callable[[Menu, object], bool],
) -> list[str]:
    order = itertools.count()
    queue: list[tuple[int, int, list[str], Menu | None]] = [(0, next(order), [], navigator.menu())]
    if mend := navigator.behind_the_turn():
        queue.append((1, next(order), ["back"], mend))
    while queue:
        _, _, presses, menu = heapq.heappop(queue)
        if menu is None:
            return presses
        for more, outcome in _picks(menu, relevant):
            reached = isinstance(outcome, Action) and is_goal(outcome)
            leads_on = isinstance(outcome, Menu) and outcome is not menu
            if (reached or leads_on) and len(presses) < _MOST_PRESSES:
                onward = outcome if isinstance(outcome, Menu) else None
                heapq.heappush(queue, (len(presses + more), next(order), presses + more, onward))
    raise LookupError("no menu enters that action")


def _picks(
    menu: Menu, relevant: Callable[[Menu, object], bool]
) -> Iterator[tuple[list[str], object]]:
    for index, option in enumerate(menu.options):
        if relevant(menu, option):
            try:
                yield picking(menu, index), skip_forced(menu.pick(option))
            except Refusal:
                continue


def _relevant(action: Action) -> Callable[[Menu, object], bool]:
    """Cuts only branches that cannot end in the action, or the search would never finish."""
    stops = getattr(action, "stops", ())
    towards_a_tile = {"other_tile", "replace", "unknown", *str(action).replace(",", " ").split()}

    def relevant(menu: Menu, option: object) -> bool:
        if option in ("settings", "new_game", "score", "totals", "outlook", "go_on"):
            return False
        if option in ("catch_up", "island"):
            return action.verb in ("set", "reveal")
        if menu.question == "catch_up" and option in ("goods", "farmers"):
            return option == getattr(action, "what", "")
        if menu.question in ("tile", "finca"):
            return option in towards_a_tile
        if menu.draft and menu.question == "deliver_to":
            loaded = [str(stop) for stop in menu.draft.stops]
            done = len(loaded)
            on_track = loaded == [str(stop) for stop in stops[:done]]
            return on_track and done < len(stops) and stops[done].region == option
        return True

    return relevant
