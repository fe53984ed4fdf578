"""Shows how far a render is, on a terminal or in a notebook."""

import contextlib
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TextIO

from . import _native
from ._errors import OptionError, note, printable


@dataclass(frozen=True)
class Progress:
    """What a function that is given as `progress` receives, up to ten times a second."""

    done: float | None
    """The share of the work, once that can be predicted."""
    seconds_left: float | None
    noise: float | None
    """At the last check, if the render stops at a noise."""
    stage: str
    """The device, or the measurement that is under way."""


Shown = bool | Callable[[Progress], object] | None


class _Bar:
    """One line, drawn over and over. Notebooks obey a carriage return, but no escape code."""

    DELAY = 0.3
    WIDTH = 16

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._start = time.monotonic()
        self._length = 0

    def __call__(self, progress: Progress) -> None:
        if time.monotonic() - self._start < self.DELAY:
            return
        done = min(progress.done or 0, 0.99)
        line = f"{printable(progress.stage)} [{'#' * int(done * self.WIDTH):{self.WIDTH}}]"
        line += f" {int(done * 100):2}%"
        if progress.noise is not None:
            line += f", noise {progress.noise:.2%}"
        if progress.seconds_left is not None:
            line += f", {progress.seconds_left:.0f} s left"
        self._length = max(self._length, len(line))
        self._write(f"\r{line:{self._length}}")

    def erase(self) -> None:
        if self._length:
            self._write(f"\r{'':{self._length}}\r")

    def _write(self, text: str) -> None:
        with contextlib.suppress(OSError, ValueError):  # a closed terminal must not end a render
            self._stream.write(text)
            self._stream.flush()


def _bar_for(wanted: bool | None) -> _Bar | None:
    if wanted is False or sys.stderr is None:
        return None
    if "ipykernel" in sys.modules:
        return _Bar(sys.stdout)  # a notebook shows stderr as an error
    with contextlib.suppress(AttributeError, ValueError):  # stderr was replaced or closed
        wanted = wanted or sys.stderr.isatty()
    return _Bar(sys.stderr) if wanted else None


class Watch:
    """Surrounds a call of the library, which takes `native` to report to."""

    def __init__(self, progress: Shown) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise OptionError(f"`progress` is {progress!r}, but must be a bool or a function")
        self._bar = None if callable(progress) else _bar_for(progress)
        show = progress if callable(progress) else self._bar
        self.native = _native.Watcher(
            None if show is None else lambda *members: show(Progress(*members))
        )

    def __enter__(self) -> _native.Watcher:
        return self.native

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.erase()
        note(self.native.notes)
