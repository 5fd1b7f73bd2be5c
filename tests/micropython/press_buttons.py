"""Presses buttons from a file, and prints a checksum of all that ring, screen and journal were given."""

import sys
from binascii import crc32

from companion import overlays
from companion.supervisor import power_on


class Board:
    """Also its own screen. The lots are fixed, so every Python gives the same answers."""

    wires = ()

    def __init__(self, root):
        self.root = root
        self.panel = self
        self.sum = self.lot = 0

    def light(self, frame):
        self.sum = crc32(frame, self.sum)

    def random(self, below):
        self.lot = (self.lot * 75 + 74) % 65537
        return self.lot % below

    def now(self):
        return 0

    def held(self):
        return []

    def nothing(self, *_):
        pass

    collect = configure = feed = wake = nothing


def main(root, script):
    from companion.screen import raster

    board = Board(root)
    app = power_on(board)
    with open(script) as file:
        for button in file.read().split():
            app.press(button)
            prompt = app.prompt()
            board.light(raster.paint(prompt.rows, prompt.cursor))
            overlays.release(app.navigator.stack)
    return "%08x %s" % (board.sum, app.session.playing().digest())


if __name__ == "__main__":
    print(main(*sys.argv[1:]))
