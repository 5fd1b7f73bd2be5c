"""The referee's outlook: the supply, the next refill, the end, the finca tiles and the bonus sets."""

from ..session import Session
from ..text import outlook
from .menu import Menu, View


def view(session: Session) -> Menu:
    state = session.playing().state
    menu: Menu = View(
        session,
        "outlook",
        outlook.subjects(state),
        heading=lambda: session.words.say("outlook." + menu.option()[0]),
        label=lambda subject: outlook.tell(session.words, state, subject)[0],
        detail=lambda subject: outlook.tell(session.words, state, subject)[1:],
    )
    return menu
