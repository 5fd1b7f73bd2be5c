"""Code that a game seldom needs is imported where it is used, and dropped again to spare the heap."""

import sys

_SELDOM = (
    "companion.menus.setup",
    "companion.menus.blades",
    "companion.menus.settings",
    "companion.menus.catch_up",
    "companion.menus.winnings",
    "companion.menus.island",
    "companion.link.uploads",
    "finca.checks",
    "finca.report",
)


def release() -> None:
    """Whatever still uses a module keeps it alive. A computer has memory enough, and keeps them all."""
    if sys.implementation.name == "micropython":
        for name in _SELDOM:
            if sys.modules.pop(name, None):
                package, module = name.rsplit(".", 1)
                delattr(sys.modules[package], module)
