"""Image files as arrays, and the scenes that come with the package."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._arrays import FileName
from ._errors import InputError


def bundled_scenes() -> list[str]:
    """The names that `load` takes in place of a file."""
    return _native.bundled_scenes()


def read_image(file: FileName) -> NDArray[np.float32]:
    """Reads EXR, PFM, HDR, PNG or JPEG as linear RGB, of shape (height, width, 3)."""
    return _native.read_image(_arrays.whole_path("file", file))


def write_image(file: FileName, image: ArrayLike) -> None:
    """Writes linear RGB of shape (height, width, 3) as PNG, EXR or PFM, by the file's name."""
    pixels = _arrays.floats("image", image, None, None, 3, dtype=np.float32)
    if pixels.size == 0:
        raise InputError("`image` has no pixels")
    _native.write_image(_arrays.whole_path("file", file), pixels)
