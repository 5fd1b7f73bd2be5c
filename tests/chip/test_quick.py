"""`make test-chip-quick`: a resumed game, a turn, every menu and several pushes, then heap and stack."""

import pytest

from tools.chip import pico, quick


@pytest.mark.parametrize("board", quick.BOARDS)
def test_every_menu_fits_the_heap_and_the_stack(board):
    wireless, ballast = quick.BOARDS[board]
    if not pico.uf2(wireless):
        pytest.skip("set FINCA_UF2_W to a stock RPI_PICO_W UF2 of MicroPython")
    figures = quick.measure(board)
    print(board, figures)
    assert figures.menus > 40
    assert figures.heap + ballast >= quick.LEAST_HEAP
    assert figures.stack <= quick.MOST_STACK
