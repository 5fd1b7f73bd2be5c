"""The settings that can be changed on the device, with the ring's calibration and the self-test."""

from .. import MAX_BRIGHTNESS
from ..input.keys import BUTTONS, CONTACTS, contact_name
from ..ring import scenes
from ..ring.colours import BLUE, BRIGHT, DIM, GREEN, OFF, RED, SOFT, WHITE
from ..session import Session
from ..text.phrasebook import Phrasebook, languages
from . import pickers
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Scene
    from .menu import Outcome


def menu(session: Session) -> Menu:
    def then(name: str) -> Menu:
        if name == "calibrate":
            return _Offset(session)
        if name == "parts":
            from . import parts

            return parts.menu(session)
        if name == "self_test":
            return SelfTest(session)
        return _Brightness(session) if name == "brightness" else _choose(session, name)

    return pickers.entry(session, "settings", None, then)


def _choose(session: Session, key: str) -> Menu:
    def label(value: str) -> str:
        if key == "language":
            return Phrasebook(value)["language"]
        return session.words.say("entry." + value)

    def then(value: str) -> "Outcome":
        return lambda: session.configure({key: value})

    values = languages() if key == "language" else ("olives", "fish")
    return Ask(session, key, values, then, session.settings[key], label=label)


class _Brightness(Menu):
    def __init__(self, session: Session) -> None:
        levels = [str(level) for level in range(1, MAX_BRIGHTNESS + 1)]
        super().__init__(session, "brightness", levels, session.settings["brightness"])

    def label(self, option: str) -> str:
        return option

    def trial(self) -> dict[str, str]:
        return {"brightness": self.option()}

    def pick(self, option: str) -> "Outcome":
        return lambda: self.session.configure({"brightness": option})


class _Calibration(Menu):
    """The ring shows itself and no options, so none lies on a slot."""

    shows_turn = False

    def place(self, option: str) -> tuple[int, int]:
        return 0, WHITE


class _Offset(_Calibration):
    """Calibration, first step: walk one light to where the table's slot 1 begins."""

    def __init__(self, session: Session) -> None:
        offsets = [str(offset) for offset in range(int(session.settings["leds"]))]
        if session.settings["direction"] == "ccw":
            offsets.reverse()
        super().__init__(session, "offset", offsets, session.settings["offset"])

    def label(self, option: str) -> str:
        return self.session.words.say("led", int(option) + 1)

    def detail(self, option: str) -> list[str]:
        return [self.session.words.say("offset_help")]

    def trial(self) -> dict[str, str]:
        return {"offset": self.option()}

    def single_led(self, tick: int) -> tuple[int, int]:
        return 0, WHITE + BRIGHT

    def pick(self, option: str) -> "Outcome":
        return _Direction(self.session, option)


class _Direction(_Calibration):
    """Calibration, second step: choose the direction in which the light runs clockwise."""

    def __init__(self, session: Session, offset: str) -> None:
        self._offset = offset
        super().__init__(session, "direction", ("cw", "ccw"), session.settings["direction"])

    def detail(self, option: str) -> list[str]:
        return [self.session.words.say("direction_help")]

    def trial(self) -> dict[str, str]:
        return {"offset": self._offset, "direction": self.option()}

    def scene(self, option: str) -> "Scene":
        return lambda tick: [WHITE + (BRIGHT if i == tick // 2 % 12 else DIM) for i in range(12)]

    def pick(self, option: str) -> "Outcome":
        return lambda: self.session.configure({"offset": self._offset, "direction": option})


class SelfTest(Menu):
    """Each LED in red, green and blue; and each contact in turn. Back comes last, since it leaves."""

    shows_turn = False
    skippable = at_once = False

    def __init__(self, session: Session) -> None:
        slots = CONTACTS[4:] if session.settings["input"] == "keypad" else ()
        super().__init__(session, "self_test", slots + BUTTONS)
        self._wrong = ""

    def intercept(self, button: str) -> bool:
        self._wrong = "" if button in (self.option(), "hold") else button
        self.cursor += button == self.option()
        self.session.tune = "refusal" if self._wrong else "chore"
        return True

    def label(self, option: str) -> str:
        words = self.session.words
        if self.session.settings["input"] == "encoder" and option in BUTTONS[:2]:
            return words.say("turn_" + option)
        return words.say("press", contact_name(words, option))

    def detail(self, option: str) -> list[str]:
        words = self.session.words
        if self._wrong:
            return [words.say("that_was", contact_name(words, self._wrong))]
        return [words.say("self_test_help")]

    def single_led(self, tick: int) -> tuple[int, int] | None:
        leds = int(self.session.settings["leds"])
        if self.cursor or tick % (3 * leds + 20) >= 3 * leds:
            return None
        lap, led = divmod(tick % (3 * leds + 20), leds)
        return led, (RED, GREEN, BLUE)[lap] + BRIGHT

    def scene(self, option: str) -> "Scene":
        done = self.cursor % 12
        return scenes.cursor([GREEN + SOFT] * done + [OFF] * (12 - done), done + 1, WHITE)
