"""The rule that bears on the choice under the cursor, shown while a player hesitates over it."""

from ..menus.menu import Menu
from ..text import rulebook
from .prompt import NOTICE_ROWS, Prompt, paginate


def screens(menu: Menu, shown: Prompt) -> list[Prompt]:
    """Title and choice stay where they can be seen. Each page comes twice, for time to read it."""
    words = menu.session.words
    texts = [words.say("rule", words.say("rule." + rule)) for rule in rules_for(menu)]
    head = [shown.rows[0], shown.rows[shown.cursor]]
    return [Prompt(head + page, 1) for page in paginate(texts, NOTICE_ROWS) for _ in range(2)]


def rules_for(menu: Menu) -> list[str]:
    option = menu.option()
    return [rule for _, rules in rulebook.contents() for rule in rules if rule == option]
