"""Writes the bundled scenes' meshes into scenes/meshes: ./dev exec python tools/scene_meshes.py"""

import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from modelling import Model, box, full_turn, lathe, rings, sheet, smoothed, tube, union

Parts = Iterator[tuple[str, Model]]


def showcase() -> Parts:
    t = np.linspace(0, 1, 73)[:, None]
    angle = full_turn(80)
    radius = 1.55 * np.sqrt(t**1.25 + 0.012) * (1 - t) ** 1.55 * (1 + 0.13 * np.cos(5 * angle))
    flame = rings(np.vstack([0 * angle, radius]), 1.9 * np.vstack([0, t]), angle)
    x, y, z = np.moveaxis(flame.quads, 2, 0)
    twisted = (x + 1j * z) * np.exp(1.7j * y) + 0.045 * y**2 * np.sin(2.9 * y - 1.2)
    yield "flame", Model(np.dstack([twisted.real, y, twisted.imag]))

    s = full_turn(200)
    trefoil = [np.sin(s) + 2 * np.sin(2 * s), 2 * np.cos(2 * s) - np.cos(s), -1.3 * np.sin(3 * s)]
    yield "knot", tube(np.stack(trefoil, axis=1) / 3, 0.205, 20, across=(0, 0, 1))

    outline = [(0, 0), (0.2, 0), (0.36, 0.22), (0.39, 0.5), (0.24, 0.76), (0.08, 0.88)]
    outline += [(0.075, 1.08), (0.125, 1.17), (0.1, 1.18), (0.05, 1.08), (0.05, 0.95), (0, 0.95)]
    profile = smoothed(outline, 2)
    angle = full_turn(108)
    ribs = 1 + 0.1 * profile[:, :1] * np.cos(18 * angle)
    yield "vase", rings(profile[:, :1] * ribs, profile[:, 1:], angle)

    # Rings beside the bevel keep the smooth normals of the flat parts flat.
    edge = [
        (0.975 + 0.025 * math.sin(a), -0.025 + 0.025 * math.cos(a)) for a in full_turn(12)[3::-1]
    ]
    yield "plinth", lathe([(1, -2), (1, -0.035), *edge, (0.965, 0), (0, 0)], 128)

    s = full_turn(128)
    yield "halo", tube(np.stack([np.cos(s), np.sin(s), 0 * s], axis=1), 0.014, 6, across=(0, 0, 1))


def chair() -> Parts:
    """It faces +z."""
    back = box(0.46, 0.05, 0.4, 0.024, 3).turned("x", 80).moved(0, 0.76, -0.27)
    pads = [box(0.055, 0.03, 0.26, 0.014, 3).moved(x, 0.665, 0) for x in (-0.27, 0.27)]
    yield "chair-cushions", union([box(0.48, 0.08, 0.47, 0.038, 4).moved(0, 0.41, 0), back, *pads])

    leg = tube(smoothed([(0, 0.16, 0), (0, 0.11, 0.3), (0, 0.05, 0.3)], 3), 0.016, 10, (1, 0, 0))
    tyre = smoothed([(0, -0.02), (0.028, -0.02), (0.028, 0.02), (0, 0.02)], 2)
    foot = union([leg, lathe(tyre, 14).turned("z", 90).moved(0, 0.028, 0.3)])
    column = lathe([(0, 0.11), (0.03, 0.11), (0.03, 0.27), (0.018, 0.28), (0.018, 0.42)], 16)
    spine = smoothed([(0, 0.4, 0), (0, 0.38, -0.23), (0, 0.55, -0.26), (0, 0.8, -0.29)], 3)
    arms = [(-0.27, 0.67, 0), (-0.29, 0.45, 0), (-0.24, 0.39, 0)]
    arms += [(-x, y, z) for x, y, z in reversed(arms)]
    bars = [tube(spine, 0.018, 10, (1, 0, 0)), tube(smoothed(arms, 3), 0.013, 10, (0, 0, 1))]
    yield "chair-frame", union([column, *bars, *(foot.turned("y", 72 * i) for i in range(5))])


def plant(rng: random.Random) -> Parts:
    along = np.linspace(0, 1, 7)[:, None]
    across = 0.075 * np.sin(math.pi * along) ** 0.8 * np.linspace(1, -1, 5)
    x, y, z = np.broadcast_arrays(across, 3 * across**2 - 0.08 * along**2, 0.27 * along)
    leaf = sheet(np.dstack([x, y, z]))
    parts = []
    for i, height in enumerate((1.75, 1.4, 1.15, 0.95)):
        stem = smoothed([(0, 0.35, 0.03), (0, 0.6 * height, 0.05), (0, height, 0.1 + 0.06 * i)], 4)
        leaves = [
            leaf.turned("x", rng.uniform(-50, 0)).turned("y", 137.5 * n).moved(*point)
            for n, point in enumerate(stem[4:])
        ]
        parts.append(union([tube(stem, 0.008, 6, (1, 0, 0)), *leaves]).turned("y", 115 * i))
    yield "plant", union(parts)
    pot = [(0, 0), (0.15, 0), (0.22, 0.2), (0.22, 0.46), (0.2, 0.46), (0.2, 0.38), (0, 0.38)]
    yield "pot", lathe(smoothed(pot, 2), 24)


def bookcase(rng: random.Random) -> Parts:
    """Four by five compartments that open to +z, and their books in three groups of one colour."""
    boards = [box(2.43, 0.03, 0.32).moved(0, 0.06 + 0.42 * row, 0) for row in range(6)]
    boards += [box(0.03, 2.2, 0.33).moved(0.603 * (column - 2), 0, 0) for column in range(5)]
    yield "bookcase", union(boards)
    groups: list[list[Model]] = [[], [], []]
    for row, column in np.ndindex(5, 4):
        x = 0.603 * (column - 2) + 0.02 + rng.choice([0, 0, 0.2])
        end = min(x + rng.uniform(0.15, 0.6), 0.603 * (column - 1) - 0.07)
        while x < end:
            width = rng.uniform(0.025, 0.05)
            book = box(width, rng.uniform(0.22, 0.33), rng.uniform(0.18, 0.24))
            rng.choice(groups).append(book.moved(x + width / 2, 0.09 + 0.42 * row, 0))
            x += width + 0.003
    for number, books in enumerate(groups, 1):
        yield f"books-{number}", union(books)


def table() -> Parts:
    top = box(1.4, 1.2, 4.0, 0.3, 6).quads * np.array([1, 0.04, 1])
    leg = lathe([(0.02, 0), (0.04, 0.71)], 24)
    legs = [leg.moved(x, 0, z) for x in (-0.5, 0.5) for z in (-1.72, 0, 1.72)]
    yield "table", union([Model(top).moved(0, 0.7, 0), *legs])
    wall = [(0, 0), (0.036, 0), (0.043, 0.03), (0.043, 0.1), (0.038, 0.1), (0.036, 0.01), (0, 0.01)]
    handle = smoothed([(0.04, 0.08, 0), (0.075, 0.085, 0), (0.07, 0.03, 0), (0.038, 0.025, 0)], 2)
    yield "mug", union([lathe(smoothed(wall, 1), 16), tube(handle, 0.005, 6, (0, 0, 1))])


def fittings() -> Parts:
    """In the room's own coordinates: it spans x from -3 to 3, y from 0 to 3 and z from -4 to 4."""
    piers = [box(0.25, 3, 0.6).moved(-2.875, 0, z) for z in (-3.7, -1.233, 1.233, 3.7)]
    sill, lintel = box(0.29, 0.75, 8).moved(-2.855, 0, 0), box(0.26, 0.3, 8).moved(-2.87, 2.7, 0)
    yield "window-wall", union([*piers, sill, lintel])

    bays = (-2.467, 0, 2.467)
    bars = [box(0.05, 2, 0.04).moved(-2.95, 0.72, z + d) for z in bays for d in (-0.92, 0, 0.92)]
    bars += [box(0.04, 0.04, 7.9).moved(-2.95, y, 0) for y in (0.75, 1.3)]
    yield "window-frames", union(bars)

    slat = box(0.05, 0.002, 1.84).turned("z", -40)
    drops = zip(bays, (12, 20, 8), strict=True)
    yield "blinds", union(slat.moved(-2.86, 2.67 - 0.05 * i, z) for z, n in drops for i in range(n))

    battens = [box(0.04, 3, 0.04).moved(-2.7 + 0.075 * i, 0, -3.97) for i in range(42)]
    yield "battens", union(battens)

    shade = [(0.2, 0), (0.19, 0.08), (0.12, 0.17), (0.025, 0.2), (0.02, 0.26), (0.004, 0.27)]
    cord = lathe([(0.004, 0.26), (0.004, 1.0)], 6)
    yield "lampshade", union([lathe(smoothed(shade, 2), 32), cord])
    yield "lamp", lathe([(0, 0.02), (0.18, 0.02)], 12)


def main() -> None:
    folder = Path(__file__).resolve().parent.parent / "scenes/meshes"
    rng = random.Random(1)
    for parts in (showcase(), chair(), plant(rng), bookcase(rng), table(), fittings()):
        for name, model in parts:
            model.write_obj(folder / f"{name}.obj")


if __name__ == "__main__":
    main()
