"""Measures the time and the host memory that loading takes, on generated meshes.

Each file is a rippled grid with normals and texture coordinates. A render of one pixel reads it,
builds the BVH and uploads it. The exit code is 1 if a mesh of 10 million triangles or more takes
300 bytes a triangle.
"""

import argparse
import json
import math
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MOST_BYTES = 300
LARGE = 10_000_000


@dataclass
class Grid:
    vertices: NDArray[np.float32]  # position, normal and texture coordinates
    triangles: NDArray[np.uint32]


def make_grid(triangles: float) -> Grid:
    cells = math.ceil(math.sqrt(triangles / 2))
    u, v = (axis.ravel() / cells for axis in np.mgrid[: cells + 1, : cells + 1])
    height = 0.02 * np.sin(40 * u) * np.sin(40 * v)
    slope_u = 0.8 * np.cos(40 * u) * np.sin(40 * v)
    slope_v = 0.8 * np.sin(40 * u) * np.cos(40 * v)
    normal = np.stack([-slope_u, np.ones_like(u), -slope_v])
    normal /= np.linalg.norm(normal, axis=0)
    corner = np.arange((cells + 1) ** 2).reshape(cells + 1, cells + 1)[:-1, :-1].ravel()
    offsets = np.array([0, 1, cells + 2, 0, cells + 2, cells + 1])
    return Grid(
        np.column_stack([u, height, v, *normal, u, v]).astype("<f4"),
        (corner[:, None] + offsets).reshape(-1, 3).astype("<u4"),
    )


def write_obj(path: Path, grid: Grid) -> None:
    tables = [
        ("v %.7f %.7f %.7f\n", grid.vertices[:, :3]),
        ("vn %.4f %.4f %.4f\n", grid.vertices[:, 3:6]),
        ("vt %.6f %.6f\n", grid.vertices[:, 6:]),
        ("f" + " %d/%d/%d" * 3 + "\n", np.repeat(grid.triangles + 1, 3, axis=1)),
    ]
    with path.open("w") as file:
        for line, table in tables:
            for rows in np.array_split(table, 100):
                file.write(line * len(rows) % tuple(rows.ravel().tolist()))


def write_ply(path: Path, grid: Grid) -> None:
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(grid.vertices)}"]
    header += [f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz", "u", "v")]
    header += [f"element face {len(grid.triangles)}", "property list uchar uint vertex_indices"]
    faces = np.insert(grid.triangles.view(np.uint8), 0, 3, axis=1)
    text = "\n".join([*header, "end_header\n"])
    path.write_bytes(text.encode() + grid.vertices.tobytes() + faces.tobytes())


def write_glb(path: Path, grid: Grid) -> None:
    vertices, indices = grid.vertices.tobytes(), grid.triangles.tobytes()
    floats = {"bufferView": 0, "componentType": 5126, "count": len(grid.vertices)}
    attributes = {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 3}]}],
        "accessors": [
            floats | {"type": "VEC3", "min": [0, -0.02, 0], "max": [1, 0.02, 1]},
            floats | {"type": "VEC3", "byteOffset": 12},
            floats | {"type": "VEC2", "byteOffset": 24},
            {"bufferView": 1, "componentType": 5125, "count": len(indices) // 4, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": len(vertices), "byteStride": 32},
            {"buffer": 0, "byteLength": len(indices), "byteOffset": len(vertices)},
        ],
        "buffers": [{"byteLength": len(vertices) + len(indices)}],
    }
    text = json.dumps(document).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", vertices + indices)]
    body = b"".join(len(data).to_bytes(4, "little") + kind + data for kind, data in chunks)
    path.write_bytes(b"glTF\2\0\0\0" + (12 + len(body)).to_bytes(4, "little") + body)


WRITERS: dict[str, Callable[[Path, Grid], None]] = {
    "obj": write_obj,
    "ply": write_ply,
    "glb": write_glb,
}


def write_mesh(path: Path, triangles: float) -> None:
    WRITERS[path.suffix[1:]](path, make_grid(triangles))


def measure(rekindle: Path, path: Path, device: str) -> tuple[int, float, float, int]:
    """The triangles, the seconds of loading, the processor's seconds, and the peak in bytes."""
    report = path.with_suffix(".json")
    command = [str(rekindle), "render", str(path), "--report", str(report), "--device", device]
    process = subprocess.Popen([*command, "--size", "1x1", "--spp", "1"])
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"rekindle failed on {path.name}")
    scene = json.loads(report.read_text())["scene"]
    busy = usage.ru_utime + usage.ru_stime
    return scene["primitives"], scene["load_seconds"], busy, usage.ru_maxrss * 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rekindle", type=Path, help="the program")
    parser.add_argument("--millions", type=float, nargs="+", default=[1, 10], help="of triangles")
    parser.add_argument("--formats", nargs="+", choices=list(WRITERS), default=list(WRITERS))
    parser.add_argument("--device", default="cpu", help="cpu, the default, takes most host memory")
    arguments = parser.parse_args()

    print("| format | triangles | file, MB | seconds | processor seconds | peak bytes a triangle |")
    print("|---|---|---|---|---|---|", flush=True)
    within_limit = True
    for name in arguments.formats:
        for millions in arguments.millions:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / f"grid.{name}"
                # A child's peak starts at its parent's, so the arrays live in another process.
                writer = multiprocessing.Process(target=write_mesh, args=(path, millions * 1e6))
                writer.start()
                writer.join()
                count, seconds, busy, peak = measure(arguments.rekindle, path, arguments.device)
                figures = f"{path.stat().st_size / 1e6:.0f} | {seconds:.2f} | {busy:.1f}"
            print(f"| {name} | {count:,} | {figures} | {peak / count:.0f} |", flush=True)
            within_limit &= count < LARGE or peak / count < MOST_BYTES
    return 0 if within_limit else 1


if __name__ == "__main__":
    sys.exit(main())
