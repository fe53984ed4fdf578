"""Errors, warnings and notes."""

import logging
import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(Exception):
    """What Rekindle raises. It is raised itself for a file that cannot be written."""


class OptionError(Error, ValueError):
    """A bad option, or one past its limit. The command's exit code for it is 2."""


class InputError(Error, ValueError):
    """A file, an array or another part of a scene that cannot be used. Its exit code is 3."""


class DeviceError(Error, RuntimeError):
    """There is no such device, or too little memory on it. Its exit code is 4."""


class RenderWarning(UserWarning):
    """Something was ignored or approximated, or may be wrong."""


def printable(text: str) -> str:
    """Spells out what a terminal would obey, such as escape codes in the name of a file."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def error_for(exit_code: int, message: str) -> Error:
    """The exception for an error of the library."""
    kinds: dict[int, type[Error]] = {2: OptionError, 3: InputError, 4: DeviceError}
    return kinds.get(exit_code, Error)(printable(message))


def warn(texts: Iterable[str]) -> None:
    """Issues each as a `RenderWarning`, for the line that called the package."""
    for text in texts:
        level = 1
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(printable(text), RenderWarning, stacklevel=level)


def note(texts: Iterable[str]) -> None:
    """Logs what the command would print in passing, such as the exposure that it took."""
    for text in texts:
        logging.getLogger("rekindle").info("%s", printable(text))
