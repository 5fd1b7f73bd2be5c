"""The rules help as a list of topics, each of which the reader pages through."""

from ..session import Session
from ..text import rulebook
from .menu import Ask, Menu


def menu(session: Session) -> Menu:
    rules = dict(rulebook.contents())

    def label(topic: str) -> str:
        return session.words.say("topic." + topic)

    return Ask(
        session,
        "rules",
        [topic for topic, _ in rulebook.contents()],
        lambda topic: _Reader(session, topic, rules[topic]),
        label=label,
        detail=lambda _: [session.words.say("rules_help")],
        shows_turn=False,
    )


class _Reader(Menu):
    skippable = False
    shows_turn = False

    def __init__(self, session: Session, topic: str, rules: list[str]) -> None:
        super().__init__(session, "rules", (topic,))
        self._rules = rules
        self.page: int = 0

    def label(self, option: str) -> str:
        return self.session.words.say("topic." + option)

    def detail(self, option: str) -> list[str]:
        return rulebook.paragraphs(self.session.words, self._rules)

    def intercept(self, button: str) -> bool:
        self.page += -1 if button == "prev" else 1
        return True

    def pick(self, option: str) -> Menu:
        return self
