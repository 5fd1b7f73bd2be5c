"""The faceplate and, below it, the key to the fixed menus. The sheet fits both A4 and Letter."""

import itertools

from companion.input.keys import BUTTONS
from companion.menus import faceplate
from companion.ring import colours, scenes
from companion.text.words import Words
from finca.pieces import COLOURS, SLOTS

from . import measures
from .sheet import GREY, INK, Point, Sheet, around, colour

_WIDTH, _HEIGHT = 190, 258
_MARGIN = 2.0
_CENTRE = (_MARGIN + measures.RING_CENTRE[0], _MARGIN + measures.RING_CENTRE[1])
_LABELS = 54.5
_BUTTON_HINTS = {"prev": "hold", "next": "hold", "ok": "pick", "back": "leave"}
_KEY_TOP, _KEY_ROW, _KEY_COLUMNS = 160, 4.0, 4

_Row = tuple[str, int, str]  # slot or "", hue, words
_Block = list[_Row]


def draw(words: Words) -> str:
    sheet = Sheet(words.say("title"), _WIDTH, _HEIGHT)
    sheet.box((_MARGIN, _MARGIN), *measures.PLATE, rx=measures.CORNER)
    sheet.text((8, 11), words.say("title"), 8, font_weight="bold")
    _ring(sheet, words)
    for slot in range(1, SLOTS + 1):
        _slot(sheet, words, slot)
    _buttons(sheet, words)
    _key(sheet, words)
    sheet.text((4, _HEIGHT - 10), words.say("print.ring"), 2.8, room=_WIDTH - 8)
    sheet.scale_bar((4, _HEIGHT - 3), words)
    return str(sheet)


def _ring(sheet: Sheet, words: Words) -> None:
    for radius in measures.SMALL_RING:
        sheet.circle(_CENTRE, radius, stroke=GREY)
    for radius in measures.LARGE_RING:
        sheet.circle(_CENTRE, radius, stroke=GREY, stroke_dasharray="1 1")
    for edge in range(SLOTS):
        # The mill's two dividing lines lie at 12|1 and 6|7.
        inner, outer, width = (measures.LARGE_RING[1], 52, 0.25) if edge % 6 else (11, 60, 1.2)
        ends = [around(_CENTRE, radius, edge) for radius in (inner, outer)]
        sheet.line(ends, stroke_width=width)
    for (wide, high), dashes in ((measures.SMALL_SCREEN, "none"), (measures.LARGE_SCREEN, "1 1")):
        corner = (_CENTRE[0] - wide / 2, _CENTRE[1] - high / 2)
        sheet.box(corner, wide, high, stroke=GREY, stroke_dasharray=dashes)
    sheet.text(_CENTRE, words.say("print.screen"), 2.8, "middle", fill=GREY)


def _slot(sheet: Sheet, words: Words, slot: int) -> None:
    middle = slot - 0.5
    sheet.text(
        around(_CENTRE, measures.KEY_RADIUS, middle), str(slot), 5.5, "middle", font_weight="bold"
    )
    sheet.circle(around(_CENTRE, measures.KEY_RADIUS, middle), measures.KEY_HOLE / 2, stroke=GREY)
    entries = faceplate.MORE[slot - 1 : slot]
    players = [player for player in COLOURS if scenes.home_slot(player) == slot]
    x, y = around(_CENTRE, _LABELS, middle)
    side, anchor = (1, "start") if x > _CENTRE[0] else (-1, "end")
    room = _WIDTH / 2 - 4 - abs(x - _CENTRE[0])
    # Rows grow away from the ring: upwards at the top and downwards at the bottom.
    rows = len(entries) + len(players)
    y += (y - _CENTRE[1]) / _LABELS * 2.4 * rows - 2.4 * (rows - 1)
    for entry in entries:
        sheet.text((x, y), words.say("entry." + entry), 3.8, anchor, room)
        y += 4.8
    for player in players:
        sheet.circle((x + 1.8 * side, y), 1.8, fill=colour(colours.HUES[player]))
        sheet.text((x + 4.8 * side, y), words.name(player), 3.2, anchor, room - 4.8, fill=GREY)


def _buttons(sheet: Sheet, words: Words) -> None:
    for button, (right, down) in zip(BUTTONS, measures.BUTTON_PLACES, strict=True):
        x, y = _CENTRE[0] + right, _CENTRE[1] + down
        sheet.circle((x, y), measures.BUTTON_HOLE / 2, stroke=GREY)
        sheet.line([(x - 1, y), (x + 1, y)], stroke=GREY)
        sheet.line([(x, y - 1), (x, y + 1)], stroke=GREY)
        sheet.text((x, y + 10), words.name(button), 4.4, "middle", 34, font_weight="bold")
        hint = words.say("print." + _BUTTON_HINTS[button])
        sheet.text((x, y + 15), hint, 2.8, "middle", 34, fill=GREY)


def _key(sheet: Sheet, words: Words) -> None:
    sheet.text((4, _KEY_TOP - 1), words.say("print.places"), 2.8, room=_WIDTH - 8)
    sheet.text((4, _KEY_TOP + 3), words.say("print.key"), 2.8, room=_WIDTH - 8)
    blocks = [
        [("", hue, words.say("ask." + question))]
        + [(str(slot), hue, _entry(words, question, name)) for slot, name in enumerate(table, 1)]
        for question, hue, table in faceplate.FACEPLATE
    ]
    blades = [blade for blade in colours.HUES if blade not in COLOURS]
    blocks.append(
        [("", -1, words.say("print.blades"))]
        + [("", colours.HUES[blade], words.name(blade)) for blade in blades]
    )
    columns = _columns(blocks)
    step = min(_KEY_ROW, (_HEIGHT - 21 - _KEY_TOP) / max(map(_height, columns)))
    for index, column in enumerate(columns):
        x, y = 4 + index * (_WIDTH - 6) / _KEY_COLUMNS, _KEY_TOP + 9.0
        for block in column:
            for place, row in enumerate(block):
                _key_row(sheet, (x, y + place * step), row, heading=not place)
            y += _height([block]) * step


def _entry(words: Words, question: str, name: str) -> str:
    """Modules are switches, which the screen names as things and not as entries."""
    if question == "modules" and name != "done":
        text = words.name(name)
        return text[0].upper() + text[1:]
    return words.say("entry." + name)


def _key_row(sheet: Sheet, at: Point, row: _Row, heading: bool) -> None:
    (x, y), (slot, hue, text) = at, row
    if slot:
        sheet.text((x + 3.8, y), slot, 3, "end", fill=GREY)
    elif hue >= 0:
        sheet.box((x, y - 1.4), 4.2, 2.8, rx=1.4, fill=colour(hue), stroke=INK)
    indent = 5.5 if hue >= 0 else 0
    sheet.text((x + indent, y), text, 3, room=39, font_weight="bold" if heading else "normal")


def _height(column: list[_Block]) -> float:
    return sum(len(block) + 0.4 for block in column)


def _columns(blocks: list[_Block]) -> list[list[_Block]]:
    """In order, and cut so that the tallest column is as short as can be."""
    splits = (
        [blocks[start:end] for start, end in itertools.pairwise((0, *cuts, len(blocks)))]
        for cuts in itertools.combinations(range(1, len(blocks)), _KEY_COLUMNS - 1)
    )
    return min(splits, key=lambda columns: max(map(_height, columns)))
