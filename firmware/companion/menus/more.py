"""The More menu: all that a turn needs only now and then."""

from finca import choices
from finca.actions import Action, Reveal
from finca.pieces import ACTION_TILES, DROUGHT, TOKEN
from finca.state import OVER, PLAYING, State

from ..ring.colours import YELLOW
from ..session import Session
from . import delivery, moves, pickers
from .menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Outcome


def menu(session: Session) -> Menu:
    game = session.playing()
    state = game.state
    over = state.phase == OVER
    turns = state.header.mode != "island"
    unused = state.unused[state.turn] if state.phase == PLAYING and turns else ()
    tiles = _playable(state, unused)
    # In the order in which the cursor prefers to start on them.
    offered = ["action_tiles"] if tiles else []
    if TOKEN in unused:
        offered.append("token")
    if turns and not over and choices.drought_regions(state):
        offered.append("drought_up")
    offered += ["catch_up"] + ["island"] * turns + ["score", "settings", "new_game"]
    if not state.tracker and not over:
        offered.append("outlook")
    if game.can_redo():
        offered.append("redo")
    if not over:
        offered.append("end")

    def then(name: str) -> "Outcome":
        if name == "drought_up":
            return drought_up(session, choices.drought_regions(state))
        if name == "token":
            return moves.token(session, state)
        if name == "action_tiles":
            return pickers.entry(
                session, name, tiles, lambda tile: _play_tile(session, state, tile), skippable=False
            )
        if name == "redo":
            return Action(name)
        if name == "end":
            return end(session)
        return _open(session, name)

    return pickers.entry(
        session,
        "more",
        offered,
        then,
        start=offered[0],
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


def _playable(state: State, unused: tuple[str, ...]) -> list[str]:
    held = [tile for tile in ACTION_TILES if tile in unused]
    return [t for t in held if t in ("double", "gust") or not delivery.obstacle(state, t)]


def _play_tile(session: Session, state: State, tile: str) -> "Outcome":
    if tile == "double":
        return moves.double(session, state)
    if tile == "gust":
        return moves.gust(session, state)
    return delivery.start(session, state, tile)
