"""Measures by how much a denoiser cuts the error. docs/images.md gives the method.

The exit code is 1 if the gain on any scene is under fourfold.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import mitsuba as mi
from agreement import PUBLIC_SCENES, read_image
from noise import Reference
from run_rekindle import image_file, render
from time_to_error import REFERENCE_SEEDS
from workload import Setup, Workload, read_workload, scene_file

WANTED_GAIN = 4


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--scenes", nargs="+", default=PUBLIC_SCENES, help="XML files or names in $REKINDLE_SCENES")
    add("--rekindle", default="rekindle", help="the program to measure")
    add("--device", choices=("cuda", "cpu"), default="cuda", help="cpu tries it without a GPU")
    add("--denoiser", choices=("stencil", "oidn"), default="stencil", help="the one to measure")
    add("--pixels", type=int, default=1280 * 720, help="in an image of the scene's aspect")
    add("--spp", type=int, default=16, help="of the noisy images")
    add("--reference-spp", type=int, default=2048, help="both halves together")
    add("--seeds", type=int, default=2, help="noisy images of each scene")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for the CPU")
    add("--timeout", type=float, default=120, help="seconds for one render")
    options = parser.parse_args()
    if not 1 <= options.seeds < min(REFERENCE_SEEDS):
        parser.error(f"--seeds must be from 1 to {min(REFERENCE_SEEDS) - 1}")
    options.scenes = [scene_file(name) for name in options.scenes]
    for path in options.scenes:
        if not path.is_file():
            parser.error(f"there is no scene {path}")
    return options


def measure(setup: Setup, work: Workload, denoiser: str) -> float:
    """Prints the scene's row, and returns its gain."""
    halves = (image_file(setup, work, setup.reference_spp // 2, seed) for seed in REFERENCE_SEEDS)
    reference = Reference(*map(read_image, halves))
    output = setup.folder / "image.pfm"
    noisy, denoised = [], []
    for seed in range(setup.seeds):
        finish = ("--denoiser", denoiser, "--aov", "noisy")
        render(setup, work, output, "--spp", setup.spp, "--seed", seed, *finish)
        noisy.append(read_image(output.with_suffix(".noisy.pfm")))
        denoised.append(read_image(output))
    before, after = reference.error(noisy), reference.error(denoised)
    gain, brightness = before / after, reference.brightness(denoised)
    print(f"| {work.name} | {before:.3g} | {after:.3g} | {gain:.1f} | {brightness:.3f} |")
    return gain


def main() -> int:
    options = parse_options()
    mi.set_variant("scalar_rgb")  # to read images and XML
    print("| scene | raw error | denoised | gain | brightness |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        setup = Setup(
            rekindle=options.rekindle,
            device=options.device,
            threads=options.threads,
            spp=options.spp,
            reference_spp=options.reference_spp,
            seeds=options.seeds,
            timeout=options.timeout,
            folder=Path(folder),
        )
        works = [read_workload(path, options.pixels, roulette_depth=3) for path in options.scenes]
        gains = [measure(setup, work, options.denoiser) for work in works]
    return 0 if min(gains) >= WANTED_GAIN else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError, ValueError, subprocess.TimeoutExpired) as error:
        sys.exit(f"denoise.py: {error}")
