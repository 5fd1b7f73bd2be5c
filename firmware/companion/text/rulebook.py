"""The order of the rules help, for the device, the page and the printed aid. Its words are in
lang/CODE/rules.txt."""

from .words import Words

# Each topic and then its rules. There are twelve topics, one for each slot of the ring.
_CONTENTS = (
    "start place, move move, refill refill, blades wild collector, deliver deliver crate, "
    "ratio ratio, drought drought, awards finca bonus, actions double gust large less, "
    "token token, end end score, mend mend"
)


def contents() -> list[tuple[str, list[str]]]:
    """Each topic with the names of its rules."""
    return [(names[0], names[1:]) for names in map(str.split, _CONTENTS.split(","))]


def rulings(words: Words, rule: str) -> list[str]:
    """What the companion does where the rulebooks say nothing about this rule."""
    found: list[str] = []
    while True:
        text = words.texts.get("ruling.%s_%d" % (rule, len(found) + 1), "")
        if not text:
            return found
        found.append(words.say("ruling", text))


def paragraphs(words: Words, rules: list[str]) -> list[str]:
    return [text for rule in rules for text in [words.say("rule." + rule)] + rulings(words, rule)]
