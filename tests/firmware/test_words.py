"""Every string exists in every language, fits the screen and is in the font."""

import ast
import re
import string
from pathlib import Path

import pytest

import companion
from companion.menus import faceplate
from companion.screen import prompt, raster
from companion.text import phrasebook
from companion.text.phrasebook import Phrasebook, languages, read_all
from companion.text.words import ICONS

FIRMWARE = Path(companion.__file__).parent.parent
ROWS = {
    "ask": 1,
    "entry": 1,
    "name": 1,
    "region": 1,
    "option": 1,
    "about": 2,
    "do": 4,
    "warn": 4,
    "no": 4,
}
WIDEST_NAME = "Фиолетовый"
TERMS = (
    *("засух", "сборщик налогов", "мельниц", "лопаст", "фермер", "товар", "тележк", "запас"),
    *("заказ", "доставк", "усадьб", "регион", "жетон перемещения", "жетон бонуса"),
)


def on_device(language):
    keys = re.findall(r"^(\S+) = ", phrasebook.for_device(language).decode(), re.MULTILINE)
    assert len(keys) == len(set(keys))
    texts = read_all(language)
    return {key: texts[key] for key in keys}


def fields(text):
    return sorted({name for _, name, _, _ in string.Formatter().parse(text) if name})


def test_english_and_russian_are_there():
    assert {"en", "ru"} <= set(languages())


@pytest.mark.parametrize("language", languages())
def test_every_string_exists_with_the_same_blanks(language):
    english, other = read_all("en"), read_all(language)
    assert {k: fields(v) for k, v in other.items()} == {k: fields(v) for k, v in english.items()}
    assert on_device(language).keys() == on_device("en").keys()


@pytest.mark.parametrize("language", languages())
def test_every_string_fits_the_screen_and_is_in_the_font(language):
    for key, text in on_device(language).items():
        kind = key.split(".")[0]
        if kind == "bad":
            continue  # only terminals and the page show these
        assert all(raster.glyph(ord(char)) >= 0 for char in text), key
        filler = WIDEST_NAME if kind in ("do", "no") else 10
        rows = prompt.wrap(text.format(*[filler] * 4))
        assert len(rows) <= ROWS.get(kind, prompt.NOTICE_ROWS), key
        assert max(map(raster.width, rows)) < raster.WIDTH, key


@pytest.mark.parametrize("language", languages())
def test_the_device_finds_every_string_on_flash(language):
    book, texts = Phrasebook(language), on_device(language)
    assert len(texts) < 0.6 * len(phrasebook.index(b"")) / 2  # the hash table stays sparse
    assert {key: book[key] for key in [*texts, *texts]} == texts
    assert book.get("about.nothing_at_all", "") == ""


def test_every_key_that_the_firmware_names_exists():
    prefixes = {
        "Illegal": "no.",
        "Malformed": "bad.",
        "Unknown": "bad.",
        "Failed": "bad.",
        "say": "",
        "notify": "",
    }
    keys = {f"entry.{entry}" for _, _, table in faceplate.FACEPLATE for entry in table}
    keys |= {f"ask.{question}" for question, _, _ in faceplate.FACEPLATE}
    keys |= {f"name.{icon}" for icon in ICONS}
    for path in FIRMWARE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args:
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                first = node.args[0]
                for part in (
                    (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,)
                ):
                    if name in prefixes and isinstance(part, ast.Constant):
                        keys.add(prefixes[name] + part.value)
    assert len(keys) > 150
    assert keys - set(on_device("en")) == set()


def test_russian_uses_the_rules_sheets_terms():
    text = " ".join(on_device("ru").values()).lower()
    assert [term for term in TERMS if term not in text] == []
