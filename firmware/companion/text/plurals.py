"""Plural forms, for the device, the terminal and the page alike.

In a language file, `{0|cart|carts}` stands for the form that suits detail 0. Russian gives three
forms, as for 1, 2 and 5. The number itself is written apart: `{0} {0|cart|carts}`.
"""


def form(language: str, number: int) -> int:
    """Which of a word's forms goes with a number. From 100 on, the forms repeat each hundred."""
    if language != "ru":
        return int(abs(number) != 1)
    last = 0 if abs(number) % 100 // 10 == 1 else abs(number) % 10
    return 0 if last == 1 else 1 if 2 <= last <= 4 else 2


def fill(language: str, text: str, details: tuple[object, ...]) -> str:
    """`text.format(*details)`, with plural forms."""
    while "|" in text:
        start = text.index("|") - 2
        end = text.index("}", start)
        forms = text[start + 1 : end].split("|")
        number = int(str(details[int(forms[0])]))
        text = text[:start] + forms[1 + form(language, number)] + text[end + 1 :]
    return text.format(*details)
