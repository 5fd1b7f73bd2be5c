"""Code that a game needs only now and then is imported where it is used, and dropped again.

There is no list to keep: whatever `sys.modules` holds beyond the resident modules is an overlay.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_resident: list[str] = []


def in_place(data: bytes) -> bytes:
    """A file's content, to be kept. main.py puts the board's function here, which leaves it on flash."""
    return data


def stay(name: str) -> None:
    """Import a module for good, with all that it imports. The first call also keeps what came before."""
    before = dict(sys.modules) if _resident else {}
    __import__(name)
    # A copy, since beside the virtual device other threads import too.
    _resident.extend([each for each in list(sys.modules) if each not in before])


def release(in_use: "Sequence[object]" = ()) -> None:
    """Drop every overlay that these objects do not need. A computer has room, and keeps them all.

    A module that is dropped lives on for as long as anything refers to its functions or classes, but
    the next import makes a second copy, whose classes are not the first one's.
    """
    modules = sys.modules
    if len(modules) == len(_resident) or sys.implementation.name != "micropython":
        return
    idle = {name: modules[name] for name in modules if name not in _resident}
    # Views and not one list of all that they hold, for which a full heap may have no block.
    groups: "list[Any]" = [user.__dict__.values() for user in in_use] + [in_use]
    while groups and idle:
        for thing in groups.pop():
            name = _home(thing)
            while name in idle:
                groups.append(idle.pop(name).__dict__.values())
                name = name.rpartition(".")[0]
    for name in idle:
        del modules[name]
        package, _, module = name.rpartition(".")
        if package not in idle and getattr(modules.get(package), module, None) is idle[name]:
            delattr(modules[package], module)


def _home(thing: "Any") -> "Any":
    """The name of the module that defines a function, a class or an instance, or of a module itself."""
    if type(thing) is type(sys):
        return thing.__name__
    scope = getattr(thing, "__globals__", None)
    return scope["__name__"] if scope else getattr(thing, "__module__", "")
