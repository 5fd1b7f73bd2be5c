"""Writes the case's STL files and their pictures into docs/."""

import argparse
from pathlib import Path

import trimesh
from manifold3d import Manifold

from ..guide import measures
from . import parts, render, shell
from .solids import union

DOCS = Path(__file__).parents[2] / "docs"
BUILDS = {"buttons": False, "keys": True}
_PLASTIC, _BOARD, _METAL, _CAP = (236, 226, 200), (40, 150, 90), (90, 90, 100), (235, 120, 50)


def printable(keys: bool) -> dict[str, Manifold]:
    """Each piece as it lies on the printer's bed: the top face down, and the caps in rows."""
    caps = [
        _on_bed(cap).translate((16 * (index % 4), -16 * (index // 4), 0))
        for index, cap in enumerate(shell.caps(keys))
    ]
    top = shell.top(keys).rotate((0, 180, 0))
    return {"base": _on_bed(shell.base(keys)), "top": _on_bed(top), "caps": _on_bed(union(caps))}


def _on_bed(solid: Manifold) -> Manifold:
    x, y, z = solid.bounding_box()[:3]
    return solid.translate((-x, -y, -z))


def _opened(keys: bool) -> list[tuple[Manifold, render.Colour]]:
    inside = [
        (shell.base(keys), _PLASTIC),
        (parts.pico(), _BOARD),
        (parts.ring(measures.LARGE_RING if keys else measures.SMALL_RING), _BOARD),
        (parts.screen(parts.SCREENS["1.3" if keys else "0.96"]), (60, 90, 200)),
        (union(parts.switch(at) for at, _ in shell.switches(keys)), _METAL),
    ]
    closed = [*inside, (shell.top(keys), _PLASTIC), (union(shell.caps(keys)), _CAP)]
    return inside + [(solid.translate((205, 50, 0)), colour) for solid, colour in closed]


def main() -> None:
    argparse.ArgumentParser("python -m tools.case", description=__doc__).parse_args()
    (DOCS / "case").mkdir(exist_ok=True)
    for build, keys in BUILDS.items():
        for name, solid in printable(keys).items():
            mesh = solid.simplify(0.005).to_mesh()
            shape = trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts)
            shape.export(DOCS / "case" / f"{build}-{name}.stl")
        picture = render.picture(_opened(keys), 1400)
        picture.quantize(128).save(DOCS / "pictures" / f"case-{build}.png", optimize=True)


if __name__ == "__main__":
    main()
