"""Play each of the computer's levels against the one below, on deals that tuning never sees."""

import argparse
import statistics
import time
from dataclasses import dataclass, field

from finca import scoring, turns
from finca.actions import Action
from finca.player import LEVELS
from finca.player.table import Table
from finca.state import OVER, State
from finca.turns import Draft

RANDOM = "random"
LADDER = (RANDOM, *LEVELS)
# The games of a row, by its number of players. Each deal is played once from every seat.
_GAMES = {2: 200, 3: 60, 4: 60, 5: 60}


@dataclass
class Row:
    """One seat of a level against the level below in all others. Wins and leads are by deal."""

    level: str
    players: int
    wins: list[float] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    @property
    def rival(self) -> str:
        return LADDER[LADDER.index(self.level) - 1]

    def play(self, deal: int) -> None:
        ends = [self._game(deal, seat) for seat in range(self.players)]
        self.wins.append(statistics.mean(share(end, seat) for seat, end in enumerate(ends)))
        self.leads.append(statistics.mean(lead(end, seat) for seat, end in enumerate(ends)))

    def _game(self, deal: int, seat: int) -> State:
        table = Table(deal, self.players)
        while (state := table.game.state).phase != OVER:
            if state.turn == seat:
                start = time.process_time()
                table.step(self.level)
                self.seconds.append(time.process_time() - start)
            elif self.rival == RANDOM:
                table.play(random_turn(table))
            else:
                table.step(self.rival)
        return state

    def __str__(self) -> str:
        ms = sorted(1000 * each for each in self.seconds)
        cells = (
            f"{self.level} against {self.rival}",
            self.players,
            self.players * len(self.wins),
            _spread([100 * each for each in self.wins], "%.0f%%"),
            f"{100 / self.players:.0f}%",
            _spread(self.leads, "%.1f"),
            f"{statistics.mean(ms):.0f}, {ms[len(ms) * 95 // 100]:.0f}, {ms[-1]:.0f}",
        )
        return "| " + " | ".join(map(str, cells)) + " |"


def random_turn(table: Table) -> Action:
    """Every answer to each question of the turn is as likely as any other."""
    draft: Draft | Action = turns.start(table.game.state, naming=False)
    while isinstance(draft, Draft):
        draft = draft.choose(draft.options[table.lot.below(len(draft.options))])
    return draft


def share(end: State, seat: int) -> float:
    """A win counts 1, and is divided among those who share it."""
    ranks = scoring.ranks(end)
    return (ranks[seat] == 1) / ranks.count(1)


def lead(end: State, seat: int) -> float:
    """Points above the mean of the others."""
    scores = [scoring.score(end, each) for each in range(len(end.goods))]
    return scores.pop(seat) - statistics.mean(scores)


def _spread(values: list[float], form: str) -> str:
    """The mean with its 95% interval. The games of one deal are not independent, so deals count."""
    error = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{form % statistics.mean(values)} ± {(form % error).rstrip('%')}"


def main() -> None:
    parser = argparse.ArgumentParser("make arena", description=__doc__)
    parser.add_argument("--level", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--players", nargs="+", type=int, choices=_GAMES, default=list(_GAMES))
    parser.add_argument("--games", type=int, help="games a row, rounded to whole deals")
    args = parser.parse_args()
    print(
        "| pairing | players | games | wins | even share | lead in points | ms: mean, p95, most |"
    )
    print("|---" * 7 + "|")
    for players in args.players:
        for level in args.level:
            row = Row(level, players)
            for deal in range(max(2, (args.games or _GAMES[players]) // players)):
                row.play(deal)
            print(row, flush=True)


if __name__ == "__main__":
    main()
