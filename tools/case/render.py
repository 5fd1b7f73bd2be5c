"""A shaded picture of solids, seen from the player's side and above."""

import math
from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold
from PIL import Image

Colour = tuple[int, int, int]
_LIGHT = np.array([-0.35, 0.45, 0.82])


def picture(solids: Sequence[tuple[Manifold, Colour]], width: int, tilt: float = 42) -> Image.Image:
    meshes = [(solid.rotate((0, 0, -14)).rotate((-tilt, 0, 0)).to_mesh(), c) for solid, c in solids]
    corners = [np.asarray(mesh.vert_properties)[:, :3][mesh.tri_verts] for mesh, _ in meshes]
    low, high = (pick(np.concatenate(corners), axis=(0, 1)) for pick in (np.min, np.max))
    # Drawn at twice the size, and then shrunk, for smooth edges.
    scale = (2 * width - 40) / (high[0] - low[0])
    size = (math.ceil((high[1] - low[1]) * scale / 2) * 2 + 40, 2 * width)
    pixels, depth = np.full((*size, 3), 255, np.uint8), np.full(size, -np.inf)
    for triangles, (_, colour) in zip(corners, meshes, strict=True):
        for triangle in (triangles - low) * scale + 20:
            _fill(pixels, depth, triangle, colour)
    return Image.fromarray(pixels[::-1]).reduce(2)


def _fill(pixels: np.ndarray, depth: np.ndarray, triangle: np.ndarray, colour: Colour) -> None:
    a, b, c = triangle
    normal = np.cross(b - a, c - a)
    if normal[2] <= 1e-6:
        return
    left, bottom, _ = triangle.min(axis=0).astype(int)
    right, top, _ = triangle.max(axis=0).astype(int) + 1
    y, x = np.ogrid[bottom:top, left:right]
    z = a[2] - (normal[0] * (x - a[0]) + normal[1] * (y - a[1])) / normal[2]
    shown = z > depth[bottom:top, left:right]
    for p, q in ((a, b), (b, c), (c, a)):
        shown &= (q[0] - p[0]) * (y - p[1]) >= (q[1] - p[1]) * (x - p[0])
    light = 0.35 + 0.65 * max(0, float(normal @ _LIGHT / np.linalg.norm(normal)))
    depth[bottom:top, left:right][shown] = z[shown]
    pixels[bottom:top, left:right][shown] = np.array(colour) * light
