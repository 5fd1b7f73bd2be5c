"""Sends the device spoiled lines, since MicroPython treats odd text in ways of its own.

Any exception ends the script. Prints the counts as JSON.
"""

import json
import random

import fake_pico
from fake_pico import Pico, recorded

from companion.link import frames
from companion.storage import settings
from companion.storage.journal import NewerFormat
from finca.errors import Refusal

ODD = [bytes([byte]) for byte in b' ,+#%=-_0:"[]{}\t\x0b\x1c\x7f\x80\xc2\xff']
ODD += [text.encode() for text in ("\xa0", "\x85", "ж", "İ", "²", "٣", "\ufeff", "😀", "9" * 30)]
TESTS = ('expect supply {"fig": 18, "lemon": [1, null]}', 'expect turn "red"', "refuse move 4")
SETTINGS = "format = 1\nleds = 12\npin_ok = gp2\nregion_1 = Порт\n"


def spoil(text):
    data = text.encode()
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(data))
        data = data[:at] + random.choice(ODD + [b""] * 9) + data[at + random.randint(0, 2) :]
    return data


def spoil_text(text):
    while True:
        try:
            return spoil(text).decode()
        except ValueError:
            pass


def main():
    random.seed(1)
    game = recorded(3, "name red Анна", "date 2026-03-14", "option carts 9")
    header = game.header.lines()
    pico = Pico(fake_pico.formatted(32, logging=False))
    pico.start(recorded(3).header)
    session, tried = pico.session, 0
    for line in game.lines:
        for _ in range(4):
            before = session.game.count
            pico.type(spoil(line))
            if session.game.count > before:
                pico.type(b"undo")
            pico.request("name", session.game_id(), "red", spoil_text("Анна"))
            pico.request("configure", "region_2", spoil_text("Порт"), "offset", spoil_text("3"))
            pico.ask("check", "t", 0, header[0])
            pico.request("check", "t", 1, spoil_text(random.choice(header)))
            try:
                settings.parse(spoil(SETTINGS))
            except (Refusal, NewerFormat):
                pass
            assert frames.decode(b">", spoil(">1|do|%41|00000000")) is None
            tried += 6
        assert pico.type(line.encode()).startswith(b"[ok"), line
    for step, line in enumerate(header):
        pico.ask("check", "t", step, line)
    for step in range(len(header), 1000):
        pico.request("check", "t", step, spoil_text(random.choice(TESTS)))
        tried += 1
    again = Pico(pico.flash).session
    assert (again.game.record(), again.settings) == (session.game.record(), session.settings)
    print(json.dumps({"tried": tried, "warnings": list(again.warnings)}))


main()
