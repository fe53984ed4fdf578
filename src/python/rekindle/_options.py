"""Keywords as options. They come from the library's table, which also reads and checks them."""

import difflib
import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from . import _native
from ._arrays import whole_path
from ._errors import OptionError


class _Row(NamedTuple):
    placeholder: str
    help: str
    only_commands: bool
    compared: bool


_TABLE = {name: _Row(*row) for name, row in _native.option_table()}
_SEPARATORS = {"WxH": "x", "I/N": "/"}


def options() -> dict[str, str]:
    """The keywords of `load` and `render`, each with a line of help.

    Each is a flag of `rekindle render`, and takes the text that the flag does. It also takes
    Python's own form: `size=(640, 360)`, `aov=["z", "object"]`, `time=30`, `noise=0.02`,
    `look_at=(eye, target)`, `defines={"albedo": 0.8}` or `transparent=True`. None is the default.
    """
    return {name: row.help for name, row in _TABLE.items() if not row.only_commands}


def _words(name: str, value: object) -> list[str]:
    """A value's numbers and names, however they are nested."""
    if hasattr(value, "tolist"):  # any library's array or scalar
        value = value.tolist()
    if isinstance(value, bool):
        return ["true" if value else "false"]
    if isinstance(value, str | bytes | os.PathLike):
        return [os.fsdecode(value)]
    if isinstance(value, int | float):
        return [repr(value)]
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return [word for part in value for word in _words(name, part)]
    raise OptionError(f"`{name}` takes no {type(value).__name__}")


def _texts(name: str, placeholder: str, value: object) -> list[str]:
    """What one would type after the flag, once for each time that one would give it."""
    if placeholder == "NAME=VALUE" and isinstance(value, Mapping):
        return [f"{key}={','.join(_words(name, part))}" for key, part in value.items()]
    if placeholder == "FILE":
        return [whole_path(name, value)]  # type: ignore[arg-type]
    words = _words(name, value)
    if placeholder == "NAME=VALUE":
        return words
    if placeholder == "TIME" and isinstance(value, int | float | np.number):
        return [f"{value:.9f}s"]
    if "off" in placeholder.split("|") and words in (["true"], ["false"]):
        return ["on" if words == ["true"] else "off"]
    if not words and placeholder.endswith("..."):
        return []
    return [_SEPARATORS.get(placeholder, ",").join(words)]


def _row(name: str) -> _Row:
    if name not in _TABLE:
        nearest = difflib.get_close_matches(name, options(), 1)
        advice = f"did you mean `{nearest[0]}`?" if nearest else "rekindle.options() lists them"
        raise OptionError(f"{name!r} is not an option; {advice}")
    if _TABLE[name].only_commands:
        raise OptionError(f"`{name}` is for the `rekindle` command; in Python, use render_views")
    return _TABLE[name]


def request_for(keywords: Mapping[str, object]) -> _native.Request:
    request = _native.Request()
    for name, value in keywords.items():
        placeholder = _row(name).placeholder
        for text in [] if value is None else _texts(name, placeholder, value):
            if "\0" in text:
                raise OptionError(f"`{name}`: {text!r} has a null character")
            request.set(name, text)
    return request


def refuse_loading(request: _native.Request, names: Iterable[str]) -> None:
    """For a scene that is loaded already, on which such an option would have no effect."""
    for name in names:
        if request.changes_loading(name):
            raise OptionError(f"`{name}` applies while a file is read, so give it to load")


def refuse_rendering(request: _native.Request, names: Iterable[str]) -> None:
    for name in names:
        if request.changes_rendering(name):
            raise OptionError(f"`{name}` is no part of a scene, so give it to render")


def refuse_for_comparison(names: Iterable[str]) -> None:
    for name in names:
        if not _TABLE[name].compared:
            raise OptionError(f"`{name}` has no meaning for a comparison")
