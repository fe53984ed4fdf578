"""Fog, smoke and clouds."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._arrays import Floats
from ._errors import InputError

#: Of a box whose corners count with z fastest.
BOX_FACES = [
    (a, b, c)
    for p, q, r, s in [
        (0, 1, 3, 2),
        (4, 6, 7, 5),
        (0, 4, 5, 1),
        (2, 3, 7, 6),
        (0, 2, 6, 4),
        (1, 5, 7, 3),
    ]
    for a, b, c in [(p, q, r), (p, r, s)]
]


@dataclass(frozen=True, eq=False)
class Medium:
    """What fills a shape, or the whole scene.

    Args:
        extinction: Collisions for each unit of length: a number, (red, green, blue), or a grid of
            shape (depth, height, width) or (depth, height, width, 3). Outside a grid it is zero.
        albedo: The share of collisions that scatter and do not absorb, given in the same ways.
        anisotropy: Between -1 and 1. Above zero light scatters forwards, as at 0.85 in a cloud.
        transform: Places the grids, which fill the cube from (0, 0, 0) to (1, 1, 1). They stay
            there even if the object that holds them moves.
    """

    extinction: ArrayLike = 1
    albedo: ArrayLike = 0.75
    anisotropy: float = 0
    transform: ArrayLike | None = None

    def _matrix(self) -> Floats:
        return np.eye(4) if self.transform is None else _arrays.affine("transform", self.transform)

    def _box(self) -> Floats:
        """The corners for `BOX_FACES`. A face in the plane of a floor would let rays past that
        floor, so they lie a little outside a grid, and a little inside an even medium."""
        margin = 1e-3 if _arrays.is_image("extinction", self.extinction) else -1e-4
        matrix = self._matrix()
        corners = np.array(list(product((-margin, 1 + margin), repeat=3)))
        if np.linalg.det(matrix) < 0:
            corners = corners[::-1]
        return np.asarray(corners @ matrix[:3, :3].T + matrix[:3, 3])


def _colour_and_grid(
    name: str, value: ArrayLike, high: float
) -> tuple[list[float], NDArray[np.float32] | None]:
    if not _arrays.is_image(name, value):
        return _arrays.colour(name, value, high), None
    shape = (None, None, None, 3) if np.ndim(value) > 3 else (None, None, None)
    grid = _arrays.floats(name, value, *shape, dtype=np.float32)
    _arrays.require_within(name, grid, 0, high)
    return [1, 1, 1], grid if grid.ndim == 4 else grid[..., None]


def add_medium(scene: _native.Scene, name: str, medium: Medium | None) -> int | None:
    """`name` is that of the argument."""
    if medium is None:
        return None
    if not isinstance(medium, Medium):
        raise InputError(f"`{name}` is {medium!r}, but must be a Medium")
    return scene.add_medium(
        *_colour_and_grid("extinction", medium.extinction, np.inf),
        *_colour_and_grid("albedo", medium.albedo, 1),
        _arrays.number("anisotropy", medium.anisotropy, -0.999, 0.999),
        _arrays.columns_of(medium._matrix()),
    )
