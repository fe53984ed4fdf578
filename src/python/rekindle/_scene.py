"""Loading, building and editing scenes."""

import os
from collections.abc import Iterable
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native, _options
from ._arrays import FileName, Floats
from ._camera import Camera
from ._errors import InputError, OptionError, warn
from ._materials import Diffuse, MaterialValue, VertexColors
from ._media import BOX_FACES, Medium, add_medium
from ._parts import Light, Material, Object


class Scene:
    """Objects, materials, lights and a sky. A new one is empty and dark; `load` reads one.

    Edit it between renders, and only what changed is built again. Several threads may render it at
    once, and an edit meanwhile raises an `Error`. An edit that is refused changes no image.
    """

    __slots__ = ("__weakref__", "_native", "_warned")

    def __init__(self) -> None:
        self._native = _native.empty_scene()
        self._warned: set[str] = set()

    @property
    def objects(self) -> list[Object]:
        """All of them, even those that are hidden."""
        return [Object(self, id) for id in self._native.objects()]

    @property
    def lights(self) -> list[Light]:
        """Those that have no shape."""
        return [Light(self, id) for id in self._native.lights()]

    @property
    def bounds(self) -> Floats | None:
        """The lowest and the highest corner of the box around what is visible, as two rows."""
        corners = self._native.bounds(None)
        return None if corners is None else np.array(corners)

    @property
    def warnings(self) -> list[str]:
        """All that was ignored or approximated in the file that it was loaded from."""
        return self._native.warnings()

    def camera(self, which: str | int | None = None) -> Camera:
        """The file's camera of that name or number from 0, or by default its first.

        "auto" gives one that frames everything, as a scene with no camera always does.
        """
        return Camera._from_native(self._native.camera(_options.request_for({"camera": which})))

    def add_material(self, material: MaterialValue) -> Material:
        """Adds a `Diffuse`, a `Pbr` or a `Glass`, for objects to share."""
        if not isinstance(material, MaterialValue):
            raise InputError(f"`material` is {material!r}, but must be a Diffuse, Pbr or Glass")
        return Material(self, material._add_to(self._native) + 1)

    def add_mesh(
        self,
        vertices: ArrayLike,
        faces: ArrayLike,
        material: Material | MaterialValue | None = None,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        emission: ArrayLike | None = None,
        smooth: bool = False,
        interior: Medium | None = None,
        name: str = "",
    ) -> Object:
        """Copies triangles from arrays of any real dtype and any strides.

        Args:
            vertices: Positions, of shape (n, 3).
            faces: Indices into them, of shape (m, 3). From the front they run anticlockwise.
            material: By default diffuse, and grey or else of the `colors`.
            normals: Of shape (n, 3). With none the faces are flat, unless `smooth` is set.
            uvs: Of shape (n, 2). (0, 0) is an image's top left corner.
            colors: Linear and from 0 to 1, of shape (n, 3), for a material with `VertexColors`.
            emission: The radiance of the front: a number, or (red, green, blue).
            smooth: Gives each vertex the mean normal of its faces.
            interior: What fills it. The mesh must be closed, and with no `material` it is unseen.
            name: For `Result.names`.
        """
        positions = _arrays.floats("vertices", vertices, None, 3)

        def attribute(argument: str, value: ArrayLike | None, width: int) -> NDArray[np.float32]:
            if value is None:
                return np.empty((0, width), np.float32)
            return _arrays.floats(argument, value, len(positions), width, dtype=np.float32)

        if smooth and normals is not None:
            raise InputError("give `normals` or `smooth`, not both")
        corners = _arrays.triangles("faces", faces, len(positions))
        shading = attribute("normals", normals, 3), attribute("uvs", uvs, 2)
        colours = attribute("colors", colors, 3)
        _arrays.require_within("colors", colours, 0, 1)
        radiance = None if emission is None else _arrays.colour("emission", emission)
        if material is None and colors is not None:
            material = Diffuse(VertexColors())
        index, medium = self._sides(material, interior)
        added = self._native.add_mesh(
            positions, corners, *shading, colours, bool(smooth), index, radiance, medium, str(name)
        )
        return Object(self, added)

    def add_sphere(
        self,
        center: ArrayLike = (0, 0, 0),
        radius: float = 1,
        material: Material | MaterialValue | None = None,
        *,
        emission: ArrayLike | None = None,
        interior: Medium | None = None,
        name: str = "",
    ) -> Object:
        """Adds an exact sphere. The other arguments are those of `add_mesh`."""
        place = _arrays.point("center", center), _arrays.positive("radius", radius)
        radiance = None if emission is None else _arrays.colour("emission", emission)
        index, medium = self._sides(material, interior)
        return Object(self, self._native.add_sphere(*place, index, radiance, medium, str(name)))

    def add_volume(self, medium: Medium, *, name: str = "") -> Object:
        """Adds an unseen box that is filled with the medium, where its `transform` puts it.

        Objects that are filled must not overlap: a ray that leaves one is in the fog, or in none.
        """
        if not isinstance(medium, Medium):
            raise InputError(f"`medium` is {medium!r}, but must be a Medium")
        return self.add_mesh(medium._box(), BOX_FACES, interior=medium, name=name)

    def set_fog(self, medium: Medium | None) -> None:
        """Fills all space outside the objects that have an `interior`, and puts the cameras in it.

        Unless it has a grid it has no end, so no light arrives from the sky or from a sun.
        """
        self._native.set_fog(add_medium(self._native, "medium", medium))

    def add(
        self, model: "Scene | FileName", transform: ArrayLike | None = None, **options: object
    ) -> Object:
        """Copies a file or another scene as one object, with its materials and textures.

        Its cameras, the fog around them, its sky and its lights that have no shape are left out.
        The options are those of `load`, so `transform` applies after `normalize=True`.
        """
        matrix = np.eye(4) if transform is None else _arrays.affine("transform", transform)
        if not isinstance(model, Scene):
            model = load(model, **options)
        elif options:
            raise OptionError(f"`{next(iter(options))}` needs a file, so give it to load")
        return Object(self, self._native.add_model(model._native, _arrays.columns_of(matrix)))

    def add_point_light(self, position: ArrayLike, intensity: ArrayLike = 1) -> Light:
        """Adds a light that shines from a point, alike in all directions."""
        values = _arrays.point("position", position), _arrays.colour("intensity", intensity)
        return Light(self, self._native.add_point_light(*values))

    def add_directional_light(self, direction: ArrayLike, irradiance: ArrayLike = 1) -> Light:
        """Adds a sun, whose light travels along `direction`."""
        values = _arrays.point("direction", direction), _arrays.colour("irradiance", irradiance)
        return Light(self, self._native.add_directional_light(*values))

    def remove(self, part: Object | Light) -> None:
        """Removes an object or a light. Its id is not used again."""
        if not isinstance(part, Object | Light) or part._scene is not self:
            raise InputError(f"`part` is {part!r}, which is no object or light of this scene")
        native = self._native
        (native.remove_object if isinstance(part, Object) else native.remove_light)(part.id)

    def set_sky(
        self, sky: ArrayLike | FileName | None, rotation: float = 0, strength: float = 1
    ) -> None:
        """Replaces what rays see if they meet nothing.

        Args:
            sky: A radiance, as a number or (red, green, blue). Or an image in latitude and
                longitude with +y up, as a file or an array. Or None, for no sky.
            rotation: Degrees about +y.
            strength: Multiplies its light.
        """
        degrees = _arrays.number("rotation", rotation)
        factor = _arrays.number("strength", strength, 0)
        if sky is None:
            self._native.remove_sky()
        elif _arrays.is_image("sky", sky):
            self._native.set_sky_map(_arrays.image("sky", sky, raw=False), [factor] * 3, degrees)
        else:
            self._native.set_plain_sky([value * factor for value in _arrays.colour("sky", sky)])

    def turn_sky(self, degrees: float) -> None:
        """Turns the sky further about its up axis, which is quicker than setting it again."""
        self._native.turn_sky(_arrays.number("degrees", degrees))

    def __repr__(self) -> str:
        return f"<rekindle.Scene with {len(self._native.objects())} objects>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Scene cannot be pickled; load or build it in the process that needs it")

    def _material_index(self, material: Material | MaterialValue | None) -> int:
        if not isinstance(material, Material):
            material = self.add_material(Diffuse() if material is None else material)
        if material._scene is not self:
            raise InputError("`material` belongs to another scene")
        return material._index

    def _sides(
        self, material: Material | MaterialValue | None, interior: Medium | None
    ) -> tuple[int, int | None]:
        """A shape's material, and the medium within it."""
        medium = add_medium(self._native, "interior", interior)
        if material is None and medium is not None:
            return self._native.add_boundary_material(), medium
        return self._material_index(material), medium

    def _warn_once(self, texts: Iterable[str]) -> None:
        new = [text for text in texts if text not in self._warned]
        self._warned.update(new)
        warn(new)


def load(scene: FileName, **options: object) -> Scene:
    """Reads a Mitsuba XML, pbrt, OBJ, PLY or glTF file, or else the bundled scene of that name.

    The options are those of `options()` that apply while a file is read, such as `defines`, `env`
    and `normalize`. What cannot be used gives an `InputError`, or else a `RenderWarning`.
    """
    request = _options.request_for(options)
    _options.refuse_rendering(request, options)
    return read_scene(scene, request)


def read_scene(name: FileName, request: _native.Request) -> Scene:
    path = _arrays.whole_path("scene", name)
    is_bare_name = isinstance(name, str) and not {".", "/"} & set(name)
    scene = Scene()
    scene._native = _native.load(
        os.fspath(name) if is_bare_name and not os.path.isfile(path) else path, request
    )
    scene._warn_once(scene.warnings)
    return scene
