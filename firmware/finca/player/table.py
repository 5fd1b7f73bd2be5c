"""A table without the box: shuffled stacks, turned up as play needs them. Not sent to the Pico."""

from ..actions import Action, Reveal
from ..game import Game
from ..header import Header
from ..mill import deal
from ..pieces import COLOURS, DECK, DROUGHT, DROUGHTS, FINCAS, MODULES, REGIONS, STACK, copies
from ..state import OVER
from .levels import choose
from .lot import Lot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Table:
    """One seeded deal. `game` holds every action, reveals too, so its record stands alone."""

    def __init__(self, seed: int, players: int = 2, modules: tuple[str, ...] = MODULES) -> None:
        self.lot = lot = Lot(seed)
        drought = "drought" in modules
        header = Header()
        header.players, header.modules = COLOURS[:players], modules
        header.mill = deal(drought, lot.below)
        header.collector = 1 + lot.below(REGIONS) if drought else 0
        self.game = Game(header)
        box = [tile for tile in DECK for _ in range(copies(tile))] + [DROUGHT] * DROUGHTS * drought
        self._stacks = [self._draw(box, STACK) for _ in range(REGIONS)]
        for index, finca in enumerate(self._draw(list(FINCAS), REGIONS)):
            self.game.play(Reveal(index + 1, finca, True))
        self._turn_up()

    def play(self, action: Action) -> None:
        """Play a turn, and turn up the tiles that it uncovers."""
        self.game.play(action)
        self._turn_up()

    def step(self, level: str) -> Action:
        """Let the computer play the turn."""
        action = choose(self.game.state, level, self.lot.below(1 << 30))
        self.play(action)
        return action

    def finish(self, levels: "Sequence[str]") -> Game:
        """Let the computer play every seat to the end, each at its level."""
        while self.game.state.phase != OVER:
            self.step(levels[self.game.state.turn])
        return self.game

    def _draw(self, box: list[str], count: int) -> list[str]:
        return [box.pop(self.lot.below(len(box))) for _ in range(count)]

    def _turn_up(self) -> None:
        state = self.game.state
        for index, left in enumerate(state.left):
            if left and not state.top[index] and state.phase != OVER:
                self.game.play(Reveal(index + 1, self._stacks[index][left - 1]))
