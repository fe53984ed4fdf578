"""A finished image, with its layers and its report."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import FileName, whole_path
from ._comparison import Lanes
from ._errors import OptionError, warn
from ._progress import Watch


def _layer(name: str) -> str:
    if not isinstance(name, str):
        raise OptionError(f"{name!r} is not the name of a layer; the pixels are in `image`")
    return "colour" if name in ("image", "color") else name


class Result:
    """What `render` returns. Later renders and edits do not change it.

    Its layers stay in the device's memory for as long as it lives, and each is copied to the host
    when it is first asked for. So to collect many images, keep the arrays and not the results.
    """

    def __init__(self, native: _native.Result) -> None:
        self._native = native
        self._arrays: dict[str, NDArray[Any]] = {}

    @property
    def image(self) -> NDArray[np.float32]:
        """Linear light, of shape (height, width, 3), with the top row first.

        With `transparent=True` a fourth channel holds alpha, by which the colours are multiplied.
        """
        return self["colour"]

    @property
    def layers(self) -> list[str]:
        """The names of its layers: "colour", and those that `aov` asked for."""
        return self._native.layers()

    def __getitem__(self, layer: str) -> NDArray[Any]:
        """A layer, of shape (height, width) if it has one number for each pixel.

        The ids in "object" and "material" are uint32, and all else is float32.
        """
        layer = _layer(layer)
        if layer not in self._arrays:
            self._arrays[layer] = self._native.on_host(layer)
        return self._arrays[layer]

    def __iter__(self) -> Iterator[str]:
        return iter(self.layers)

    def on_device(self, layer: str = "colour") -> "_native.DLPackArray":
        """A layer for `torch.from_dlpack` or `jax.numpy.from_dlpack`, with no copy at all.

        It is on the device that rendered it, is complete, and may outlive the result. All takers
        share its memory with the result, so copy it before you write to it.
        """
        return self._native.on_device(_layer(layer))

    def picture(self, layer: str = "colour") -> NDArray[np.uint8]:
        """The pixels of a layer's PNG, with the render's `tonemap` and `exposure`."""
        return np.ascontiguousarray(self._native.picture(_layer(layer)))

    def names(self, layer: str = "object") -> dict[int, str]:
        """Each id that the layer "object" or "material" shows, with its name, if it has one."""
        return dict(self._native.names(_layer(layer)))

    @property
    def noise(self) -> float | None:
        """The measured relative error, such as 0.02. None below 4 samples, or if nothing is lit."""
        return self._native.noise()

    @cached_property
    def report(self) -> dict[str, Any]:
        """What `rekindle render --json` prints: the settings, times, rays and lanes."""
        report: dict[str, Any] = json.loads(self._native.report())
        return report

    @property
    def lanes(self) -> Lanes:
        """How busy the scheduler kept its lanes."""
        return Lanes(**self.report["runs"][0]["lanes"])

    @property
    def warnings(self) -> list[str]:
        """Those of the scene, and then those of the render."""
        return self._native.warnings()

    def save(self, *files: FileName) -> None:
        """Writes PNG, EXR or PFM files, by their names, with the bytes that the command gives.

        An EXR holds the layers, and the others get a file for each beside them. No file replaces a
        checkpoint, or one that the scene was read from. All are tried, and then an `Error` names
        each that failed.
        """
        if not files:
            raise OptionError("name a file to write, such as image.png")
        with Watch(False) as watcher:
            self._native.save([whole_path("files", file) for file in files], watcher)
        warn(watcher.warnings)

    def __repr__(self) -> str:
        return f"<rekindle.Result: {self._native.summary()}>"

    def _repr_png_(self) -> bytes:
        return self._native.png("colour")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Result cannot be pickled; pass on its arrays, such as result.image")
