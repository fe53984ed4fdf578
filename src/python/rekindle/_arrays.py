"""Turns arguments into what the binding takes. An error names the argument."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError, OptionError, warn

FileName = str | os.PathLike[str]
Floats = NDArray[np.float64]


def whole_path(name: str, value: FileName) -> str:
    """An absolute path, so that the file is still known after a change of folder."""
    text = os.fsdecode(value) if isinstance(value, str | bytes | os.PathLike) else ""
    if not text or "\0" in text:
        raise OptionError(f"`{name}`: {value!r} is not the name of a file")
    return str(Path(text).absolute())


def _numeric(name: str, value: object) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"`{name}` is not an array in the host's memory: {error}") from error
    if not np.can_cast(array.dtype, np.float64, "same_kind"):
        found = repr(value) if array.ndim == 0 else f"an array of {array.dtype}"
        raise InputError(f"`{name}` must be real numbers, but is {found}")
    return array


def _refuse_first(name: str, array: NDArray[Any], wrong: NDArray[np.bool_], need: str) -> None:
    if wrong.any():
        place = [int(index) for index in np.unravel_index(wrong.argmax(), wrong.shape)]
        raise InputError(f"`{name}`{place or ''} is {array[tuple(place)]}, but must be {need}")


def _require_shape(name: str, array: NDArray[Any], shape: tuple[int | None, ...]) -> None:
    if len(shape) != array.ndim or any(
        wanted not in (None, found) for wanted, found in zip(shape, array.shape, strict=True)
    ):
        need = "be one number" if not shape else f"have shape {shape}".replace("None", "n")
        raise InputError(f"`{name}` has shape {array.shape}, but must {need}")


def _finite(name: str, array: NDArray[Any], dtype: type[np.floating[Any]]) -> NDArray[Any]:
    with np.errstate(over="ignore"):
        converted = np.require(array, dtype, ("C", "A"))
    _refuse_first(name, array, ~np.isfinite(converted), f"finite as a {dtype.__name__}")
    return converted


def floats(
    name: str, value: object, *shape: int | None, dtype: type[np.floating[Any]] = np.float64
) -> NDArray[Any]:
    """Finite and contiguous. In the shape, None stands for any length."""
    array = _numeric(name, value)
    _require_shape(name, array, shape)
    return _finite(name, array, dtype)


def require_within(name: str, array: NDArray[Any], low: float, high: float = np.inf) -> None:
    need = f"at least {low}" if high == np.inf else f"from {low} to {high}"
    _refuse_first(name, array, (array < low) | (array > high), need)


def number(name: str, value: object, low: float = -np.inf, high: float = np.inf) -> float:
    array = floats(name, value)
    require_within(name, array, low, high)
    return float(array)


def positive(name: str, value: object) -> float:
    array = floats(name, value)
    _refuse_first(name, array, array <= 0, "above 0")
    return float(array)


def point(name: str, value: ArrayLike) -> list[float]:
    return [float(coordinate) for coordinate in floats(name, value, 3)]


def colour(name: str, value: object, high: float = np.inf) -> list[float]:
    """Linear red, green and blue. One number stands for all three."""
    array = _numeric(name, value)
    array = floats(name, array, *(3,) * (array.ndim > 0), dtype=np.float32)
    require_within(name, array, 0, high)
    return [float(channel) for channel in np.broadcast_to(array, 3)]


def triangles(name: str, value: ArrayLike, vertex_count: int) -> NDArray[np.uint32]:
    array = _numeric(name, value)
    _require_shape(name, array, (None, 3))
    if array.dtype.kind not in "iu":
        array = array.astype(np.float64)
        _refuse_first(name, array, array != np.floor(array), "a whole number")
    need = f"from 0 to {vertex_count - 1}, since there are {vertex_count} vertices"
    _refuse_first(name, array, (array < 0) | (array >= vertex_count), need)
    return np.require(array, np.uint32, ("C", "A"))


def affine(name: str, value: ArrayLike) -> Floats:
    """A 4 x 4 matrix that acts on columns. Its last row may be left out."""
    array = _numeric(name, value)
    if array.shape == (3, 4):
        array = np.vstack([array, [0, 0, 0, 1]])
    array = floats(name, array, 4, 4)
    if np.abs(array[3] - [0, 0, 0, 1]).max() > 1e-6:
        raise InputError(f"`{name}`: its last row is not 0, 0, 0, 1; is it transposed?")
    return array


def columns_of(matrix: Floats) -> list[list[float]]:
    columns: list[list[float]] = matrix[:3].T.tolist()
    return columns


def matrix_of(columns: list[list[float]]) -> Floats:
    """Read-only, since changing it would not change what it came from."""
    matrix = np.vstack([np.transpose(columns), [0, 0, 0, 1]])
    matrix.flags.writeable = False
    return matrix


def is_image(name: str, value: object) -> bool:
    return isinstance(value, str | os.PathLike) or _numeric(name, value).ndim > 1


def image(name: str, value: ArrayLike | FileName, *, raw: bool) -> _native.Scene.Image:
    """A file or an array. Its bytes are sRGB-encoded unless `raw`, and its floats are linear."""
    if isinstance(value, str | os.PathLike):
        read = _native.Scene.Image.from_file(whole_path(name, value), raw)
        warn(read.warnings)
        return read
    array = _numeric(name, value)
    shape = array.shape
    array = array[..., None] if array.ndim == 2 else array
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4) or array.size == 0:
        raise InputError(
            f"`{name}` has shape {shape}, but an image must have shape (height, width), or "
            "(height, width, channels) with 1, 3 or 4 channels"
        )
    array = array[..., :3]
    if array.dtype == np.uint8:
        return _native.Scene.Image.from_bytes(np.ascontiguousarray(array), raw)
    if array.dtype.kind in "iu":
        raise InputError(f"`{name}` is an image of {array.dtype}, but must be of uint8 or floats")
    array = _finite(name, array, np.float32)
    require_within(name, array, 0)
    return _native.Scene.Image.from_floats(array, raw)
