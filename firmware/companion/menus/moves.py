"""Placing and moving farmers: plainly, with an action tile, or with the movement token."""

from finca import choices, mill
from finca.actions import Move, Step
from finca.pieces import COLLECTOR, GOODS, WILD
from finca.state import State

from ..ring import scenes
from ..ring.colours import HUES
from ..session import Session
from . import pickers
from .menu import Ask, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..hardware import Scene
    from .menu import Outcome


class Trip:
    """What one farmer's move would bring. With `to` it is a gust."""

    def __init__(self, session: Session, state: State, slot: int, to: int = 0) -> None:
        self._session = session
        self._state = state
        self._slot = slot
        self._gust = to
        self.to, self._lines = (to, 0) if to else mill.landing(state, slot)
        self._blade = state.header.mill[self.to - 1]
        self._goods = mill.owed(state, slot, self.to)

    def scene(self, colour: str) -> "Scene":
        state, slot = self._state, self._slot
        steps = 0 if self._gust else state.crowd(slot)
        refill = self._runs_out(self._blade) or self._lines > state.free_carts()
        return scenes.journey(state, colour, slot, self.to, self._goods, steps, refill)

    def label(self) -> str:
        blade = pickers.blade_label(self._session, self._state.header.mill, self.to)
        return f"{self._slot} > {blade}"

    def detail(self, blade: str = "") -> list[str]:
        words, blade = self._session.words, blade or self._blade
        if blade in GOODS:
            gain = "+" + words.count(blade, self._goods)
        else:
            gain = "+" + words.say("any_good", self._goods)
        if self._lines:
            gain += " +" + words.count("cart", self._lines)
        if self._runs_out(blade):
            return [gain, words.say("refill_first", words.icon(blade))]
        if self._lines > self._state.free_carts():
            return [gain, words.say("refill_carts")]
        return [gain, words.say("moves_collector")] if self._blade == COLLECTOR else [gain]

    def finish(self, then: "Callable[[Step], Outcome]") -> "Outcome":
        """Ask what the blade reached needs to know, and hand on the whole step."""
        session, state = self._session, self._state

        def with_good(take: int | None) -> "Outcome":
            def done(region: int) -> "Outcome":
                return then(Step(self._slot, take, region, self._gust))

            regions = choices.collector_regions(state, self.to)
            if not regions:
                return done(0)
            return pickers.region(
                session, state, "collector_to", regions, done, state.collector + 1
            )

        if not choices.asks_good(state, self.to):
            return with_good(None)
        return _which_good(session, state, with_good, lambda good: self.detail(GOODS[good]))

    def _runs_out(self, blade: str) -> bool:
        state = self._state
        return (
            not state.tracker and blade in GOODS and state.supply(GOODS.index(blade)) < self._goods
        )


def _which_good(
    session: Session,
    state: State,
    then: "Callable[[int], Outcome]",
    detail: "Callable[[int], list[str]]",
) -> Menu:
    hand = state.goods[state.turn]
    return pickers.good(session, "take", then, start=hand.index(max(hand)), detail=detail)


def place(session: Session, state: State, slot: int) -> "Outcome":
    def done(take: int | None) -> Move:
        return Move("place", (Step(slot, take),))

    if not choices.asks_good(state, slot):
        return done(None)
    return _which_good(session, state, done, lambda good: place_detail(session, GOODS[good]))


def place_detail(session: Session, blade: str) -> list[str]:
    words = session.words
    return [
        "+" + (words.say("any_good", 1) if blade in (WILD, COLLECTOR) else words.count(blade, 1))
    ]


def _farmer(
    session: Session,
    state: State,
    question: str,
    slots: list[int],
    then: "Callable[[int], Outcome]",
) -> Menu:
    return Ask(
        session,
        question,
        slots,
        then,
        label=lambda slot: Trip(session, state, slot).label(),
        detail=lambda slot: Trip(session, state, slot).detail(),
        scene=lambda slot: Trip(session, state, slot).scene(state.colour()),
    )


def double(session: Session, state: State, steps: tuple[Step, ...] = ()) -> Menu:
    def then(step: Step) -> "Outcome":
        if steps:
            return Move("double", steps + (step,))
        return double(session, choices.after_step(state, step), (step,))

    question = "second_move" if steps else "first_move"
    slots = choices.farmer_slots(state, state.turn)
    return _farmer(
        session, state, question, slots, lambda slot: Trip(session, state, slot).finish(then)
    )


def gust(session: Session, state: State) -> Menu:
    def destination(slot: int) -> Menu:
        def trip(to: int) -> Trip:
            return Trip(session, state, slot, to)

        harvests = [state.crowd(to) + (to != slot) for to in pickers.ALL_SLOTS]
        return Ask(
            session,
            "gust_to",
            pickers.ALL_SLOTS,
            lambda to: trip(to).finish(lambda step: Move("gust", (step,))),
            harvests.index(max(harvests)) + 1,
            label=lambda to: trip(to).label(),
            detail=lambda to: trip(to).detail(),
            scene=lambda to: trip(to).scene(state.colour()),
        )

    slots = choices.farmer_slots(state, state.turn)
    return pickers.blade(session, "gust_from", slots, destination, 0, HUES[state.colour()])


def token(session: Session, state: State) -> Menu:
    """The blade comes first, since the harvest is the same whoever owns the farmer."""
    players = state.header.players

    def whose(slot: int) -> "Outcome":
        def move(owner: str) -> "Outcome":
            return Trip(session, state, slot).finish(lambda step: Move("token", (step,), owner))

        owners = [colour for seat, colour in enumerate(players) if slot in state.farmers[seat]]
        return (
            pickers.player(session, "whose", move, owners) if len(owners) > 1 else move(owners[0])
        )

    slots = [slot for slot in pickers.ALL_SLOTS if state.crowd(slot)]
    return _farmer(session, state, "token", slots, whose)
