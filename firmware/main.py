"""Hands the board's parts to the companion. Not from a function: every call takes from the C stack."""

from board import repl

if repl.may_play():
    with repl.Guard():
        from board import flash

        flash.speed_up_imports()
        from board.pico import Pico
        from companion import overlays

        overlays.in_place = flash.in_place
        pico = Pico()
        from companion.supervisor import supervise

        supervise(pico)
        pico.show_failure()
