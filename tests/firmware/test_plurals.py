"""Numbers take the form of a word that their language gives them."""

import pytest

from companion.text.plurals import fill, form
from companion.text.words import Words


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "0 lemons, 1 lemon, 2 lemons, 11 lemons, 21 lemons"),
        ("de", "0 Zitronen, 1 Zitrone, 2 Zitronen, 21 Zitronen"),
        ("ru", "0 лимонов, 1 лимон, 2 лимона, 4 лимона, 5 лимонов, 11 лимонов, 14 лимонов"),
        ("ru", "21 лимон, 22 лимона, 101 лимон, 112 лимонов, -2 лимона"),
    ],
)
def test_a_count_of_pieces(language, said):
    words = Words({"language": language}, host=True)
    for each in said.split(", "):
        assert words.count("lemon", int(each.split()[0])) == each


def test_each_plural_follows_its_own_detail_and_details_stay_text():
    text = "{0}: {1} {1|good|goods}, {2:+d} {2|point|points}"
    assert fill("en", text, ("{1|a|b}", "1", 2)) == "{1|a|b}: 1 good, +2 points"


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_forms_repeat_each_hundred_as_the_page_takes_for_granted(language):
    assert all(form(language, n) == form(language, 100 + n % 100) for n in range(200, 1200))
