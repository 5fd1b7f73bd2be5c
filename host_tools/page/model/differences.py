"""What a table must change to get from one position to another."""

from collections.abc import Iterator

from companion.text import narration
from companion.text.words import Words
from finca.actions import Action, Correction, Reveal
from finca.state import State


def by_hand(words: Words, before: State, after: State) -> list[str]:
    return [narration.tell(words, before, change) for change in _changes(before, after)]


def _changes(before: State, after: State) -> Iterator[Action]:
    """Each as the correction that would make it, since those have their words already."""
    for seat, colour in enumerate(after.header.players):
        for what in ("farmers", "goods", "bonus", "tiles", "fincas", "unused"):
            if (now := getattr(after, what)[seat]) != getattr(before, what)[seat]:
                named = what in ("tiles", "fincas", "unused")
                yield Correction(what, colour, () if named else now, now if named else ())
        if after.carts[seat] != before.carts[seat]:
            yield Correction("carts", colour, (after.carts[seat],))
    if after.collector != before.collector:
        yield Correction("collector", numbers=(after.collector,))
    for region, (left, top) in enumerate(zip(after.left, after.top, strict=True), 1):
        if left != before.left[region - 1]:
            yield Correction("left", numbers=(region, left))
        if top and top != before.top[region - 1]:
            yield Reveal(region, top)
    if after.turn != before.turn:
        yield Correction("turn", after.colour())
