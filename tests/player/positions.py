"""Small positions, written as corrections."""

from host_tools import records

# Nobody's next move takes more than a good or two.
START = """finca 1
players red yellow
mill fig almond olive orange grape lemon wild collector fig almond olive orange
collector 10
set farmers red 1 3 5 9 11
set farmers yellow 2 4 6 10 12
set unused red none
set unused yellow none
"""
# One more empty stack ends the game, and region 4 is down to its last tile.
LAST_TILE = """set stack 1 0; set stack 2 0; set stack 3 0; set stack 4 1
reveal 4 2fig; reveal 4 finca lemon; set carts red 1
"""


def record(*parts, start=START):
    return start + "\n".join(parts).replace(";", "\n")


def position(*parts, start=START):
    return records.parse_record(record(*parts, start=start).encode()).state
