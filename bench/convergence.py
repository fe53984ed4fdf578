"""Holds --adaptive against uniform sampling.

It prints the last table of docs/noise.md, which gives the method.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import mitsuba as mi
import numpy as np
from agreement import PUBLIC_SCENES, read_image
from curves import log_log
from noise import LUMINANCE, Image, LuminanceReference
from summary import table
from workload import Row, read_workload, scene_name

REFERENCE_SEEDS = (1001, 1002)
ADAPTIVE_SPP = 512
TILE = 8


@dataclass(frozen=True)
class Subject:
    """One scene at one size."""

    options: argparse.Namespace
    path: Path
    size: str

    def render(self, spp: int, seed: int, *flags: str) -> tuple[Image, Row]:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "image.pfm")
            command = [self.options.rekindle, "render", self.path, "-o", output, "--json", *flags]
            command += ["--size", self.size, "--spp", spp, "--seed", seed]
            command += ["--device", self.options.device, "--guide", "off"]
            done = subprocess.run(list(map(str, command)), capture_output=True, check=True)
            return read_image(output), json.loads(done.stdout)["runs"][0]

    def reference(self) -> LuminanceReference:
        spp = self.options.reference_spp // 2
        return LuminanceReference(*(self.render(spp, seed)[0] for seed in REFERENCE_SEEDS))


def subject(options: argparse.Namespace, path: Path, pixels: int) -> Subject:
    if path.suffix != ".xml":
        return Subject(options, path, f"{math.isqrt(pixels)}x{math.isqrt(pixels)}")
    work = read_workload(path, pixels, 0)
    return Subject(options, path, f"{work.width}x{work.height}")


def best_gain(reference: LuminanceReference, images: list[Image]) -> float:
    """The most that any choice of counts for the tiles could gain at equal paths: their mean
    variance over their squared mean deviation. The variances' own noise makes it too high."""
    errors = (np.array(images) - (reference.first + reference.second) / 2) ** 2 * reference.weight
    rows, columns = (side // TILE for side in errors.shape[1:])
    whole = errors.mean(axis=0)[: rows * TILE, : columns * TILE]
    tiles = whole.reshape(rows, TILE, columns, TILE).mean(axis=(1, 3))
    return float(tiles.mean() / np.sqrt(tiles).mean() ** 2)


def adaptive_line(scene: Subject) -> list[object]:
    reference = scene.reference()
    mean = float(np.mean(reference.first + reference.second) / 2)

    def measure(spp: int, *flags: str) -> tuple[float, Row, list[Image]]:
        results = [scene.render(spp, seed, *flags) for seed in range(scene.options.seeds)]
        images = [image @ LUMINANCE for image, _ in results]
        fastest = min((run for _, run in results), key=lambda run: run["seconds"])
        return reference.error(images), fastest, images

    error, run, images = measure(ADAPTIVE_SPP, "--adaptive")
    uniform = [measure(ADAPTIVE_SPP // 2), measure(ADAPTIVE_SPP * 2)]
    if uniform[-1][0] > error:
        uniform.append(measure(ADAPTIVE_SPP * 8))
    seconds = log_log([(error, run["seconds"]) for error, run, _ in uniform], error)
    short = uniform[0][1]
    return [
        scene_name(scene.path),
        f"{math.sqrt(error):.1%}",
        seconds * 1e3,
        run["seconds"] * 1e3,
        seconds / run["seconds"],
        best_gain(reference, uniform[1][2]),
        f"{np.mean(images) / mean - 1:+.2%}",
        f"{short['noise_seconds'] / short['seconds']:.2%}",
    ]


def main() -> None:
    folder = Path(os.environ.get("REKINDLE_SCENES", "$REKINDLE_SCENES"))
    scenes = [folder / name / "scene.xml" for name in PUBLIC_SCENES]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--scenes", nargs="+", type=Path, help="in place of the public scenes")
    add("--rekindle", default="rekindle", help="the program to measure")
    add("--device", default="cuda")
    add("--pixels", type=int, default=1280 * 720)
    add("--reference-spp", type=int, default=4096, help="both halves together")
    add("--seeds", type=int, default=4, help="images for each error of --adaptive")
    options = parser.parse_args()
    mi.set_variant("scalar_rgb")  # to read images and XML

    lines = [adaptive_line(subject(options, p, options.pixels)) for p in options.scenes or scenes]
    columns = ["true error", "uniform, ms", "adaptive, ms", "gain", "best possible"]
    columns += ["shift of the mean", "cost of the estimate"]
    gains = (statistics.geometric_mean(float(str(line[i])) for line in lines) for i in (4, 5))
    lines.append(["geometric mean", "", "", "", *gains, "", ""])
    print(table("Adaptive against uniform", ["scene", *columns], lines))


if __name__ == "__main__":
    main()
