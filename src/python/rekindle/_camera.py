"""Cameras, in the conventions of OpenCV and OpenGL."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Floats
from ._errors import InputError

Size = tuple[int, int]

# The library's camera has x to the left, y up and z forward. These flip its axes to the others'.
_OPENCV_AXES = np.diag([-1.0, -1.0, 1.0, 1.0])
_OPENGL_AXES = np.diag([-1.0, 1.0, -1.0, 1.0])


class _Fields(NamedTuple):
    """The library's `CameraDescription`."""

    to_world: list[list[float]]
    orthographic: bool = False
    fov_degrees: float = 40
    fov_axis: int = 0
    shift: tuple[float, float] = (0, 0)
    aperture_radius: float = 0
    focus_distance: float = 1
    near_clip: float = 0
    far_clip: float = math.inf


def _checked_size(size: ArrayLike) -> Size:
    width, height = _arrays.floats("size", size, 2)
    if min(width, height) < 1 or width % 1 or height % 1:
        raise InputError(f"`size` is {size!r}, but must be a width and a height in pixels")
    return int(width), int(height)


def _checked_fov(fov: float) -> float:
    if not 0 < _arrays.number("fov", fov) < 180:
        raise InputError(f"`fov` is {fov}, but must be between 0 and 180 degrees")
    return float(fov)


def _rigid(name: str, matrix: ArrayLike) -> Floats:
    checked = _arrays.affine(name, matrix)
    turn = checked[:3, :3]
    if np.abs(turn.T @ turn - np.eye(3)).max() > 0.02 or np.linalg.det(turn) < 0:
        raise InputError(f"`{name}` must turn and move, and neither scale nor mirror")
    return checked


@dataclass(frozen=True, repr=False)
class Camera:
    """A view. Make one with `look_at`, `from_opencv`, `from_opengl` or `Scene.camera`.

    The options `aperture` and `focus` of `render` give it a lens.
    """

    _fields: _Fields
    size: Size | None = None
    """The width and height of its images, unless `render` is given another `size`."""

    @classmethod
    def look_at(
        cls,
        eye: ArrayLike,
        target: ArrayLike,
        up: ArrayLike = (0, 1, 0),
        fov: float = 40,
        size: ArrayLike | None = None,
    ) -> Self:
        """A pinhole at `eye`, which sees `fov` degrees across the image's width."""
        points = _arrays.point("eye", eye), _arrays.point("target", target), _arrays.point("up", up)
        camera = cls._from_native(_native.look_at(*points, _checked_fov(fov)))
        return camera if size is None else camera.with_size(size)

    @classmethod
    def from_opencv(cls, K: ArrayLike, world_to_camera: ArrayLike, size: ArrayLike) -> Self:  # noqa: N803
        """From a 3 x 3 matrix of intrinsics, a 4 x 4 or 3 x 4 pose, and (width, height).

        In the camera's space x is right, y is down and z is forward. As in OpenCV, the centre of
        the top left pixel is (0, 0). COLMAP and nerfstudio call that (0.5, 0.5), so take 0.5 from
        their cx and cy.
        """
        width, height = _checked_size(size)
        (fx, skew, cx), (zero, fy, cy), last = _arrays.floats("K", K, 3, 3).tolist()
        if min(fx, fy) <= 0 or skew != 0 or zero != 0 or last != [0, 0, 1]:
            raise InputError("`K` must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with fx, fy > 0")
        to_world = np.linalg.inv(_rigid("world_to_camera", world_to_camera)) @ _OPENCV_AXES
        to_world[:3, 1] *= fx / fy
        fields = _Fields(
            _arrays.columns_of(to_world),
            fov_degrees=math.degrees(2 * math.atan(width / (2 * fx))),
            shift=(0.5 - (cx + 0.5) / width, 0.5 - (cy + 0.5) / height),
        )
        return cls(fields, (width, height))

    @classmethod
    def from_opengl(
        cls, camera_to_world: ArrayLike, fov: float = 40, size: ArrayLike | None = None
    ) -> Self:
        """From a pose as Blender and NeRF's transforms.json give it: y is up, and z is back.

        `fov` is in degrees, across the image's width.
        """
        to_world = _rigid("camera_to_world", camera_to_world) @ _OPENGL_AXES
        camera = cls(_Fields(_arrays.columns_of(to_world), fov_degrees=_checked_fov(fov)))
        return camera if size is None else camera.with_size(size)

    def with_size(self, size: ArrayLike) -> Self:
        """The same view, for images of this (width, height)."""
        return replace(self, size=_checked_size(size))

    @property
    def camera_to_world(self) -> Floats:
        """The 4 x 4 pose that `from_opengl` takes."""
        return self._pose() @ _OPENGL_AXES

    @property
    def world_to_camera(self) -> Floats:
        """The 4 x 4 pose that `from_opencv` takes."""
        return np.asarray(np.linalg.inv(self._pose() @ _OPENCV_AXES), np.float64)

    def intrinsics(self, size: ArrayLike | None = None) -> Floats:
        """The matrix K that `from_opencv` takes, for images of that size or of its own."""
        if size is None and self.size is None:
            raise InputError("the camera has no size of its own, so give `size`")
        if self._fields.orthographic:
            raise InputError("an orthographic camera has no matrix of intrinsics")
        width, height = _checked_size(size if size is not None else self.size or ())
        across, upward, _ = np.linalg.norm(self._fields.to_world[:3], axis=1)
        fx = width / 2 / self._to_native().half_view_width(width, height)
        cx, cy = (0.5 - np.array(self._fields.shift)) * (width, height) - 0.5
        return np.array([[fx, 0, cx], [0, fx * across / upward, cy], [0, 0, 1]])

    def __repr__(self) -> str:
        eye, forward = (self._pose()[:3, column].round(4).tolist() for column in (3, 2))
        return f"<rekindle.Camera at {eye}, looking along {forward}>"

    def _pose(self) -> Floats:
        pose = _arrays.matrix_of(self._fields.to_world).copy()
        pose[:3, :3] /= np.linalg.norm(pose[:3, :3], axis=0)
        return pose

    @classmethod
    def _from_native(cls, camera: _native.Camera) -> Self:
        return cls(_Fields(*camera.fields()))

    def _to_native(self) -> _native.Camera:
        return _native.make_camera(*self._fields)
