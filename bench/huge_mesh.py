"""Renders one mesh of many millions of triangles, and states the time and the memory.

The mesh is a rippled square with normals, in a binary PLY file of 25 bytes a triangle in the
temporary folder. The camera sees it from straight above, and the normal of every pixel is held
against the ripple's formula. The exit code is 1 if a triangle is missing or a normal is wrong.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

HEIGHT = 0.02
FREQUENCY = 40
ROWS_AT_ONCE = 64
#: From so far, rays are as good as parallel. The camera sees this much of the square's side.
DISTANCE = 100
SEEN = 0.99
PIXELS = 512
MOST_ERROR = 0.05


def normals_at(x: NDArray[Any], z: NDArray[Any]) -> NDArray[Any]:
    slope_x = HEIGHT * FREQUENCY * np.cos(FREQUENCY * x) * np.sin(FREQUENCY * z)
    slope_z = HEIGHT * FREQUENCY * np.sin(FREQUENCY * x) * np.cos(FREQUENCY * z)
    normals = np.stack([-slope_x, np.ones_like(slope_x), -slope_z], axis=-1)
    unit: NDArray[Any] = normals / np.linalg.norm(normals, axis=-1, keepdims=True)
    return unit


def write_ply(path: Path, cells: int) -> None:
    """A few rows at a time, since a child's peak of memory starts at its parent's."""
    side = cells + 1
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {side**2}"]
    header += [f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")]
    header += [f"element face {2 * cells**2}", "property list uchar uint vertex_indices"]
    with path.open("wb") as file:
        file.write("\n".join([*header, "end_header\n"]).encode())
        z = np.arange(side) / cells
        for first in range(0, side, ROWS_AT_ONCE):
            x = z[first : first + ROWS_AT_ONCE, None]
            vertices = np.empty((len(x), side, 6), "<f4")
            vertices[..., 0] = x
            vertices[..., 1] = HEIGHT * np.sin(FREQUENCY * x) * np.sin(FREQUENCY * z)
            vertices[..., 2] = z
            vertices[..., 3:] = normals_at(x, z)
            file.write(vertices.tobytes())
        offsets = np.array([0, 1, side + 1, 0, side + 1, side])
        for first in range(0, cells, ROWS_AT_ONCE):
            rows = np.arange(first, min(first + ROWS_AT_ONCE, cells))
            corners = (side * rows[:, None] + np.arange(cells)).ravel()
            faces = np.empty(2 * len(corners), [("count", "u1"), ("corners", "<u4", 3)])
            faces["count"] = 3
            faces["corners"] = (corners[:, None] + offsets).reshape(-1, 3)
            file.write(faces.tobytes())


def render(rekindle: Path, mesh: Path, options: list[str]) -> tuple[Any, int]:
    """The report, and the process's peak of memory in bytes. The images go beside the mesh."""
    report = mesh.with_suffix(".json")
    fov = math.degrees(2 * math.atan(SEEN / 2 / DISTANCE))
    command = [rekindle, "render", mesh, "--report", report, "-o", mesh.with_suffix(".pfm")]
    view = ["--look-at", f"0.5,{DISTANCE},0.5,0.5,0,0.5,0,0,-1", "--fov", str(fov)]
    image = ["--size", f"{PIXELS}x{PIXELS}", "--filter", "box", "--aov", "normal"]
    process = subprocess.Popen([*map(str, command), *view, *image, *options])
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"rekindle failed with status {os.waitstatus_to_exitcode(status)}")
    return json.loads(report.read_text()), usage.ru_maxrss * 1024


def worst_normal_error(layer: Path) -> float:
    pixels = layer.read_bytes().split(b"\n", 3)[3]
    found = np.frombuffer(pixels, "<f4").reshape(PIXELS, PIXELS, 3)[::-1]
    places = 0.5 + SEEN * ((np.arange(PIXELS) + 0.5) / PIXELS - 0.5)
    return float(np.abs(found - normals_at(places[None, :], places[:, None])).max())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rekindle", type=Path, help="the program")
    parser.add_argument("--millions", type=float, default=100, help="of triangles (100)")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--spp", default="256", help=f"for {PIXELS} x {PIXELS} pixels (256)")
    arguments = parser.parse_args()
    cells = math.ceil(math.sqrt(arguments.millions * 1e6 / 2))

    with tempfile.TemporaryDirectory() as folder:
        mesh = Path(folder) / "ripples.ply"
        write_ply(mesh, cells)
        file_bytes = mesh.stat().st_size
        start = time.perf_counter()
        options = ["--device", arguments.device, "--spp", arguments.spp]
        report, host_bytes = render(arguments.rekindle, mesh, options)
        seconds = time.perf_counter() - start
        error = worst_normal_error(mesh.with_suffix(".normal.pfm"))

    scene, run = report["scene"], report["runs"][0]
    triangles = scene["primitives"]

    def memory(count: int) -> str:
        return f"{count / 1e9:.2f} GB, {count / triangles:.0f} bytes a triangle"

    figures = {
        "device": f"{report['device']['name']}, beside {len(os.sched_getaffinity(0))} cores",
        "triangles": f"{triangles:,} of {2 * cells**2:,}",
        "file": memory(file_bytes),
        "load": f"{scene['load_seconds'] - scene['build_seconds']:.2f} s",
        "build": f"{scene['build_seconds']:.2f} s",
        "render": f"{run['seconds']:.2f} s for {PIXELS} x {PIXELS} pixels at {run['spp']} spp",
        "whole command": f"{seconds:.2f} s",
        "peak host memory": memory(host_bytes),
        "peak device memory": memory(run["peak_device_bytes"]),
        "worst normal": f"off by {error:.4f}, where {MOST_ERROR} is allowed",
    }
    for name, text in figures.items():
        print(f"{name:<20}{text}")
    return 0 if triangles == 2 * cells**2 and error < MOST_ERROR else 1


if __name__ == "__main__":
    sys.exit(main())
