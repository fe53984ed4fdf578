"""Writes the test scenes' images into tests/scenes/parts. None is symmetric, so a flip shows."""

import math
from pathlib import Path

import mitsuba as mi
import numpy as np
from modelling import Array, unit

FOLDER = Path(__file__).resolve().parent.parent / "tests/scenes/parts"


def write_png(name: str, values: Array) -> None:
    mi.Bitmap(np.round(255 * values).astype(np.uint8)).write(str(FOLDER / name))


def main() -> None:
    mi.set_variant("scalar_rgb")
    u, v = np.meshgrid(np.linspace(0, 1, 32), np.linspace(0, 1, 16))
    colours = 0.1 + 0.85 * np.dstack([u, v, (u < 0.3) & (v < 0.5)])
    write_png("colours.png", colours[::3, ::4])
    write_png("height.png", 0.5 + 0.5 * np.sin(2 * math.tau * u) * np.cos(math.tau * v * v))
    normals = np.dstack([0.6 * np.sin(math.tau * u) + 0.2, 0.8 * v - 0.2, np.ones_like(u)])
    write_png("normals.png", 0.5 + 0.5 * unit(normals))

    sun = 25 * np.exp(-((u - 0.35) ** 2 + (v - 0.25) ** 2) / 0.004)
    sky = 0.5 * np.dstack([u, 1 - v, 1.2 - u * v]) + np.dstack([sun, 0.8 * sun, 0.5 * sun])
    mi.Bitmap(sky.astype(np.float32)).write(str(FOLDER / "sky.exr"))


if __name__ == "__main__":
    main()
