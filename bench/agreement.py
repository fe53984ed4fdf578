"""Checks that Rekindle and Mitsuba 3 render the same image from the same XML.

The difference is taken over a grid of block means: the summed absolute difference, as a share of
Mitsuba's sum. The noise is the difference to expect between two correct renderers at the sample
counts that were used. The exit code is 1 if any difference reaches 2%.
"""

import argparse
import hashlib
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import drjit as dr
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float64]

ROOT = Path(__file__).resolve().parent.parent
PUBLIC_SCENES = ("cornell-box", "veach-mis", "veach-ajar", "staircase", "living-room", "conference")
TOLERANCE = 0.02
SPP_PER_PASS = 128
MIN_PASSES = 4


@dataclass
class Options:
    """The command line. See `parse_options`."""

    scenes: list[Path]
    defines: list[str]
    size: int
    grid: int
    noise: float
    max_spp: int
    threads: int
    cache: Path
    images: Path | None
    rekindle: Path


@dataclass
class Estimate:
    """One renderer's image, and the expected error of its block means as a share of their sum."""

    image: Image
    noise: float
    spp: int


def block_means(image: Image, grid: int) -> Image:
    rows = np.array_split(image, grid, axis=0)
    return np.array([[b.mean(axis=(0, 1)) for b in np.array_split(r, grid, axis=1)] for r in rows])


def share(amounts: Image, whole: Image) -> float:
    return float(np.abs(amounts).sum() / max(whole.sum(), sys.float_info.min))


def converge(render_pass: Callable[[int], Image], options: Options) -> Estimate:
    """Averages passes with different seeds, until the noise or the sample count is at its limit."""
    passes: list[Image] = []
    noise = math.inf
    while len(passes) < MIN_PASSES or (
        noise > options.noise / 100 and len(passes) * SPP_PER_PASS < options.max_spp
    ):
        passes.append(render_pass(len(passes)))
        if len(passes) >= MIN_PASSES:
            blocks = np.array([block_means(image, options.grid) for image in passes])
            standard_error = blocks.std(axis=0, ddof=1) / math.sqrt(len(passes))
            # The mean absolute value of a normal variable is sqrt(2 / pi) standard deviations.
            noise = math.sqrt(2 / math.pi) * share(standard_error, blocks.mean(axis=0))
    return Estimate(np.mean(passes, axis=0), noise, len(passes) * SPP_PER_PASS)


def read_image(path: Path) -> Image:
    return np.array(mi.Bitmap(str(path)), dtype=np.float64)


def fingerprint(path: Path) -> str:
    """A hash of the file and, for a scene, of the files that it names."""
    digest = hashlib.sha256(path.read_bytes())
    if path.suffix == ".xml":
        for element in ElementTree.parse(path).iter():
            for value in element.attrib.values():
                if os.path.isfile(path.parent / value):
                    digest.update(fingerprint(path.parent / value).encode())
    return digest.hexdigest()


def load_in_mitsuba(path: Path, defines: list[str]) -> Any:
    """As `mi.load_file`, but a property that only older versions know is just a warning."""
    config = mi.parser.ParserConfig(mi.variant())
    config.unused_properties = mi.LogLevel.Warn
    usual_resolver = mi.file_resolver()
    resolver = mi.FileResolver(usual_resolver)
    resolver.prepend(str(path.parent))
    mi.set_file_resolver(resolver)
    try:
        state = mi.parser.parse_file(config, str(path), **dict(d.split("=", 1) for d in defines))
        mi.parser.transform_all(config, state)
        return mi.parser.instantiate(config, state)
    finally:
        mi.set_file_resolver(usual_resolver)


class Comparison:
    """One scene, at a small size of its own aspect, in both renderers."""

    def __init__(self, path: Path, options: Options) -> None:
        self.path = path
        self.options = options
        self.name = path.resolve().parent.name if path.stem == "scene" else path.stem
        self.scene = load_in_mitsuba(path, options.defines)

        # Not every scene has parameters for its size, so the loaded film is resized.
        sensor = mi.traverse(self.scene.sensors()[0])
        full_size = sensor["film.size"]
        self.width, self.height = (round(n * options.size / max(full_size)) for n in full_size)
        sensor["film.size"] = mi.ScalarVector2u(self.width, self.height)
        sensor.update()

        key = (fingerprint(path), options.defines, options.size, SPP_PER_PASS, mi.__version__)
        digest = hashlib.sha256(repr(key).encode()).hexdigest()
        self.cache = options.cache / f"{self.name}-{digest[:12]}"

    def mitsuba_pass(self, seed: int) -> Image:
        cached = self.cache / f"{seed}.pfm"
        if not cached.exists():
            integrator = self.scene.integrator() or mi.load_dict({"type": "path"})
            image = np.array(integrator.render(self.scene, spp=SPP_PER_PASS, seed=seed))[..., :3]
            self.cache.mkdir(parents=True, exist_ok=True)
            partial = self.cache / f"partial-{os.getpid()}.pfm"
            mi.Bitmap(np.ascontiguousarray(image)).write(str(partial))
            partial.replace(cached)
        return read_image(cached)

    def rekindle_pass(self, seed: int) -> Image:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder) / "pass.pfm"
            command = [str(self.options.rekindle), "render", str(self.path), "-o", str(output)]
            command += ["--size", f"{self.width}x{self.height}", "--spp", str(SPP_PER_PASS)]
            command += ["--seed", str(seed), "--threads", str(self.options.threads)]
            for define in self.options.defines:
                command += ["-D", define]
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            if run.returncode != 0:
                raise RuntimeError(run.stderr.strip() or f"rekindle exited with {run.returncode}")
            return read_image(output)


def save_side_by_side(path: Path, reference: Image, image: Image) -> None:
    """Mitsuba, Rekindle, and their difference: red where Rekindle is brighter, blue where darker.

    The colour is full where the two differ by a quarter.
    """
    excess = (image - reference).mean(axis=2) / (reference.mean(axis=2) + reference.mean() / 10)
    red, blue = np.clip(4 * excess, 0, 1), np.clip(-4 * excess, 0, 1)
    difference = (1 - np.dstack([blue, red + blue, red])) ** 2.2
    path.parent.mkdir(parents=True, exist_ok=True)
    panels = np.hstack([reference, image, difference]).astype(np.float32)
    mi.util.write_bitmap(str(path), panels, write_async=False)


def print_row(name: str, *cells: object) -> None:
    print(f"{name:<20}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def agrees(path: Path, options: Options) -> bool:
    """Renders the scene with both, and prints its row of the table."""
    try:
        comparison = Comparison(path, options)
        ours = converge(comparison.rekindle_pass, options)
        theirs = converge(comparison.mitsuba_pass, options)
    except (OSError, RuntimeError) as error:
        print(f"{path}: {error}", file=sys.stderr)
        return False

    reference = block_means(theirs.image, options.grid)
    difference = share(block_means(ours.image, options.grid) - reference, reference)
    print_row(
        comparison.name,
        f"{comparison.width}x{comparison.height}",
        theirs.spp,
        ours.spp,
        f"{math.hypot(theirs.noise, ours.noise):.2%}",
        f"{difference:.2%}",
        "agrees" if difference < TOLERANCE else "DIFFERS",
    )
    if options.images:
        save_side_by_side(options.images / f"{comparison.name}.png", theirs.image, ours.image)
    return difference < TOLERANCE


def parse_options() -> Options:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("scenes", nargs="*", type=Path, help="XML files, else the public ones in $REKINDLE_SCENES")
    add("-D", dest="defines", action="append", default=[], metavar="NAME=VALUE", help="sets $NAME")
    add("--size", type=int, default=128, help="pixels on the longer side")
    add("--grid", type=int, default=4, help="blocks on each side")
    add("--noise", type=float, default=0.3, help="each renderer stops at this noise, in percent")
    add("--max-spp", type=int, default=16384, help="or at this many samples per pixel")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for each renderer")
    add("--cache", type=Path, default=ROOT / ".cache/agreement", help="keeps Mitsuba's images")
    add("--images", type=Path, help="a folder for Mitsuba | Rekindle | difference, side by side")
    add("--rekindle", type=Path, default=ROOT / "build/bin/rekindle", help="the program to check")
    options = Options(**vars(parser.parse_args()))

    if not all("=" in define for define in options.defines):
        parser.error("-D takes NAME=VALUE")
    if not 1 <= options.grid <= options.size // 2:
        parser.error("--grid must be from 1 to half of --size")
    if not options.scenes:
        folder = os.environ.get("REKINDLE_SCENES")
        if not folder:
            parser.error("name some scenes, or set REKINDLE_SCENES to the public scenes' folder")
        options.scenes = [Path(folder) / name / "scene.xml" for name in PUBLIC_SCENES]
    return options


def main() -> int:
    options = parse_options()
    mi.set_variant("scalar_rgb")
    dr.set_thread_count(max(options.threads, 2))  # with one, Mitsuba hangs on an EXR file
    print_row("scene", "size", "Mitsuba spp", "Rekindle spp", "noise", "difference")
    results = [agrees(path, options) for path in options.scenes]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
