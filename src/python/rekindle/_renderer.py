"""A device that renders, and what becomes of it when the process is forked."""

import json
import multiprocessing
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence

from . import _arrays, _native, _options
from ._arrays import FileName
from ._camera import Camera
from ._comparison import Comparison
from ._errors import DeviceError, OptionError, warn
from ._progress import Shown, Watch
from ._result import Result
from ._scene import Scene, read_scene

View = Camera | str | int | None


class Cuda:
    """Whether this process, or one that it was forked from, has started CUDA."""

    started_by: int | None = None

    @classmethod
    def refuse_if_forked(cls, why_not_gpu: str = "") -> None:
        """If another library started it, only the failure to open a GPU tells."""
        suspected = "forked" in why_not_gpu and multiprocessing.parent_process() is not None
        if suspected or cls.started_by not in (None, os.getpid()):
            raise DeviceError(
                "CUDA cannot be used in a process that was forked after its parent had used it. "
                'Start processes with "spawn", as DataLoader(multiprocessing_context="spawn") '
                'does, or render with device="cpu"'
            )


os.register_at_fork(before=_native.stop_threads)


def _request(camera: View, options: Mapping[str, object]) -> _native.Request:
    if not isinstance(camera, Camera):
        return _options.request_for({**options, "camera": camera})
    request = _options.request_for({"size": camera.size} | _without_none(options))
    request.set_camera(camera._to_native())
    return request


def _without_none(options: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}


def _scene(scene: Scene | FileName, request: _native.Request, names: Iterable[str]) -> Scene:
    if not isinstance(scene, Scene):
        return read_scene(scene, request)
    _options.refuse_loading(request, names)
    return scene


def _raise_if_stopped(watcher: _native.Watcher, result: object) -> None:
    raised = watcher.take_raised()
    if raised is not None:
        vars(raised)["result"] = result
        try:
            raise raised
        finally:
            del raised  # or its traceback would keep it, and the result's memory, in a cycle


class Renderer:
    """A device, which keeps its last scene and film so that the next image costs less.

    The functions `render`, `render_views` and `compare` keep one for each thread. Make your own to
    hold several scenes on a device at once. One thread at a time may use it.

    Args:
        device: "auto" takes the first GPU if there is one. Or "cpu", "cuda" or "cuda:N".
        threads: Of the CPU. By default all.
    """

    def __init__(self, device: object = "auto", threads: int | None = None) -> None:
        self._device = {"device": None if device is None else str(device), "threads": threads}
        request = _options.request_for(self._device)
        if request.device()[0] != "cpu":
            Cuda.refuse_if_forked()
        self._native = _native.open_renderer(request)
        self._name, self._on_gpu, self._why_not_gpu = self._native.device()
        if self._on_gpu:
            Cuda.started_by = os.getpid()
        elif self._why_not_gpu:
            Cuda.refuse_if_forked(self._why_not_gpu)
            warn([self._why_not_gpu])

    @property
    def device_name(self) -> str:
        """Such as "NVIDIA H100 80GB HBM3", or "CPU (16 threads)"."""
        return self._name

    @property
    def on_gpu(self) -> bool:
        """Whether it has a GPU."""
        return self._on_gpu

    def render(
        self,
        scene: Scene | FileName,
        camera: View = None,
        *,
        progress: Shown = None,
        **options: object,
    ) -> Result:
        """As the function `render`, on this device."""
        request = self._request(camera, options)
        loaded = _scene(scene, request, options)
        with Watch(progress) as watcher:
            result = Result(self._native.render(loaded._native, request, watcher))
        self._warn(loaded, result.warnings, watcher.warnings)
        _raise_if_stopped(watcher, result)
        return result

    def render_views(
        self,
        scene: Scene | FileName,
        cameras: Iterable[View],
        *,
        progress: Shown = None,
        **options: object,
    ) -> Iterator[Result]:
        """As the function `render_views`, on this device."""
        if isinstance(cameras, str) or not isinstance(cameras, Iterable):
            raise OptionError(f"`cameras` is {cameras!r}, but must be a list of cameras")
        for name in ("camera", "checkpoint"):
            if options.get(name) is not None:
                raise OptionError(f"`{name}` is for one image, so render_views does not take it")
        request = self._request(None, options)
        loaded = _scene(scene, request, options)
        rest = {
            name: value
            for name, value in _without_none(options).items()
            if not request.changes_loading(name)
        }
        return (self.render(loaded, camera, progress=progress, **rest) for camera in cameras)

    def compare(
        self,
        scene: Scene | FileName,
        camera: View = None,
        *,
        schedulers: Sequence[str] = (),
        repeats: int = 3,
        albedo_scales: Sequence[float] = (),
        reference: FileName | None = None,
        folder: FileName | None = None,
        progress: Shown = None,
        **options: object,
    ) -> Comparison:
        """As the function `compare`, on this device."""
        request = self._request(camera, options)
        _options.refuse_for_comparison(_without_none(options))
        names = schedulers.split(",") if isinstance(schedulers, str) else map(str, schedulers)
        if not isinstance(repeats, int) or not 1 <= repeats <= 1000:
            raise OptionError(f"`repeats`: {repeats!r} is not a whole number from 1 to 1000")
        plan = (
            "" if folder is None else _arrays.whole_path("folder", folder),
            list(names),
            _arrays.floats("albedo_scales", albedo_scales, None).tolist(),
            repeats,
            "" if reference is None else _arrays.whole_path("reference", reference),
        )
        loaded = _scene(scene, request, options)
        with Watch(progress) as watcher:
            summary, report = self._native.compare(loaded._native, request, watcher, *plan)
        comparison = Comparison(summary, json.loads(report or '{"runs": []}'))
        self._warn(loaded, comparison.report.get("scene", {}).get("warnings", []), watcher.warnings)
        _raise_if_stopped(watcher, comparison)
        return comparison

    def __repr__(self) -> str:
        return f"<rekindle.Renderer on {self._name}>"

    def _request(self, camera: View, options: Mapping[str, object]) -> _native.Request:
        for name in self._device.keys() & options.keys():
            raise OptionError(f"`{name}` is chosen when a Renderer is made")
        request = _request(camera, {**options, **self._device})
        request.check()
        return request

    def _warn(self, scene: Scene, known: list[str], of_this_run: list[str]) -> None:
        """The scene's warnings come back with every image, but are issued once."""
        warn(of_this_run)
        scene._warn_once(text for text in known if text not in (*of_this_run, self._why_not_gpu))
