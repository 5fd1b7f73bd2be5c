"""Hands the board's parts to the companion."""

from board import repl


def play() -> None:
    from board import flash

    flash.speed_up_imports()
    from board.pico import Pico
    from companion import overlays

    overlays.in_place = flash.in_place
    pico = Pico()
    from companion.supervisor import supervise

    supervise(pico)
    pico.show_failure()


repl.run(play)
