"""The More menu: all that a turn needs only now and then."""

from finca import turns
from finca.actions import Action, Reveal
from finca.island import drought_regions
from finca.pieces import ACTION_TILES, DROUGHT, TOKEN
from finca.state import OVER

from ..ring.colours import YELLOW
from ..session import Session
from . import moves, pickers
from .menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Outcome


def menu(session: Session) -> Menu:
    game = session.playing()
    state = game.state
    over = state.phase == OVER
    has_turns = state.header.mode != "island"
    draft = turns.start(state, not state.tracker)
    tiles = [tile for tile in ACTION_TILES if tile in draft.options]
    # In the order in which the cursor prefers to start on them.
    offered = ["action_tiles"] if tiles else []
    if TOKEN in draft.options:
        offered.append("token")
    if has_turns and not over and drought_regions(state):
        offered.append("drought_up")
    offered += ["catch_up"] + ["island"] * has_turns + ["score", "settings", "new_game"]
    if not state.tracker and not over:
        offered.append("outlook")
    if session.has_display:
        offered.append("rules")
    if game.can_redo():
        offered.append("redo")
    if not over:
        offered.append("end")

    def then(name: str) -> "Outcome":
        if name == "drought_up":
            return drought_up(session, drought_regions(state))
        if name == "token":
            return moves.ask(session, draft.choose(name))
        if name == "action_tiles":
            # With a cart to hand, a delivery's tiles are the likeliest. Without one, Deliver
            # itself leads to the large cart.
            likely = [tile for tile in ("large", "less") if tile in tiles]
            return pickers.entry(
                session,
                name,
                tiles,
                lambda tile: _play_tile(session, draft, tile),
                start=likely[0] if likely and turns.DELIVER in draft.options else None,
                skippable=False,
            )
        if name == "redo":
            return Action(name)
        if name == "end":
            return end(session)
        return _open(session, name)

    def detail(name: str) -> list[str]:
        if name == "action_tiles":
            return pickers.closed(session, draft, state.unused[state.turn])
        return [session.words.texts.get("about." + name, "")]

    return pickers.entry(
        session,
        "more",
        offered,
        then,
        start=offered[0],
        detail=detail,
        guards=lambda name: name == "new_game" and not over,
    )


def end(session: Session) -> Menu:
    return pickers.confirm(session, "end", Action, YELLOW)


def _open(session: Session, name: str) -> Menu:
    if name == "score":
        from . import score

        return score.table(session)
    if name == "outlook":
        from . import outlook

        return outlook.view(session)
    if name == "rules":
        from . import rules

        return rules.menu(session)
    if name == "catch_up":
        from . import catch_up

        return catch_up.menu(session)
    if name == "island":
        from . import island

        return island.view(session)
    if name == "settings":
        from . import settings

        return settings.menu(session)
    from . import setup

    return setup.start(session)


def drought_up(session: Session, regions: list[int]) -> Menu:
    state = session.playing().state
    return pickers.region(
        session, state, "drought_in", regions, lambda region: Reveal(region, DROUGHT)
    )


def _play_tile(session: Session, draft: turns.Draft, tile: str) -> "Outcome":
    if tile in ("double", "gust"):
        return moves.ask(session, draft.choose(tile))
    from . import delivery

    return delivery.ask(session, draft.choose(tile))
