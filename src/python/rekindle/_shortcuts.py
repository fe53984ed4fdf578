"""Rendering with no `Renderer` in sight: each thread keeps one for each device that it has used."""

import os
import textwrap
import threading
from collections.abc import Iterable, Iterator, Sequence

from . import _native, _options
from ._arrays import FileName
from ._comparison import Comparison
from ._progress import Shown
from ._renderer import Cuda, Renderer, View
from ._result import Result
from ._scene import Scene


class _Kept(threading.local):
    def __init__(self) -> None:
        self.renderers: dict[tuple[str, str], Renderer] = {}


_kept = _Kept()


def _renderer(device: object, threads: int | None) -> Renderer:
    key = str(device), str(threads)
    if key not in _kept.renderers:
        _kept.renderers[key] = Renderer(device, threads)
    return _kept.renderers[key]


def release_memory() -> None:
    """Frees the scenes and films that this thread's renders have left on their devices."""
    _kept.renderers.clear()


os.register_at_fork(after_in_child=release_memory)


def render(
    scene: Scene | FileName,
    camera: View = None,
    *,
    device: object = "auto",
    threads: int | None = None,
    progress: Shown = None,
    **options: object,
) -> Result:
    """Renders one image, with the same bytes on any device, and as `rekindle render` gives.

    Other threads run meanwhile. Ctrl-C stops it, and saves the `checkpoint` if there is one. The
    `KeyboardInterrupt` then has the image so far as its attribute `result`.

    Args:
        scene: A `Scene`, or what `load` takes.
        camera: A `Camera`, or one of the scene's by name or number, or "auto".
        device: "auto" takes the first GPU if there is one. Or "cpu", "cuda" or "cuda:N".
        threads: Of the CPU. By default all.
        progress: Whether to draw a bar, as it does on a terminal and in a notebook. Or a function
            that takes a `Progress`, and that may raise an exception to stop the render.
        **options: The flags of `rekindle render`, with underscores. See `options`.

    Options:
    """
    return _renderer(device, threads).render(scene, camera, progress=progress, **options)


render.__doc__ = (render.__doc__ or "").rstrip() + "".join(
    "\n" + textwrap.fill(f"{name}: {text}", 96, initial_indent=" " * 8, subsequent_indent=" " * 12)
    for name, text in _options.options().items()
)


def render_views(
    scene: Scene | FileName,
    cameras: Iterable[View],
    *,
    device: object = "auto",
    threads: int | None = None,
    progress: Shown = None,
    **options: object,
) -> Iterator[Result]:
    """Yields what `render` gives for each camera, when the loop asks for it.

    The scene stays on the device, and may be edited between one view and the next.
    """
    return _renderer(device, threads).render_views(scene, cameras, progress=progress, **options)


def compare(
    scene: Scene | FileName,
    camera: View = None,
    *,
    schedulers: Sequence[str] = (),
    repeats: int = 3,
    albedo_scales: Sequence[float] = (),
    reference: FileName | None = None,
    folder: FileName | None = None,
    device: object = "auto",
    threads: int | None = None,
    progress: Shown = None,
    **options: object,
) -> Comparison:
    """Times the schedulers and counts their lanes, as `rekindle compare` does.

    Without `spp`, it lowers the samples, and then the size, to suit the device.

    Args:
        schedulers: By default all.
        repeats: Timed runs of each.
        albedo_scales: Measures again with the albedos multiplied by each of these.
        reference: A converged EXR or PFM from another seed, for the true error.
        folder: Gets index.html, the plots and the tables. By default nothing is written.
        **options: Those of `render` for the image, the scene, the camera and scheduling.
    """
    return _renderer(device, threads).compare(
        scene,
        camera,
        schedulers=schedulers,
        repeats=repeats,
        albedo_scales=albedo_scales,
        reference=reference,
        folder=folder,
        progress=progress,
        **options,
    )


def gpu_count() -> int:
    """How many GPUs this process may use. This starts CUDA, so do not fork afterwards."""
    Cuda.refuse_if_forked()
    count = _native.gpu_count()
    if count > 0:
        Cuda.started_by = os.getpid()
    return count
