"""Plays 1,000 games on a Pico W's littlefs, then fills it. Prints what it saw as JSON."""

import json
import os

import fake_pico
from fake_pico import Pico, recorded


def used():
    facts = os.statvfs(fake_pico.ROOT)
    return facts[0] * (facts[2] - facts[3])


def main():
    pico = Pico(fake_pico.formatted(212, logging=False))
    session, game = pico.session, recorded(2)
    sizes = []
    for number in range(1000):
        session.start(game.header)
        for line in game.lines:
            session.play(line)
        session.save()
        assert not session.warnings
        if number % 10 == 0:
            sizes.append(used())
    seen = {
        "early": max(sizes[:20]),
        "late": max(sizes[20:]),
        "kept": len(session.saved_games.names()),
    }

    pico.start(game.header)
    erases = pico.flash.erases
    for line in game.lines[:-1]:
        pico.type(line.encode())
    seen["erases_an_action"] = (pico.flash.erases - erases) / session.game.count

    seen["saved_by_making_room"] = 0
    for _ in range(100):
        fake_pico.fill()
        pico.type(b"set collector 3")
        if session.warnings:
            break
        seen["saved_by_making_room"] += 1
    seen["left_when_full"] = len(session.saved_games.names())
    saved = session.game.count - 1
    for _ in range(2):
        fake_pico.fill()
        seen["answer_when_full"] = pico.type(b"set collector 4").decode()
    seen["played_on"] = session.game.count - saved
    seen["lost_by_a_restart"] = session.game.count - Pico(pico.flash).session.game.count
    seen["push_when_full"] = refusal(pico, game)
    fake_pico.make_room()
    pico.type(b"undo")
    seen["warnings_with_room"] = list(session.warnings)
    seen["whole_with_room"] = Pico(pico.flash).session.game.digest() == session.game.digest()
    print(json.dumps(seen))


def refusal(pico, game):
    try:
        pico.ask(*pico.upload(game))
    except AssertionError as error:
        return error.args[0][1][1]
    return ""


main()
