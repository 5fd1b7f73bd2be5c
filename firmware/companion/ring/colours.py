"""A paint is a hue plus a level, such as RED + BRIGHT. Level OFF is dark in any hue."""

OFF, DIM, SOFT, BRIGHT = range(4)
WHITE, RED, YELLOW, GREEN, BLUE, PURPLE, ORANGE, CYAN, PINK, LIME, MAGENTA, AZURE, MINT = range(
    0, 52, 4
)

RGB = (
    (200, 200, 200),
    (255, 0, 0),
    (255, 200, 0),
    (0, 255, 0),
    (0, 30, 255),
    (130, 0, 255),
    (255, 70, 0),
    (0, 200, 200),
    (255, 30, 110),
    (130, 255, 0),
    (255, 0, 255),
    (0, 130, 255),
    (0, 255, 90),
)
LEVELS = (0, 14, 70, 255)
# However low the brightness: with fewer steps than these, hues and levels would share their bytes.
FLOORS = (0, 3, 6, 12)

HUES = {
    "fig": PURPLE,
    "almond": PINK,
    "olive": CYAN,
    "orange": ORANGE,
    "grape": GREEN,
    "lemon": YELLOW,
    "wild": WHITE,
    "collector": BLUE,
    "red": RED,
    "yellow": YELLOW,
    "green": GREEN,
    "blue": BLUE,
    "purple": PURPLE,
    "white": WHITE,
}
