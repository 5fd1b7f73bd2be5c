"""A record's header: who plays, on which mill, by which rules."""

from . import lexer
from .errors import Illegal, Malformed
from .formats import FORMAT as FORMAT
from .formats import format_of
from .lexer import Words, number, one_of
from .pieces import BLADES, COLLECTOR, COLOURS, GOODS, GOODS_EACH, MODULES, SLOTS, WILD

KEYWORDS = ("players", "mill", "collector", "modules", "mode", "option", "name", "date", "computer")
MODES = ("referee", "tracker", "island")
LEVELS = ("easy", "normal", "hard")
OPTIONS = ("farmers", "carts", "fincas", "goods")
OPTION_RANGES = {"farmers": (1, 5), "carts": (3, 20), "fincas": (1, 10), "goods": (10, 30)}
MAX_NAME = 40

# By number of players, in the order of OPTIONS. "fincas" is how many empty stacks end the game.
_STANDARD = {
    2: (5, 4, 4, GOODS_EACH),
    3: (4, 6, 5, GOODS_EACH),
    4: (3, 8, 6, GOODS_EACH),
    5: (3, 10, 6, GOODS_EACH),
}


def blade_limit(blade: str, drought: bool) -> int:
    """How many of a blade a mill can hold."""
    return 2 if blade in GOODS else int(drought)


class Header:
    def __init__(self) -> None:
        self.players: tuple[str, ...] = ()
        self.mill: tuple[str, ...] = ()
        self.collector = 0
        self.modules: tuple[str, ...] = MODULES
        self.mode = "referee"
        self.options: dict[str, int] = {}
        self.names: dict[str, str] = {}
        self.computers: dict[str, str] = {}  # the level of each colour that the computer plays
        self.date = ""

    def number(self, option: str) -> int:
        """The table's own number if it set one, or else the standard one."""
        return self.options.get(option) or _STANDARD[len(self.players)][OPTIONS.index(option)]

    def read(self, line: str) -> str:
        """Take in one header line, and return what it is about: "mill", "option carts"…"""
        lexer.check_length(line)
        words = Words(lexer.split(line))
        keyword = one_of(words.take(), KEYWORDS)
        if keyword == "name":
            # Splitting joins a name that begins with "+" to the colour.
            colour = one_of(words.take().split("+")[0], COLOURS)
            self._name(colour, line)
            return "name " + colour
        if keyword == "players":
            self.players = _distinct(words.rest(), COLOURS)
            if not 2 <= len(self.players) <= 5:
                raise Malformed("players")
        elif keyword == "mill":
            self.mill = tuple([one_of(word, BLADES) for word in words.rest()])
            if len(self.mill) != SLOTS:
                raise Malformed("mill", len(self.mill))
        elif keyword == "collector":
            self.collector = words.region()
        elif keyword == "modules":
            named = _distinct(words.rest(), MODULES)
            self.modules = tuple([module for module in MODULES if module in named])
        elif keyword == "mode":
            self.mode = one_of(words.take(), MODES)
        elif keyword == "option":
            option = one_of(words.take(), OPTIONS)
            self.options[option] = number(words.take(), *OPTION_RANGES[option])
            keyword += " " + option
        elif keyword == "computer":
            colour = words.colour()
            self.computers[colour] = one_of(words.take(), LEVELS)
            keyword += " " + colour
        else:
            self.date = _date(words.take())
        words.finish()
        return keyword

    def _name(self, colour: str, line: str) -> None:
        # Only ASCII and no-break spaces come before the text, so lowering moves nothing.
        text = line[line.lower().index(colour) + len(colour) :]
        while text[:1] in (" ", "\t", "\xa0"):
            text = text[1:]
        while text[-1:] in (" ", "\t", "\xa0"):
            text = text[:-1]
        if len(text) > MAX_NAME or "\n" in text or "\r" in text:
            raise Malformed("name", MAX_NAME)
        if text:
            self.names[colour] = text
        else:
            self.names.pop(colour, None)

    def check(self) -> None:
        """Refuse a header that is incomplete or at odds with itself. The first detail names the line."""
        island = self.mode == "island"
        for keyword, present in (("players", self.players), ("mill", self.mill or island)):
            if not present:
                raise Malformed("missing", keyword)
        drought = "drought" in self.modules
        if island and not drought:
            raise Malformed("needs_drought", "mode")
        for blade in BLADES if self.mill else ():
            count, limit = self.mill.count(blade), blade_limit(blade, drought)
            if count > limit or (blade in (WILD, COLLECTOR) and count < limit):
                raise Malformed("blades", "mill", blade, count, limit)
        if drought and not self.collector:
            raise Malformed("missing", "collector")
        if self.collector and not drought:
            raise Malformed("needs_drought", "collector")
        for colour in COLOURS:
            for keyword, given in (("name ", self.names), ("computer ", self.computers)):
                if colour in given and colour not in self.players:
                    raise Malformed("stranger", keyword + colour)
            if colour in self.computers and self.mode != "referee":
                raise Malformed("needs_referee", "computer " + colour)

    def seat(self, colour: str) -> int:
        if colour not in self.players:
            raise Illegal("not_playing", colour)
        return self.players.index(colour)

    def lines(self, least: int = 1) -> list[str]:
        """The first names the earliest format that has the others, or `least` if that is later."""
        lines = ["players " + " ".join(self.players)]
        lines.append("modules " + (" ".join(self.modules) or "none"))
        lines.append("mode " + self.mode)
        if self.mill:
            lines.append("mill " + " ".join(self.mill))
        if self.collector:
            lines.append("collector " + str(self.collector))
        lines += [f"option {key} {self.options[key]}" for key in OPTIONS if key in self.options]
        for keyword, given in (("computer", self.computers), ("name", self.names)):
            lines += [f"{keyword} {key} {given[key]}" for key in self.players if key in given]
        if self.date:
            lines.append("date " + self.date)
        return ["finca " + str(max([least] + [format_of(line) for line in lines]))] + lines


def _distinct(words: list[str], names: tuple[str, ...]) -> tuple[str, ...]:
    for word in words:
        if words.count(one_of(word, names)) > 1:
            raise Malformed("twice", word)
    return tuple(words)


def _date(word: str) -> str:
    parts = word.split("-")
    if [len(part) for part in parts] == [4, 2, 2] and not "".join(parts).strip("0123456789"):
        year, month, day = [int(part) for part in parts]
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        days = (31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
        if year and 1 <= month <= 12 and 1 <= day <= days[month - 1]:
            return word
    raise Malformed("date", word)
