"""The score pad: it adds up what a table counts, and enters all totals as one action."""

from finca import scoring, totals
from finca.errors import Illegal
from finca.header import Header
from finca.pieces import ACTION_TILES, BONUS_TILES, COLOURS, MAX_SCORE, REGIONS, TOKEN
from finca.state import State

from ..ring import scenes
from ..ring.colours import GREEN, HUES
from ..session import Session
from . import pickers
from .menu import Ask, Menu, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .menu import Outcome, Then

DONE, SUM, TOTAL, WITHDRAW = "done", "pad_sum", "pad_total", "withdraw"
_ENTRIES = (SUM, TOTAL, WITHDRAW, DONE)  # on slots 9 to 12
_VALUES = (1, 2, 3, 4, 5, 6)
_MOST_TILE_POINTS = 157  # every order tile and both droughts
_MOST_TILES = 40
_MOST_LEFT = 59
_USUAL_TOTAL, _USUAL_SUM = 40, 25


def loose(session: Session) -> Menu:
    """For a game that the device has not followed. Whichever colours are counted are its players."""
    header = Header()
    header.players, header.mode, header.modules = (
        COLOURS,
        "tracker",
        ("drought", "bonus", "actions"),
    )
    state = State(header)
    state.unused = ((),) * len(COLOURS)
    return Pad(session, state, recorded=False)


class Pad(Menu):
    """The players with their totals so far. Nothing reaches the game before Done."""

    shows_turn = False
    skippable = False

    def __init__(self, session: Session, state: State, recorded: bool = True) -> None:
        self.state = state
        self._recorded = recorded
        self._totals = list(state.totals)
        super().__init__(
            session, "pad", sorted(state.header.players, key=scenes.home_slot) + [DONE]
        )
        if None in self._totals:
            self._go_to_uncounted()

    def pick(self, option: str) -> "Outcome":
        if option != DONE:
            return _Count(self, option).tiles(())
        if self._totals.count(None) == len(self._totals) and not any(self.state.totals):
            raise Illegal("none_counted")
        left: "list[int | None]" = [None] * len(self._totals)
        tied = totals.level(self._totals) if self.state.tracker and self._is_whole() else []
        return self._break_tie(tied, left)

    def label(self, option: str) -> str:
        if option == DONE:
            return super().label("totals" if self._recorded else "pad_result")
        total = self.total(option)
        return "%s: %s" % (self.player(option), "?" if total is None else total)

    def detail(self, option: str) -> list[str]:
        words = self.session.words
        if option != DONE:
            return [words.say("pad_count" if self.total(option) is None else "pad_again")]
        counted = [colour for colour in self.options[:-1] if self.total(colour) is not None]
        return [", ".join([f"{self.player(c)[:3]} {self.total(c)}" for c in counted])]

    def place(self, option: str) -> tuple[int, int]:
        return (12, GREEN) if option == DONE else pickers.player_place(option)

    def player(self, colour: str) -> str:
        return self.session.words.player(self.state.header, colour)

    def total(self, colour: str) -> int | None:
        return self._totals[self.state.header.seat(colour)]

    def note(self, colour: str, total: int | None) -> Menu:
        self._totals[self.state.header.seat(colour)] = total
        self._go_to_uncounted()
        return self

    def _go_to_uncounted(self) -> None:
        colours = list(self.options[:-1])
        onward = colours[self.cursor :] + (colours[: self.cursor] if self._recorded else [])
        waiting = [colour for colour in onward if self.total(colour) is None]
        self.cursor = self.options.index((waiting + [DONE])[0])

    def _is_whole(self) -> bool:
        return None not in self._totals or not self._recorded

    def _break_tie(self, tied: list[int], left: "list[int | None]") -> "Outcome":
        if not tied:
            return (
                totals.change(self.state, self._totals, left)
                if self._recorded
                else self._result(left)
            )
        seat = tied[0]
        colour, words = self.state.header.players[seat], self.session.words
        return pickers.number(
            self.session,
            "goods_left",
            range(_MOST_LEFT + 1),
            lambda count: self._break_tie(tied[1:], left[:seat] + [count] + left[seat + 1 :]),
            self.state.goods_left[seat] or 0,
            label=lambda count: "%s: %d" % (self.player(colour), count),
            detail=lambda _: [words.say("pad_tie", self._totals[seat])],
            hue=HUES[colour],
            shows_turn=False,
        )

    def _result(self, left: "list[int | None]") -> Menu:
        """The ranking of a game that is not recorded, which is shown and not kept."""
        words, state = self.session.words, self.state.copy()
        state.totals = tuple([-1 if total is None else total for total in self._totals])
        state.goods_left = tuple(left)
        ranks = dict(zip(COLOURS, scoring.ranks(state)))
        counted = [colour for colour in COLOURS if self.total(colour) is not None]
        counted.sort(key=lambda colour: (ranks[colour], COLOURS.index(colour)))
        winners = [self.player(colour) for colour in counted if ranks[colour] == 1]
        key = "winner" if len(winners) == 1 else "winners"
        return View(
            self.session,
            "score",
            counted,
            label=lambda colour: "%d. %s" % (ranks[colour], self.label(colour)),
            detail=lambda _: [words.say(key, ", ".join(winners), self.total(counted[0]))],
            place=pickers.player_place,
        )


class _Count:
    """One player's questions in turn. Each takes the points so far, so Back takes one answer back."""

    def __init__(self, pad: Pad, colour: str) -> None:
        self._pad = pad
        self._colour = colour
        self._seat = pad.state.header.seat(colour)
        self._modules = pad.state.header.modules

    def tiles(self, values: tuple[int, ...]) -> Menu:
        """The cursor stays on the value just added, so that no run of OKs gets to the end."""
        pad, points = self._pad, sum(values)
        options: "list[int | str]" = list(_VALUES)
        if values:
            options.append(DONE)
        else:
            options += [SUM, TOTAL] + [WITHDRAW] * (pad.total(self._colour) is not None)

        def then(option: "int | str") -> Menu:
            if isinstance(option, int):
                # Refused rather than left out, so that a run of OKs stops here and enters no total.
                if len(values) == _MOST_TILES or points + option > _MOST_TILE_POINTS:
                    raise Illegal("too_many_tiles")
                return self.tiles(values + (option,))
            if option == SUM:
                return self._digits(SUM, _MOST_TILE_POINTS, _USUAL_SUM, self._fincas)
            if option == TOTAL:
                return self._digits(
                    TOTAL, MAX_SCORE, pad.total(self._colour) or _USUAL_TOTAL, self._end
                )
            return self._fincas(points) if option == DONE else pad.note(self._colour, None)

        added = "+".join([str(size) for size in values[-10:]])
        help_text = "...+" * (len(values) > 10) + added or pad.session.words.say("pad_help")
        return self._ask("pad_tile", points, options, then, values[-1] if values else 1, help_text)

    def _digits(self, name: str, most: int, usual: int, then: "Callable[[int], Menu]") -> Menu:
        def ones(tens: int) -> Menu:
            return self._ask(
                name,
                None,
                range(min(10, most + 1 - 10 * tens)),
                lambda digit: then(10 * tens + digit),
                usual % 10,
                "",
                lambda digit: 10 * tens + digit,
            )

        tens_first = self._pad.session.words.say("pad_tens")
        numbers = range(most // 10 + 1)
        return self._ask(name, None, numbers, ones, usual // 10, tens_first, "{}_".format)

    def _fincas(self, points: int) -> Menu:
        def then(count: int) -> Menu:
            return self._bonus(points + scoring.FINCA_POINTS * count, ())

        known = len(self._pad.state.fincas[self._seat])
        each = self._pad.session.words.say("pad_each", scoring.FINCA_POINTS)
        return self._ask("pad_fincas", points, range(REGIONS + 1), then, known, each)

    def _bonus(self, points: int, held: tuple[int, ...]) -> Menu:
        if "bonus" not in self._modules:
            return self._actions(points)

        def then(tile: "int | str") -> Menu:
            if isinstance(tile, int):
                return self._bonus(points + tile, held + (tile,))
            return self._actions(points)

        options: "list[int | str]" = [tile for tile in sorted(BONUS_TILES) if tile not in held]
        added = "+".join([str(tile) for tile in held]) or self._pad.session.words.say("nothing")
        text = self._pad.session.words.say("pad_bonus_held", added)
        return self._ask("pad_bonus", points, options + [DONE], then, DONE, text)

    def _actions(self, points: int) -> Menu:
        return self._unused("actions", ACTION_TILES, points, self._token)

    def _token(self, points: int) -> Menu:
        return self._unused("drought", (TOKEN,), points, self._end)

    def _unused(
        self, module: str, names: tuple[str, ...], points: int, then: "Callable[[int], Menu]"
    ) -> Menu:
        """The cursor starts on as many as the game knows to be unused."""
        if module not in self._modules:
            return then(points)
        known = len([name for name in self._pad.state.unused[self._seat] if name in names])
        return self._ask(
            "pad_" + module,
            points,
            range(len(names) + 1),
            lambda count: then(points + scoring.UNUSED_POINTS * count),
            known,
            self._pad.session.words.say("pad_unused", scoring.UNUSED_POINTS),
        )

    def _end(self, points: int) -> Menu:
        return self._pad.note(self._colour, points)

    def _ask(
        self,
        question: str,
        points: int | None,
        options: "Sequence[Any]",
        then: "Then",
        start: object,
        detail: str,
        shown: "Callable[[int], object]" = int,
    ) -> Menu:
        """`question` is also the key that words a number. The heading has the points so far."""
        say, hue = self._pad.session.words.say, HUES[self._colour]
        heading = self._pad.player(self._colour) + ("" if points is None else ": %d" % points)

        def label(option: "int | str") -> str:
            if isinstance(option, int):
                return say(question, shown(option))
            return say("entry." + option)

        def place(option: "int | str") -> tuple[int, int]:
            if isinstance(option, int):
                return (option - 1) % 12 + 1, hue
            return _ENTRIES.index(option) + 9, GREEN

        return Ask(
            self._pad.session,
            question,
            list(options),
            then,
            start,
            heading=lambda: heading,
            label=label,
            detail=lambda option: [say("about." + option) if option in (SUM, TOTAL) else detail],
            place=place,
            shows_turn=False,
            skippable=False,
        )
