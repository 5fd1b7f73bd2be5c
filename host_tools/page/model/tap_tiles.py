"""Naming an order tile or a finca tile by taps. Other editions' tiles are a tap further."""

from collections.abc import Sequence

from finca import choices
from finca.pieces import CRATE, FINCAS, GOODS, MIXED, value

from . import scene
from .dialogue import Choice, Dialogue

_PICTURED = [
    tile for count in range(1, 7) for good in range(6) for tile in choices.any_tile(good, count)
]
EVERY_TILE = sorted(
    dict.fromkeys([*_PICTURED, *(f"{count}{CRATE}" for count in range(1, 7)), MIXED]), key=value
)
_EVERY_FINCA = [*dict.fromkeys(name for good in GOODS for name in choices.any_finca(good)), CRATE]


def order_tile(talk: Dialogue, usual: Sequence[str], possible: Sequence[str]) -> str:
    others = [tile for tile in possible if tile not in usual]
    options = [_tile(talk, tile) for tile in usual] + _another(talk, others)
    if tile := talk.pick("ask.tile", options):
        return tile
    sizes = sorted({value(tile) for tile in others})
    size = talk.pick("ask.tile_value", [(talk.number(size), size) for size in sizes], skip=True)
    return talk.pick("ask.tile", [_tile(talk, tile) for tile in others if value(tile) == size])


def finca_tile(talk: Dialogue, placed: Sequence[str]) -> str:
    usual = [finca for finca in FINCAS if finca not in placed]
    others = [finca for finca in _EVERY_FINCA if finca not in (*usual, *placed)]
    options = [_finca(talk, finca) for finca in usual] + _another(talk, others)
    return talk.pick("ask.finca", options) or talk.pick(
        "ask.finca", [_finca(talk, finca) for finca in others]
    )


def _another(talk: Dialogue, others: list[str]) -> list[tuple[Choice, str]]:
    return [(talk.entry("other_tile"), "")] if others else []


def _tile(talk: Dialogue, name: str) -> tuple[Choice, str]:
    drawn = scene.tile(talk.words, name)
    return Choice("tile:" + name, drawn["label"], drawn["art"]), name


def _finca(talk: Dialogue, name: str) -> tuple[Choice, str]:
    drawn = scene.finca(talk.words, name)
    return Choice("finca:" + name, drawn["label"], drawn["art"]), name
