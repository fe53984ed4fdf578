"""Materials as values, which `Scene.add_material` puts into a scene."""

from dataclasses import KW_ONLY, dataclass

from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import FileName
from ._errors import InputError


@dataclass(frozen=True)
class VertexColors:
    """In place of a colour: the `colors` that were given to `Scene.add_mesh`."""


Texture = ArrayLike | FileName | VertexColors
"""A number from 0 to 1, linear (red, green, blue), an image file, or an image as an array.

An array's shape is (height, width) or (height, width, channels), and its alpha is not used. Floats
are linear, and uint8 is sRGB where it is a colour. The uv (0, 0) is the top left corner.
"""


def _input(scene: _native.Scene, name: str, value: Texture, *, raw: bool) -> "_native.Input":
    """`raw` is for a value that is no colour."""
    white = [1.0, 1.0, 1.0]
    if isinstance(value, VertexColors):
        return white, scene.add_vertex_colours()
    if _arrays.is_image(name, value):
        return white, scene.add_texture(_arrays.image(name, value, raw=raw))
    return _arrays.colour(name, _arrays.number(name, value) if raw else value, 1), None


@dataclass(frozen=True, eq=False)
class Diffuse:
    """A matte surface, alike on both sides. `color` may be an image or `VertexColors()`."""

    color: Texture = 0.5

    def _add_to(self, scene: _native.Scene) -> int:
        colour = _input(scene, "color", self.color, raw=False)
        return scene.add_two_sided(scene.add_diffuse(colour))


@dataclass(frozen=True, eq=False)
class Pbr:
    """glTF's material with its extensions, which is close to Blender's Principled BSDF.

    Each `Texture` may be an image. It is alike on both sides unless it has `transmission` and is
    not `thin`: then it bounds a solid, whose corners must run anticlockwise as seen from outside.
    """

    base_color: Texture = 0.5
    metallic: Texture = 0.0
    roughness: Texture = 0.5
    _: KW_ONLY
    ior: float = 1.5
    specular: Texture = 1.0
    specular_color: Texture = 1.0
    transmission: Texture = 0.0
    thin: bool = False
    """A pane, which bends no light. Up to a roughness of 0.1, all light shines through."""
    attenuation_color: ArrayLike = 1.0
    """What is left of white light after `attenuation_distance` within a solid."""
    attenuation_distance: float = 1.0
    diffuse_transmission: Texture = 0.0
    clearcoat: Texture = 0.0
    clearcoat_roughness: Texture = 0.0
    sheen: Texture = 0.0
    """The colour of the fibres."""
    sheen_roughness: Texture = 0.5
    anisotropy: float = 0.0
    anisotropy_rotation: float = 0.0
    """In degrees, from the way in which u grows."""
    iridescence: Texture = 0.0
    iridescence_thickness: float = 400.0
    """In nanometres."""
    opacity: Texture | None = None
    normal_map: ArrayLike | FileName | None = None
    """As in glTF, green leans towards the top of the image."""

    def _add_to(self, scene: _native.Scene) -> int:
        def read(name: str) -> "_native.Input":
            return _input(scene, name, getattr(self, name), raw=name not in _PBR_COLOURS)

        numbers = {name: _arrays.positive(name, getattr(self, name)) for name in _PBR_SIZES}
        numbers["anisotropy"] = _arrays.number("anisotropy", self.anisotropy, 0, 1)
        numbers["anisotropy_rotation"] = _arrays.number(
            "anisotropy_rotation", self.anisotropy_rotation
        )
        numbers["thin"] = float(bool(self.thin))
        if self.normal_map is not None and not _arrays.is_image("normal_map", self.normal_map):
            raise InputError("`normal_map` must be an image")
        normals = None if self.normal_map is None else read("normal_map")
        opacity = None if self.opacity is None else read("opacity")
        inputs = {name: read(name) for name in _PBR_COLOURS + _PBR_SHARES}
        left = _arrays.colour("attenuation_color", self.attenuation_color, 1)
        material = scene.add_pbr(inputs | {"attenuation_color": (left, None)}, numbers)
        if normals is not None:
            material = scene.add_normal_map(material, normals)
        return material if opacity is None else scene.add_mask(material, opacity)


_PBR_COLOURS = ("base_color", "specular_color", "sheen")
_PBR_SIZES = ("ior", "attenuation_distance", "iridescence_thickness")
_PBR_SHARES = (
    "metallic",
    "roughness",
    "specular",
    "transmission",
    "diffuse_transmission",
    "clearcoat",
    "clearcoat_roughness",
    "sheen_roughness",
    "iridescence",
)


@dataclass(frozen=True, eq=False)
class Glass:
    """The surface of a clear solid, whose corners run anticlockwise as seen from outside."""

    color: Texture = 1.0
    roughness: float = 0.0
    ior: float = 1.5

    def _add_to(self, scene: _native.Scene) -> int:
        ior = _arrays.positive("ior", self.ior)
        roughness = _arrays.number("roughness", self.roughness, 0, 1)
        return scene.add_glass(_input(scene, "color", self.color, raw=False), ior, roughness)


MaterialValue = Diffuse | Pbr | Glass
