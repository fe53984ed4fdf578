"""Writes scenes/meshes/cloud.vol.gz, a cumulus cloud: a heap of balls, roughened by noise."""

import gzip
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
#: Depth, height and width. The box is 2 units wide, and its base is centred on the origin.
VOXELS = (96, 80, 128)
VOXEL = 2 / VOXELS[2]
#: Few distinct densities make a small file.
LEVELS = 16


def smooth_noise(random: np.random.Generator, cell: int) -> Floats:
    """From 0 to 1, with features of about `cell` voxels."""
    noise = random.random([count // cell + 2 for count in VOXELS])
    for axis, count in enumerate(VOXELS):
        index, offset = np.divmod(np.arange(count), cell)
        share = (offset / cell).reshape([-1 if other == axis else 1 for other in range(3)])
        share = share * share * (3 - 2 * share)
        noise = noise.take(index, axis) * (1 - share) + noise.take(index + 1, axis) * share
    return noise


def cloud() -> Floats:
    random = np.random.default_rng(4)
    z, y, x = (np.indices(VOXELS) + 0.5) * VOXEL
    x, z = x - 1, z - VOXELS[0] * VOXEL / 2
    depth = np.full(VOXELS, -1.0)
    for _ in range(90):
        across, along = random.uniform(-1, 1, 2)
        centrality = 1 - np.hypot(across, along)
        if centrality < 0:
            continue
        radius = random.uniform(0.09, 0.16) + 0.13 * centrality
        height = 0.18 + 0.85 * centrality**1.5 * random.random()
        distance = np.sqrt((x - 0.75 * across) ** 2 + (y - height) ** 2 + (z - 0.5 * along) ** 2)
        depth = np.maximum(depth, radius - distance)
    depth = np.minimum(depth, y - 0.1)
    for cell, strength in ((10, 0.1), (5, 0.08), (2, 0.04)):
        depth += strength * (smooth_noise(random, cell) - 0.5)
    return np.asarray(np.round(np.clip(depth / 0.05, 0, 1) * LEVELS) / LEVELS)


def main() -> None:
    depth, height, width = VOXELS
    box = (-1, 0, -depth * VOXEL / 2, 1, height * VOXEL, depth * VOXEL / 2)
    header = b"VOL\3" + struct.pack("<5i6f", 1, width, height, depth, 1, *box)
    packed = gzip.compress(header + cloud().astype("<f4").tobytes(), mtime=0)
    (Path(__file__).parents[1] / "scenes/meshes/cloud.vol.gz").write_bytes(packed)


if __name__ == "__main__":
    main()
