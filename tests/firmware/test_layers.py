"""Imports run one way."""

import ast
import graphlib
from pathlib import Path

import pytest

import companion.moved
import finca.moved
import host_tools.moved

ROOT = Path(__file__).parent.parent.parent
OURS = {"finca", "companion", "board", "host_tools", "tools"}
HARDWARE = {"machine", "neopixel", "rp2"}
FOR_TYPES = {"typing", "collections"}
FOR_OLD_NAMES = ("aliases", "moved", "retired")
# Each may import only those after it.
COMPANION = (
    *("supervisor", "link", "app", "animator", "screen", "menus", "ring", "input"),
    *("session", "storage", "text", "overlays", "hardware", "ticks"),
)


def sources(folder):
    paths = (ROOT / folder).rglob("*.py")
    return [path for path in paths if path.stem not in FOR_OLD_NAMES]


def module_of(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    return name.removeprefix("firmware.")


def graph(folder):
    """Each module's imports within the folder: at its top, in functions and for types alike."""
    paths = {module_of(path).removesuffix(".__init__"): path for path in sources(folder)}
    edges = {}
    for module, path in paths.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                above = module_of(path).split(".")[: -node.level] if node.level else []
                base = ".".join(above + [node.module] * bool(node.module))
                full = [f"{base}.{alias.name}" for alias in node.names]
                named |= {name if name in paths else base for name in full}
        edges[module] = named & paths.keys() - {module}
    return edges


def imported(folder):
    names = set()
    for path in sources(folder):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module.split(".")[0])
    return names


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("firmware/companion", {"finca"}),
        ("firmware/board", HARDWARE),
        # The installer's agent is sent to the Pico and runs there.
        ("host_tools", {"finca", "companion", "machine"}),
    ],
)
def test_a_layer_imports_only_those_below_it(folder, allowed):
    forbidden = (OURS | HARDWARE) - allowed
    assert imported(folder) & forbidden == set()


def test_the_rules_have_no_io_and_no_clock():
    assert imported("firmware/finca") - FOR_TYPES <= {"array", "binascii", "json", "sys"}


@pytest.mark.parametrize("folder", ["firmware", "host_tools", "tools"])
def test_no_import_goes_in_a_circle(folder):
    edges = graph(folder)
    assert set(graphlib.TopologicalSorter(edges).static_order()) == edges.keys()


def test_the_companions_imports_run_down_its_layers():
    def layer(module):
        return COMPANION.index(module.split(".")[1]) if "." in module else len(COMPANION)

    edges = graph("firmware/companion")
    assert [(a, b) for a in edges for b in edges[a] if layer(b) < layer(a)] == []


def test_the_pages_model_knows_no_server():
    edges = graph("host_tools/page")
    assert [(a, b) for a in edges for b in edges[a] if ".model" in a and ".web" in b] == []
    assert "aiohttp" not in imported("host_tools/page/model")


@pytest.mark.parametrize("folder", ["firmware", "host_tools", "tools"])
def test_the_source_uses_no_old_path(folder):
    old = {*finca.moved.MOVED, *companion.moved.MOVED, *host_tools.moved.MOVED}
    for path in sources(folder):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                above = module_of(path).split(".")[: -node.level] if node.level else []
                base = ".".join(above + [node.module] * bool(node.module))
                used = {base} | {base + mark + each.name for each in node.names for mark in ".:"}
                assert used & old == set(), path
