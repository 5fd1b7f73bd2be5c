"""No icon can be taken for a digit, or for a part of the number before it."""

import itertools

import pytest

from companion.screen import raster
from companion.text.words import ICONS, Words

DIGITS = "0123456789"


def lit(text):
    """The lit pixels of a text in the screen's first row."""
    pixels = raster.paint([text] + [""] * 5, -1)
    return {(x, y) for x in range(32) for y in range(10) if pixels[y // 8 * 128 + x] >> y % 8 & 1}


def difference(one, other):
    """The share of their pixels that two drawings do not have in common, at their closest fit."""
    moved = [{(x + dx, y + dy) for x, y in other} for dx in range(-4, 5) for dy in (-1, 0, 1)]
    return min(len(one ^ each) / len(one | each) for each in moved)


@pytest.mark.parametrize("name", ICONS)
def test_an_icon_is_unlike_every_digit_and_two_columns_clear_of_it(name):
    icon = Words({}).icon(name)
    for digit in DIGITS:
        assert difference(lit(icon), lit(digit)) > 0.5, digit
        left = min(x for x, _ in lit(digit + icon) - lit(digit))
        assert left - max(x for x, _ in lit(digit)) > 2


def test_no_two_icons_are_alike():
    drawings = [lit(Words({}).icon(name)) for name in ICONS]
    assert all(len(one ^ other) >= 12 for one, other in itertools.combinations(drawings, 2))
