"""Lists what a checkout promises to programs, as JSON: names, parameters, flags, routes and verbs.

Run with a release's packages on PYTHONPATH, it writes that release's fixture:

    PYTHONPATH=OLD:OLD/firmware python tools/public_names.py > tests/fixtures/releases/COMMIT.json
"""

import argparse
import ast
import importlib
import inspect
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PACKAGES = ("finca", "companion", "host_tools")
_NOT_FOR_IMPORT = ("host_tools.__main__", "host_tools.install.agent")


def parameters(function: Any) -> list[str]:
    """Each as it is written, with `=` for any default and `:` before one that is keyword-only."""
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": ":"}
    return [
        marks.get(each.kind.name, "") + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
    ]


def attributes(owner: type) -> set[str]:
    """What a class and its bases define, with all that their methods assign to `self`."""
    found = set(dir(owner))
    for each in owner.__mro__:
        if each.__module__.split(".")[0] in PACKAGES:
            found |= set(getattr(each, "__annotations__", ()))
            for node in ast.walk(ast.parse(inspect.getsource(each))):
                stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
                if stored and ast.unparse(node).startswith("self."):
                    found.add(ast.unparse(node).split(".")[1])
    return {name for name in found if not name.startswith("_")}


def commands(parser: argparse.ArgumentParser, name: str = "finca") -> dict[str, list[str]]:
    """Each command's flags, with their choices, and its positional arguments as `<name>`."""
    found: dict[str, list[str]] = {name: []}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                found |= commands(inner, f"{name} {word}")
            continue
        for flag in action.option_strings or [f"<{action.dest}>"]:
            found[name] += [flag, *(f"{flag} {choice}" for choice in action.choices or ())]
    return found


def _sources() -> Iterator[tuple[str, str]]:
    for package in PACKAGES:
        folder = Path(inspect.getfile(importlib.import_module(package))).parent
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__"), path.read_text("utf-8")


def _defined(source: str) -> Iterator[str]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
            yield from [each.id for each in names if each.col_offset < _value_column(node)]
        elif isinstance(node, ast.ImportFrom):
            yield from [alias.name for alias in node.names if alias.asname == alias.name]


def _value_column(node: ast.Assign | ast.AnnAssign) -> int:
    last = node.target if isinstance(node, ast.AnnAssign) else node.targets[-1]
    return last.end_col_offset or 0


def _is_ours(thing: object) -> bool:
    return inspect.isfunction(thing) and thing.__module__.split(".")[0] in PACKAGES


def _names(module: str, source: str) -> Iterator[tuple[str, list[str] | None]]:
    loaded = importlib.import_module(module)
    for name in _defined(source):
        if name.startswith("_") or name in ("TYPE_CHECKING", "T") or name not in vars(loaded):
            continue
        thing = getattr(loaded, name)
        if not inspect.isclass(thing):
            yield name, parameters(thing) if _is_ours(thing) else None
        elif thing.__module__ == module:
            yield name, parameters(thing) if _is_ours(thing.__init__) else None
            foreign = [
                base for base in thing.__mro__ if base.__module__.split(".")[0] not in PACKAGES
            ]
            for each in sorted(attributes(thing) - {n for base in foreign for n in dir(base)}):
                member = getattr(thing, each, None)
                yield f"{name}.{each}", parameters(member) if _is_ours(member) else None


def listing() -> dict[str, Any]:
    sources = dict(_sources())
    host = "".join(text for name, text in sources.items() if name.startswith("host_tools.page"))
    requests = next(text for name, text in sources.items() if name.endswith(".requests"))
    asks = next(text for name, text in sources.items() if name.endswith(".asks"))
    return {
        "names": {
            module: dict(_names(module, source))
            for module, source in sources.items()
            if module not in _NOT_FOR_IMPORT
        },
        "commands": commands(importlib.import_module("host_tools.cli").parser()),
        "routes": [" ".join(each) for each in re.findall(r'web\.(get|post)\("([^"]+)"', host)],
        "messages": re.findall(r'"(\w+)": self\._\1,', asks),
        "verbs": {
            verb: [int(least), int(most)]
            for verb, least, most in re.findall(r'"(\w+)": \((\d+), (\d+)\)', requests)
        },
    }


if __name__ == "__main__":
    text = json.dumps(listing(), indent=1)
    sys.stdout.write(re.sub(r"\[[^\[\]]*\]", lambda rows: " ".join(rows[0].split()), text) + "\n")
