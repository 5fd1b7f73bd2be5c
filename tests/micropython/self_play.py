"""Plays a seeded deal for at most so many turns, with a level for each seat, and prints the record."""

import sys

from finca.player.table import Table
from finca.state import OVER

seed, turns, levels = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
table = Table(seed, len(levels))
for _ in range(turns):
    if table.game.state.phase != OVER:
        table.step(levels[table.game.state.turn])
print(table.game.record(), end="")
