"""What both renderers are told to render, and how their failures are kept."""

import json
import math
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]

SHARED_FILTERS = ("box", "tent", "gaussian")
FIRST_IMAGE_SPP = 16


@dataclass(frozen=True)
class Workload:
    name: str
    path: str
    width: int
    height: int
    max_depth: int
    roulette_depth: int | None  # None leaves it to Rekindle, which may then take its guide
    filter: str
    integrator: str = "path"  # Mitsuba's


@dataclass(frozen=True)
class Setup:
    """What every measurement needs. `folder` holds the images until they have been read."""

    rekindle: str
    device: str
    threads: int
    spp: int
    reference_spp: int
    seeds: int
    timeout: float
    folder: Path

    @property
    def variant(self) -> str:
        """Mitsuba's compiling variant for the device."""
        return "cuda_ad_rgb" if self.device == "cuda" else "llvm_ad_rgb"


def scene_file(name: str) -> Path:
    """An XML file, or the name of a scene in $REKINDLE_SCENES."""
    folder = Path(os.environ.get("REKINDLE_SCENES", "$REKINDLE_SCENES"))
    return Path(name) if name.endswith(".xml") else folder / name / "scene.xml"


def scene_name(path: Path) -> str:
    return path.resolve().parent.name if path.stem == "scene" else path.stem


def read_workload(path: Path, pixels: int, roulette_depth: int | None) -> Workload:
    """The scene's own depth, filter and aspect, at about `pixels` pixels. Loads no mesh."""
    import mitsuba as mi

    config = mi.parser.ParserConfig("scalar_rgb")
    state = mi.parser.parse_file(config, str(path))
    mi.parser.transform_upgrade(config, state)

    def first(kind: object) -> Any:
        return next((node.props for node in state.nodes if node.type == kind), mi.Properties())

    film = first(mi.ObjectType.Film)
    aspect = film.get("width", 768) / film.get("height", 576)
    pixel_filter = first(mi.ObjectType.ReconstructionFilter).plugin_name()
    return Workload(
        name=scene_name(path),
        path=str(path),
        width=max(round(math.sqrt(pixels * aspect)), 1),
        height=max(round(math.sqrt(pixels / aspect)), 1),
        max_depth=first(mi.ObjectType.Integrator).get("max_depth", -1),
        roulette_depth=roulette_depth,
        filter=pixel_filter if pixel_filter in SHARED_FILTERS else "gaussian",
    )


def write_results(path: Path, results: Row) -> None:
    """Replaces the file in one step, so that a run which is cut short leaves it whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.partial")
    unfinished.write_text(json.dumps(results, indent=1) + "\n")
    unfinished.replace(path)


def exit_error(program: str, code: int, log: str) -> RuntimeError:
    ending = f"died ({signal.strsignal(-code)})" if code < 0 else f"exited with {code}"
    return RuntimeError(f"{program} {ending}: {log.strip()[-2000:]}")


@contextmanager
def recording_failure(row: Row, what: str) -> Iterator[None]:
    """Keeps the reason for a failure in the row, beside whatever was measured before it."""
    try:
        yield
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        row.setdefault("failures", {})[what] = reason
        print(f"  {what} failed: {reason}", flush=True)
