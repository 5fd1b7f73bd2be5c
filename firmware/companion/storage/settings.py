"""The device's settings: their defaults, their limits and their file."""

from finca.errors import Malformed, Refusal
from finca.lexer import number, one_of

from ..text.phrasebook import languages
from .files import Folder
from .journal import NewerFormat

FORMAT = 1
FILE = "settings.txt"
MAX_REGION_NAME = 16
MAX_BRIGHTNESS = 8
BUTTON_PINS = ("pin_prev", "pin_next", "pin_ok", "pin_back")
PINS = ("pin_ring",) + BUTTON_PINS + ("pin_sda", "pin_scl")
REGION_NAMES = tuple(["region_" + str(region) for region in range(1, 11)])
KEYS = PINS + ("leds", "offset", "direction", "order", "timing", "brightness", "language", "good")
_DEFAULTS = (
    "16",
    "10",
    "11",
    "12",
    "13",
    "4",
    "5",
    "24",
    "0",
    "cw",
    "grb",
    "800",
    "4",
    "en",
    "olives",
)
_CHOICES = {
    "leds": ("12", "24", "36", "48", "60"),
    "direction": ("cw", "ccw"),
    "order": ("grb", "rgb", "brg", "rbg", "gbr", "bgr", "grbw", "rgbw"),
    "timing": ("800", "400"),
    "good": ("olives", "fish"),
}
_INTERNAL_PINS = (23, 24, 25)
_MAX_FILE = 4096


def defaults() -> dict[str, str]:
    values = {key: _DEFAULTS[index] for index, key in enumerate(KEYS)}
    for key in REGION_NAMES:
        values[key] = ""
    return values


def changed(values: dict[str, str], changes: dict[str, str]) -> dict[str, str]:
    """The settings with some changed, or a refusal if they cannot work together."""
    values = dict(values)
    for key in sorted(changes):
        one_of(key, KEYS + REGION_NAMES)
        try:
            values[key] = _clean(key, _plain(changes[key]))
        except Refusal as refusal:
            raise Malformed("setting", key, refusal)
    pins = [values[key] for key in PINS]
    for pin in pins:
        if pins.count(pin) > 1:
            raise Malformed("pin_twice", pin)
    sda, scl = int(values["pin_sda"]), int(values["pin_scl"])
    if sda % 2 or scl % 4 != sda % 4 + 1:
        raise Malformed("i2c_pins", sda, scl)
    if int(values["offset"]) >= int(values["leds"]):
        raise Malformed("offset", values["offset"], values["leds"])
    return values


def _clean(key: str, value: str) -> str:
    if key in REGION_NAMES:
        if len(value) > MAX_REGION_NAME or min(value.encode() + b" ") < 32:
            raise Malformed("name", MAX_REGION_NAME)
        return value
    value = value.lower()
    if key in PINS:
        pin = number(value[2:] if value.startswith("gp") else value, 0, 28)
        if pin in _INTERNAL_PINS:
            raise Malformed("pin_internal", pin)
        return str(pin)
    if key == "offset":
        return str(number(value, 0, 59))
    if key == "brightness":
        return str(number(value, 1, MAX_BRIGHTNESS))
    return one_of(value, languages() if key == "language" else _CHOICES[key])


def parse(data: bytes) -> dict[str, str]:
    """A settings file, as the device writes it or as an editor saves it again."""
    changes = {}
    for raw in data.replace(b"\r", b"\n").split(b"\n"):
        try:
            line = _plain("" if raw.lstrip().startswith(b"#") else raw.decode())
        except ValueError:
            raise Malformed("encoding")
        if line and not line.startswith("#"):
            parts = line.split("=", 1)
            key = parts[0].strip().lower()
            if len(parts) < 2 or key in changes:
                raise Malformed("twice" if key in changes else "short", key)
            changes[key] = parts[1] if key in REGION_NAMES else parts[1].split("#")[0]
            # At once, since a newer file may go on in ways that this version cannot read.
            if key == "format" and number(changes[key].strip(), 1, 99999) > FORMAT:
                raise NewerFormat
    if len(data) > _MAX_FILE:
        raise Malformed("long_file", _MAX_FILE)
    changes.pop("format", None)
    return changed(defaults(), changes)


def _plain(text: str) -> str:
    return text.replace("\ufeff", "").replace("\xa0", " ").strip()


def load(folder: Folder) -> dict[str, str]:
    return parse(folder.read(FILE, 0, _MAX_FILE + 1)) if FILE in folder.names() else defaults()


def store(folder: Folder, values: dict[str, str]) -> None:
    lines = [key + " = " + values[key] + "\n" for key in KEYS + REGION_NAMES if values[key]]
    folder.store(FILE, (f"format = {FORMAT}\n" + "".join(lines)).encode())
