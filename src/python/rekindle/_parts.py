"""Handles for what is in a scene. Setting a property edits the scene."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._arrays import Floats
from ._errors import InputError
from ._materials import MaterialValue

if TYPE_CHECKING:
    from ._scene import Scene


@dataclass(unsafe_hash=True, slots=True)
class _Part:
    _scene: "Scene"
    _id: int

    @property
    def id(self) -> int:
        """Counts from 1. The layers "object" and "material" hold these numbers."""
        return self._id

    def __repr__(self) -> str:
        return f"<rekindle.{type(self).__name__} {self._id}>"


class Light(_Part):
    """A light that has no shape."""

    __slots__ = ()


class Material(_Part):
    """A material of a scene, which any number of its objects may use."""

    __slots__ = ()

    @property
    def _index(self) -> int:
        return self._id - 1

    @property
    def name(self) -> str:
        """As its file names it, or empty."""
        return self._scene._native.material_name(self._index)

    @property
    def color(self) -> ArrayLike:
        """The main colour, as linear (red, green, blue). It multiplies the texture, if any."""
        return tuple(self._scene._native.colour(self._index))

    @color.setter
    def color(self, value: ArrayLike) -> None:
        self._scene._native.set_colour(self._index, _arrays.colour("color", value, 1))

    @property
    def roughness(self) -> float | None:
        """From 0, a mirror, to 1. A diffuse material has none; given one, it gets a clear coat."""
        return self._scene._native.roughness(self._index)

    @roughness.setter
    def roughness(self, value: float) -> None:
        roughness = _arrays.number("roughness", value, 0, 1)
        if not self._scene._native.set_roughness(self._index, roughness):
            raise InputError("`roughness`: this kind of material cannot be rough")


class Object(_Part):
    """A mesh, a sphere, or a whole model that was added to a scene."""

    __slots__ = ()

    @property
    def name(self) -> str:
        """As its file or the call that added it names it, or empty."""
        return self._scene._native.object_name(self._id)

    @property
    def transform(self) -> Floats:
        """The 4 x 4 matrix that places it. Assign a whole new one, which replaces the last."""
        return _arrays.matrix_of(self._scene._native.transform(self._id))

    @transform.setter
    def transform(self, value: ArrayLike) -> None:
        matrix = _arrays.affine("transform", value)
        self._scene._native.set_transform(self._id, _arrays.columns_of(matrix))

    @property
    def visible(self) -> bool:
        """A hidden object also casts no shadow and gives no light."""
        return self._scene._native.visible(self._id)

    @visible.setter
    def visible(self, value: bool) -> None:
        self._scene._native.set_visible(self._id, bool(value))

    @property
    def bounds(self) -> Floats | None:
        """The lowest and the highest corner of its box, as two rows. None if it is empty."""
        corners = self._scene._native.bounds(self._id)
        return None if corners is None else np.array(corners)

    @property
    def materials(self) -> list[Material]:
        """Those that its shapes use, each once."""
        return [Material(self._scene, i + 1) for i in self._scene._native.materials_of(self._id)]

    @property
    def material(self) -> Material:
        """The first of `materials`. Assigning one replaces them all."""
        return self.materials[0]

    @material.setter
    def material(self, value: Material | MaterialValue) -> None:
        self._scene._native.assign_material(self._id, self._scene._material_index(value))

    @property
    def emission(self) -> ArrayLike | None:
        """The radiance of its front, as (red, green, blue), or None."""
        radiance = self._scene._native.emission(self._id)
        return None if radiance is None else tuple(radiance)

    @emission.setter
    def emission(self, value: ArrayLike | None) -> None:
        radiance = None if value is None else _arrays.colour("emission", value)
        self._scene._native.set_emission(self._id, radiance)
