"""Cuts the power at every flash operation of a scene. Usage: power_cuts.py SCENE [SABOTAGE]

A scene runs once, on a flash that logs each program and erase. Each cut is then the flash as it stood
before one of them, with that operation not begun, half done, or done to random bits only. The firmware
starts on it, is cut in the same way at whatever it writes while starting, and must play on.
Prints the counts as JSON.
"""

import json
import os
import random
import sys
from binascii import crc32

import fake_pico
from fake_pico import Flash, Pico, recorded

from companion.session import Session
from companion.storage import journal, settings

GAMES = fake_pico.ROOT + "/games/"
PROBE = b"set collector 3"


def torn(operation):
    """What a block may hold after an operation that the power did not outlast."""
    _, before, after, start, end = operation
    middle = (start + end) // 2
    yield before
    yield after[:middle] + before[middle:]
    bits = bytearray(before)
    for index in range(start, end):
        bits[index] ^= (before[index] ^ after[index]) & random.getrandbits(8)
    yield bytes(bits)


def cuts(blocks, log):
    """(operations completed, flash) for every cut. `blocks` is the flash before the log began."""
    blocks = list(blocks)
    for done, operation in enumerate(log):
        for content in torn(operation):
            blocks[operation[0]] = content
            yield done, Flash(list(blocks))
        blocks[operation[0]] = operation[2]
    yield len(log), Flash(blocks)


def seen(pico):
    """All that the table would notice."""
    session = pico.session
    game = session.game
    played = game and (game.header.lines(), game.count, game.digest())
    return played, session.settings, "damaged" in session.warnings


def contents(name):
    with open(GAMES + name, "rb") as file:
        return crc32(file.read())


class Scene:
    def __init__(self, blocks=32):
        self.pico = Pico(fake_pico.formatted(blocks))
        self.counts = {"steps": 0, "cuts": 0, "cuts_in_recovery": 0, "lost": 0, "first_lost": ""}
        self._steps = []

    def step(self, name, act, keeps=True):
        """`keeps` says that every earlier game must stay on flash."""
        pico = self.pico
        blocks, before = list(pico.flash.blocks), seen(pico)
        current = pico.session.game_id()
        names = pico.session.saved_games.names()
        kept = [contents(name) for name in names if keeps and current not in name]
        pico.flash.log, pico.answered_at = [], None
        act()
        pico.settle()
        assert "unsaved" not in pico.session.warnings, name
        log = pico.flash.log
        answered = len(log) if pico.answered_at is None else pico.answered_at
        self._steps.append((name, blocks, log, answered, before, seen(pico), kept))
        pico.flash.log = []

    def ask(self, *fields):
        self.step(fields[0], lambda: self.pico.ask(*fields))

    def play(self, line, keeps=True):
        """In turn as a person types it and as a host sends it."""
        pico, session = self.pico, self.pico.session
        count = session.game.count
        if count % 2:
            self.step(line, lambda: pico.type(line.encode()), keeps)
        else:
            self.step(line, lambda: pico.ask("do", session.game_id(), count, line), keeps)
        assert session.game.count == count + 1, line

    def push(self, game, keeps=True):
        self.step("push", lambda: self.pico.ask(*self.pico.upload(game)), keeps)

    def cut_all(self):
        for name, blocks, log, answered, before, after, kept in self._steps:
            self.counts["steps"] += 1
            for done, flash in cuts(blocks, log):
                allowed = [after] if done >= answered else [before, after]
                self.cut("%s, operation %d" % (name, done), flash, allowed, kept, "cuts")

    def cut(self, where, flash, allowed, kept, count):
        self.counts[count] += 1
        blocks = list(flash.blocks)
        pico = Pico(flash)
        found, recovery = seen(pico), list(flash.log)
        shelf = [contents(name) for name in pico.session.saved_games.names()]
        if found not in allowed or not all(each in shelf for each in kept) or not plays_on(pico):
            self.counts["lost"] += 1
            self.counts["first_lost"] = self.counts["first_lost"] or where
        elif recovery and count == "cuts":
            # One of each operation's three cuts, and another one the next time.
            for _, again in list(cuts(blocks, recovery))[self.counts["cuts"] % 3 :: 3]:
                self.cut(where + ", then in recovery", again, [found], kept, "cuts_in_recovery")


def plays_on(pico):
    if pico.session.game is None:
        pico.start(recorded(2).header)
    answer = pico.type(PROBE)
    digest = pico.session.game.digest()
    game = Pico(pico.flash).session.game
    return answer.startswith(b"[ok") and game is not None and game.digest() == digest


def whole_game(scene):
    """A new game, undos, a name, a settings change, a push, an end and another new game."""
    pico, game = scene.pico, recorded(2, "name red Анна", "date 2026-03-14")
    scene.step("new game", lambda: pico.start(game.header))
    for index in range(game.count):
        scene.play(game.lines[index])
        if index % 20 == 15:
            for line in ("undo", "undo", "redo", "redo"):
                scene.play(line)
        if index == 30:
            scene.ask("name", pico.session.game_id(), "yellow", "José")
        if index in (40, 50):
            scene.ask("configure", "brightness", index // 10 + 1, "region_1", "Порт")
    scene.push(recorded(5))
    scene.play("undo")
    scene.play("end")
    scene.step("new game", lambda: pico.start(recorded(3).header))
    scene.play(recorded(3).lines[0])


def short_game(scene):
    pico, game = scene.pico, recorded(2)
    scene.step("new game", lambda: pico.start(game.header))
    for index in range(3):
        scene.play(game.lines[index])
    scene.ask("configure", "brightness", 2)
    scene.ask("configure", "brightness", 3)


def mended_turn(scene):
    """A mend that changes one action and cuts off others, taken back and made again."""
    pico, game = scene.pico, recorded(2)
    pico.ask(*pico.upload(game))
    for line in ("mend 20 set carts red 1; 19 cut", "undo", "redo", "mend 21 none", "undo"):
        scene.play(line)


def full_flash(scene):
    """Each write first has to give up an old game."""
    pico = scene.pico
    for _ in range(6):
        pico.ask(*pico.upload(recorded(4)))
    fake_pico.fill()
    scene.play("undo", keeps=False)
    fake_pico.fill()
    scene.push(recorded(2), keeps=False)
    assert len(pico.session.saved_games.names()) <= 5


def damaged_journal(scene):
    """The cuts fall in the recovery from a damaged line, and again in the next start."""
    pico, game = scene.pico, recorded(2)
    pico.ask(*pico.upload(game))
    name = pico.session.saved_games.names()[-1]
    with open(GAMES + name, "r+b") as file:
        file.seek(os.stat(GAMES + name)[6] - 20)
        file.write(b"?")
    kept, blocks = [contents(name)], list(pico.flash.blocks)
    recovered = Pico(Flash(list(blocks)))
    expected = seen(recovered)
    assert expected[2] and expected[0][1] == game.count - 1
    for done, flash in cuts(blocks, recovered.flash.log):
        scene.cut("recovery, operation %d" % done, flash, [expected], kept, "cuts")


def answer_before_saving():
    save = Session.save

    def later(session):
        session.unwritten = False
        session.hardware.collect = lambda _: now(session)

    def now(session):
        session.hardware.collect = session.hardware.feed
        session.unwritten = True
        save(session)

    Session.save = later


def name_before_writing():
    journal.Journal._path = lambda self: self.name
    journal.Journal.save = journal.Journal._flush


def settings_in_place():
    settings.Folder.store = lambda folder, name, data: (
        folder.remove(name),
        folder.write_at(name, 0, data),
    )


def main():
    random.seed(1)
    for sabotage in sys.argv[2:]:
        globals()[sabotage]()
    scene = Scene()
    globals()[sys.argv[1]](scene)
    scene.cut_all()
    print(json.dumps(scene.counts))


main()
