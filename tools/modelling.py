"""Small meshes from formulas. Up is +y, and a face's corners run anticlockwise from outside."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


@dataclass
class Model:
    """Quadrilaterals, as an array of shape (faces, 4, 3). A repeated corner makes a triangle."""

    quads: Array

    def moved(self, x: float, y: float, z: float) -> "Model":
        return Model(self.quads + np.array([x, y, z]))

    def turned(self, axis: str, degrees: float) -> "Model":
        """A right-handed rotation about the axis "x", "y" or "z"."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        about_x = np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
        return Model(self.quads @ np.roll(about_x, "xyz".index(axis), axis=(0, 1)))

    def write_obj(self, path: Path) -> None:
        """Joins corners that coincide, so that a renderer can compute smooth normals."""
        numbers: dict[str, int] = {}
        faces = []
        for quad in self.quads.round(4) + 0.0:  # the sum turns -0 into 0
            corners = dict.fromkeys(f"v {x:g} {y:g} {z:g}" for x, y, z in quad)
            if len(corners) >= 3:
                indices = [numbers.setdefault(corner, len(numbers) + 1) for corner in corners]
                faces.append("f " + " ".join(map(str, indices)))
        path.write_text("\n".join(["# Made by tools/scene_meshes.py", *numbers, *faces, ""]))


def union(models: Iterable[Model]) -> Model:
    return Model(np.concatenate([model.quads for model in models]))


def sheet(points: Array) -> Model:
    """The faces between a grid of points. From the front, rows run right and are stacked up."""
    corners = [points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]]
    return Model(np.stack(corners, axis=2).reshape(-1, 4, 3))


def full_turn(steps: int) -> Array:
    return np.linspace(0, math.tau, steps + 1)


def rings(radius: Array, height: Array, angle: Array) -> Model:
    """A sheet in cylindrical coordinates, which are broadcast to one grid."""
    x, y, z = np.broadcast_arrays(radius * np.sin(angle), height, radius * np.cos(angle))
    return sheet(np.dstack([x, y, z]))


def lathe(profile: ArrayLike, steps: int) -> Model:
    """Turns a profile of (radius, height) pairs, listed from the bottom, about y."""
    points = np.asarray(profile, dtype=np.float64)
    return rings(points[:, :1], points[:, 1:], full_turn(steps))


def smoothed(polyline: ArrayLike, rounds: int) -> Array:
    """Cuts the corners of a polyline (Chaikin 1974), keeping its ends."""
    points = np.asarray(polyline, dtype=np.float64)
    for _ in range(rounds):
        start, step = points[:-1], np.diff(points, axis=0)
        cuts = np.hstack([start + step / 4, start + step * 3 / 4]).reshape(-1, points.shape[1])
        points = np.vstack([points[:1], cuts[1:-1], points[-1:]])
    return points


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def tube(path: ArrayLike, radius: float, sides: int, across: Sequence[float]) -> Model:
    """A tube along a path, which may be closed. The path must never run along `across`."""
    points = np.asarray(path, dtype=np.float64)
    tangent = np.gradient(points, axis=0)
    if np.allclose(points[0], points[-1]):
        tangent[0] = tangent[-1] = points[1] - points[-2]
    first = unit(np.cross(tangent, across))
    second = np.cross(unit(tangent), first)
    angle = full_turn(sides)[:, None]
    offset = first[:, None] * np.cos(angle) + second[:, None] * np.sin(angle)
    return sheet(points[:, None] + radius * offset)


def box(width: float, height: float, depth: float, bevel: float = 0, steps: int = 1) -> Model:
    """A box that stands on the origin. Its edges are arcs of radius `bevel`, in `steps` faces."""
    quarter = np.linspace(0, math.pi / 2, steps + 1)
    latitude = np.concatenate([quarter - math.pi / 2, quarter])[:, None]
    longitude = np.concatenate([quarter + i * math.pi / 2 for i in range(4)] + [quarter[:1]])

    # The eighths of a sphere, pulled apart to the corners.
    def apart(size: float, signs: Sequence[int]) -> Array:
        return np.repeat(np.array(signs) * (size / 2 - bevel), steps + 1)

    ring = bevel * np.cos(latitude)
    x = ring * np.sin(longitude) + np.resize(apart(width, [1, 1, -1, -1]), len(longitude))
    z = ring * np.cos(longitude) + np.resize(apart(depth, [1, -1, -1, 1]), len(longitude))
    y = bevel * np.sin(latitude) + apart(height, [-1, 1])[:, None] + height / 2
    points = np.dstack(np.broadcast_arrays(x, y, z))
    ends = np.array([points[0, : -1 : steps + 1][::-1], points[-1, : -1 : steps + 1]])
    return union([sheet(points), Model(ends)])
