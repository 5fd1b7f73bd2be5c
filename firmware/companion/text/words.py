"""Pieces and refusals in one language's words."""

from finca.errors import Illegal, Refusal
from finca.header import Header
from finca.pieces import CRATE, DROUGHT, GOODS, MIXED, groups, is_crate, picture

from .phrasebook import Phrasebook, read_all
from .plurals import fill

# The font draws these at U+E000 and up.
ICONS = GOODS + ("fish", "cart", CRATE, DROUGHT, "collector", "token", "warning")
_GLYPHS = {token: chr(0xE000 + index) for index, token in enumerate(ICONS)}
_ICON_LEAD = b"\xee\x80"  # what U+E000 to U+E03F begin with in UTF-8
_ENDS = " ,.;:)"
_NAME_COLUMNS = 10


def printable(text: str) -> str:
    """Text that cannot drive a terminal, nor turn the rest of its line round."""
    return "".join(["?" if _is_control(ord(char)) else char for char in text])


def _is_control(code: int) -> bool:
    return (
        code < 0x20 or 0x7F <= code < 0xA0 or 0x202A <= code <= 0x202E or 0x2066 <= code <= 0x2069
    )


class Words:
    """`host` spells out goods and names in full, where the screen uses icons and cuts names short."""

    def __init__(self, settings: dict[str, str], host: bool = False) -> None:
        self.settings = settings
        self.language = settings.get("language", "en")
        self.texts = read_all(self.language) if host else Phrasebook(self.language)
        self._host = host

    def say(self, key: str, *details: object) -> str:
        # On the Pico each new string costs a search through all interned ones, so few are made.
        return fill(self.language, self.texts[key], details) if details else self.texts[key]

    def name(self, token: str) -> str:
        """The word for a good, a blade, a colour, an action tile or a module."""
        return self.texts["name." + self._dress(token)]

    def all_of(self, good: str) -> str:
        return self.texts["all." + self._dress(good)]

    def colour(self, colour: str) -> str:
        """A colour in a terminal, where English writes it as it is typed."""
        return colour if self.language == "en" else self.name(colour)

    def icon(self, token: str) -> str:
        if self._host:
            return self.name(token)
        return _GLYPHS[self._dress(token)]

    def count(self, token: str, count: int) -> str:
        if self._host:
            return self.say("count." + self._dress(token), count)
        return "%d%s" % (count, _GLYPHS[self._dress(token)])

    def player(self, header: Header, colour: str) -> str:
        name = header.names.get(colour) or self.name(colour)
        return name if self._host else name[:_NAME_COLUMNS]

    def region(self, region: int) -> str:
        name = self.settings.get("region_" + str(region)) or self.texts["region." + str(region)]
        return "%d %s" % (region, name)

    def place(self, region: int) -> str:
        """A region within a sentence, where the screen has room for its number only."""
        return self.region(region) if self._host else str(region)

    def goods(self, goods: tuple[int, ...]) -> str:
        parts = [self.count(GOODS[good], count) for count, good in groups(goods)]
        return (" + " if self._host else " ").join(parts) or self.say("nothing")

    def tile(self, tile: str) -> str:
        if tile in (DROUGHT, MIXED):
            return self.name(tile)
        if is_crate(tile):
            return self.say("crate_of", tile[0])
        return self.goods(picture(tile))

    def finca(self, finca: str) -> str:
        return "+".join([self.name(part) for part in finca.split("+")])

    def refusal(self, refusal: Refusal, header: Header | None = None) -> str:
        """Why a line was refused. The details of a malformed line are quoted as they were typed."""
        if isinstance(refusal, Illegal):
            details = [self._detail(refusal.code, each, header) for each in refusal.details]
            return self.say("no." + refusal.code, *details)
        return self.say("bad." + refusal.code, *[self._quote(each) for each in refusal.details])

    def spell_icons(self, text: str) -> str:
        """A row of the screen as plain text: an icon becomes its word, in the plural after a number."""
        pieces = text.encode().split(_ICON_LEAD)
        spelled = pieces.pop(0).decode()
        while pieces:
            piece = pieces.pop(0)
            index, rest = piece[0] - 0x80, piece[1:].decode().lstrip()
            if index >= len(ICONS):
                spelled += "?" + rest
                continue
            name = self.texts["name." + ICONS[index]]
            # An icon that stands beside its own name adds nothing.
            if rest.startswith(name) and rest[len(name) : len(name) + 1] in _ENDS:
                rest = rest[len(name) :].lstrip()
            before = spelled.rstrip("0123456789")
            key = "count." + ICONS[index]
            if before != spelled and self.texts.get(key, ""):
                spelled = before + self.say(key, spelled[len(before) :])
            else:
                spelled += ("" if spelled[-1:] == "(" else " ") + name
            listed = rest[0].isdigit() if rest else pieces
            spelled += (", " if listed else "" if rest[:1] in _ENDS else " ") + rest
        return " ".join(spelled.split())

    def _dress(self, token: str) -> str:
        return "fish" if token == "olive" and self.settings.get("good") == "fish" else token

    def _detail(self, code: str, detail: object, header: Header | None) -> object:
        if not isinstance(detail, str):
            return detail
        if code in ("other_tile", "other_finca", "finca_won"):
            return self.tile(detail) if code == "other_tile" else self.finca(detail)
        if code in ("lacks", "short_supply") and detail in GOODS:
            return self.all_of(detail)
        if header and detail in header.players:
            return self.player(header, detail)
        return self.name(detail)

    def _quote(self, detail: object) -> str:
        if isinstance(detail, Refusal):
            return self.refusal(detail)
        if isinstance(detail, tuple):
            return " ".join([str(word) for word in detail])
        text = str(detail)
        return printable(text if len(text) <= 200 else text[:200] + "...")
