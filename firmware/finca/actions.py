"""Actions as objects. `str(action)` is the written form, by which actions compare and hash."""

from .pieces import GOODS, picture, write_goods


class Action:
    """By itself: `end`, `undo` or `redo`."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def __str__(self) -> str:
        return self.verb

    def __repr__(self) -> str:
        return "<" + str(self) + ">"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Step:
    """One farmer's move: the slot left, and what the blade reached asks for. Only a gust has `to`."""

    def __init__(self, slot: int, take: int | None = None, collector: int = 0, to: int = 0) -> None:
        self.slot = slot
        self.take = take
        self.collector = collector
        self.to = to

    def __str__(self) -> str:
        text = str(self.slot)
        if self.to:
            text += " to " + str(self.to)
        if self.take is not None:
            text += " take " + GOODS[self.take]
        if self.collector:
            text += " collector " + str(self.collector)
        return text


class Move(Action):
    """`place`, `move`, `double`, `gust` or `token`. Only `token` names the farmer's owner."""

    def __init__(self, verb: str, steps: tuple[Step, ...], owner: str = "") -> None:
        self.verb = verb
        self.steps = steps
        self.owner = owner

    def __str__(self) -> str:
        head = self.verb + " " + self.owner if self.owner else self.verb
        return head + " " + ", ".join([str(step) for step in self.steps])


class Stop:
    """One region of a delivery. `pay` is what changes hands; left out, it is the picture."""

    def __init__(
        self, region: int, tile: str, pay: tuple[int, ...] | None = None, finca: str = ""
    ) -> None:
        self.region = region
        self.tile = tile
        self.pay = pay or picture(tile)
        self.finca = finca

    def __str__(self) -> str:
        text = str(self.region) + " " + self.tile
        if self.pay != picture(self.tile):
            text += " pay " + write_goods(self.pay)
        if self.finca:
            text += " finca " + self.finca
        return text


class Delivery(Action):
    """`aid` is the action tile played with it: "large", "less" or none."""

    def __init__(self, stops: tuple[Stop, ...] = (), aid: str = "") -> None:
        self.verb = "deliver"
        self.stops = stops
        self.aid = aid

    def __str__(self) -> str:
        parts = (self.verb, self.aid, ", ".join([str(stop) for stop in self.stops]))
        return " ".join([part for part in parts if part])


class Reveal(Action):
    """A region's face-up order tile or its finca tile. No tile withdraws an earlier reveal."""

    def __init__(self, region: int, tile: str, finca: bool = False) -> None:
        self.verb = "reveal"
        self.region = region
        self.tile = tile
        self.finca = finca

    def __str__(self) -> str:
        kind = " finca " if self.finca else " "
        return "reveal " + str(self.region) + kind + (self.tile or "none")


class Correction(Action):
    """A `set`: of `what`, perhaps for a colour, to some numbers or some names."""

    def __init__(
        self,
        what: str,
        colour: str = "",
        numbers: tuple[int, ...] = (),
        names: tuple[str, ...] = (),
    ) -> None:
        self.verb = "set"
        self.what = what
        self.colour = colour
        self.numbers = numbers
        self.names = names

    def __str__(self) -> str:
        words = ["set", self.what, self.colour] if self.colour else ["set", self.what]
        if self.what == "goods":
            words.append(write_goods(self.numbers))
        elif self.what != "turn":
            words += [str(number) for number in self.numbers] or list(self.names) or ["none"]
        return " ".join(words)
