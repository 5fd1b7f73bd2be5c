"""The fixed menus. An entry's slot is its place in its table; the faceplate is printed from these."""

from ..ring.colours import BLUE, CYAN, GREEN, LIME, ORANGE, PINK, PURPLE, WHITE, YELLOW

MORE = (
    "drought_up",
    "token",
    "action_tiles",
    "catch_up",
    "island",
    "redo",
    "score",
    "end",
    "settings",
    "new_game",
)
ACTION_TILES = ("double", "gust", "large", "less")
CATCH_UP = (
    "turn",
    "farmers",
    "carts",
    "collector",
    "drought",
    "unused",
    "goods",
    "stack",
    "top_tile",
    "finca_tile",
    "won",
    "mode",
)
REGION = ("collector_here", "drought_up", "drought_taken", "no_drought", "drought_back")
NO_CART = ("large", "catch_up")
OVER = ("score", "totals", "new_game", "more")
SETTINGS = ("brightness", "language", "good", "calibrate", "self_test")
MODULES = ("drought", "bonus", "actions", "done")
MODES = ("tracker", "referee")
MILL = ("deal", "own_mill", "house_numbers")
SCREEN_LOST = ("go_on", "mode")

# Question, hue and table. The hue tells a table without a screen which question it is being asked.
FACEPLATE = (
    ("more", WHITE, MORE),
    ("action_tiles", PINK, ACTION_TILES),
    ("catch_up", CYAN, CATCH_UP),
    ("region", BLUE, REGION),
    ("no_cart", ORANGE, NO_CART),
    ("over", YELLOW, OVER),
    ("settings", PURPLE, SETTINGS),
    ("modules", GREEN, MODULES),
    ("mode", BLUE, MODES),
    ("mill", LIME, MILL),
    ("screen_lost", ORANGE, SCREEN_LOST),
)


def lookup(question: str) -> tuple[int, tuple[str, ...]]:
    return next((hue, table) for name, hue, table in FACEPLATE if name == question)
