"""Which language a command or a page speaks."""

import argparse
import functools
import locale
import os

from companion.text.phrasebook import languages
from companion.text.words import Words


def add_language(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument("--language", choices=languages(), default="", help=f"(default: {default})")


def system_language() -> str:
    """The two letters of this computer's language, which need not be one of ours."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    name = named or locale.getlocale()[0] or ""
    # Windows gives names such as Russian_Russia.
    return locale.normalize(name.split("_")[0])[:2].lower()


def words_for(settings: dict[str, str], language: str = "") -> Words:
    """Words with the device's names for things. Without a known language, in the device's own."""
    named = [(key, text) for key, text in settings.items() if key.startswith(("good", "region_"))]
    return _words(language, settings.get("language", ""), tuple(named))


@functools.lru_cache(maxsize=16)
def _words(language: str, fallback: str, named: tuple[tuple[str, str], ...]) -> Words:
    known = next(code for code in (language, fallback, "en") if code in languages())
    return Words(dict(named, language=known), host=True)
