"""Renders glTF models with Rekindle and with Cycles, from one camera under one sky.

The sky is hidden from the camera, so only the model counts. The difference is the summed absolute
difference of block means, as a share of Cycles' sum. The sheet shows each pair with Rekindle on the
left, in the order of the table. The exit code is 1 unless four models in five are within 3%.
"""

import argparse
import hashlib
import itertools
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float64]
Job = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
CYCLES_RENDERER = Path(__file__).with_name("cycles_model.py")
TOLERANCE = 0.03
BLOCKS = 8
FOV = 30
PAIRS_IN_A_ROW = 3
SKY_WIDTH, SKY_HEIGHT = 256, 128


def unit(*vector: float) -> Image:
    return np.asarray(np.array(vector) / math.hypot(*vector))


def sky_map(latitudes: Image, first_longitude: float) -> Image:
    """Blue above and brown below, with a warm key light and a cool one from behind."""
    turns = (np.arange(SKY_WIDTH) + 0.5) / SKY_WIDTH + first_longitude
    theta, phi = np.meshgrid(np.pi * latitudes, 2 * np.pi * turns, indexing="ij")
    way = np.dstack([np.sin(theta) * np.sin(phi), np.cos(theta), -np.sin(theta) * np.cos(phi)])
    above = 0.5 + 0.5 * np.tanh(8 * way[..., 1:2])
    light: Image = above * (0.4, 0.5, 0.7) + (1 - above) * (0.2, 0.17, 0.14)
    for towards, colour in ((unit(-1, 1.2, 1), (9, 8, 6)), (unit(1, 0.4, -0.6), (2, 3, 4))):
        light += np.exp(24 * (way @ towards - 1))[..., None] * colour
    return light


def write_skies(folder: Path) -> None:
    """Rekindle's first and last rows lie on the poles. Blender's starts a quarter turn before."""
    rows = sky_map(np.linspace(0, 1, SKY_HEIGHT), 0)[::-1].astype("<f4")
    (folder / "sky.pfm").write_bytes(b"PF\n%d %d\n-1\n" % (SKY_WIDTH, SKY_HEIGHT) + rows.tobytes())
    np.save(folder / "sky.npy", sky_map((np.arange(SKY_HEIGHT) + 0.5) / SKY_HEIGHT, -0.25))


def run(*command: object) -> str:
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{process.stderr}")
    return process.stdout


def plan(model: Path, options: argparse.Namespace) -> Job:
    """The camera stands back until it sees the model's whole box."""
    bounds = json.loads(run(options.rekindle, "info", model, "--json"))["scene"]["bounds"]
    corners = np.array(list(itertools.product(*zip(bounds["low"], bounds["high"], strict=True))))
    target = corners.mean(axis=0)
    back = unit(0.35, 0.3, 1)
    right = unit(back[2], 0, -back[0])
    x, y, z = np.array([right, np.cross(back, right), back]) @ (corners - target).T
    distance = np.max(z + np.maximum(abs(x), abs(y)) / math.tan(math.radians(FOV / 2)))
    job: Job = {"eye": (target + back * distance).round(4).tolist(), "fov": FOV}
    job |= {"target": target.round(4).tolist(), "size": options.size, "spp": options.spp}
    job["complete"] = options.complete
    inputs = (model, *sorted(ROOT.glob("bench/cycles_*.py")), options.cache / "sky.npy")
    key = hashlib.sha256(b"".join([json.dumps(job).encode(), *map(Path.read_bytes, inputs)]))
    return job | {
        "model": str(model),
        "sky": str(options.cache / "sky.npy"),
        "output": str(options.cache / f"{model.stem}-{key.hexdigest()[:12]}.npy"),
        "threads": options.threads,
    }


def render_with_cycles(jobs: list[Job], options: argparse.Namespace) -> None:
    """Only those that are not in the cache."""
    if missing := [job for job in jobs if not Path(job["output"]).exists()]:
        (options.cache / "jobs.json").write_text(json.dumps(missing))
        run(options.cycles, CYCLES_RENDERER, options.cache / "jobs.json")


def render_with_rekindle(job: Job, options: argparse.Namespace) -> Image:
    size, image = job["size"], options.cache / "image.pfm"
    view = ["--look-at", ",".join(map(str, job["eye"] + job["target"])), "--fov", job["fov"]]
    view += ["--size", f"{size}x{size}", "--filter", "box", "--transparent"]
    view += ["--env", options.cache / "sky.pfm", "--spp", job["spp"], "--threads", job["threads"]]
    run(options.rekindle, "render", job["model"], *view, "-o", image)
    pixels = np.frombuffer(image.read_bytes()[-12 * size * size :], "<f4")
    return pixels.reshape(size, size, 3)[::-1].astype(np.float64)


def difference(image: Image, reference: Image) -> float:
    side = len(image) // BLOCKS
    blocks = (image - reference).reshape(BLOCKS, side, BLOCKS, side, 3).sum(axis=(1, 3))
    return float(abs(blocks).sum() / reference.sum())


def write_sheet(pairs: list[Image], path: Path) -> None:
    pairs = pairs + [np.zeros_like(pairs[0])] * (-len(pairs) % PAIRS_IN_A_ROW)
    rows = [pairs[i : i + PAIRS_IN_A_ROW] for i in range(0, len(pairs), PAIRS_IN_A_ROW)]
    sheet = np.vstack([np.hstack(row) for row in rows])
    codes = (255 * sheet.clip(0, 1) ** (1 / 2.2)).round().astype(np.uint8)

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", codes.shape[1], codes.shape[0], 8, 2, 0, 0, 0)
    packed = zlib.compress(b"".join(b"\0" + row.tobytes() for row in codes))
    chunks = map(chunk, (b"IHDR" + header, b"IDAT" + packed, b"IEND"))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path, help="GLB files (REKINDLE_SCENES/assets)")
    parser.add_argument("--cycles", required=True, help="a Python that has bpy")
    parser.add_argument(
        "--complete",
        action="store_true",
        help="give Cycles the iridescence and the hidden back faces that Blender's importer drops",
    )
    parser.add_argument("--rekindle", type=Path, default=ROOT / "build/bin/rekindle")
    parser.add_argument("--size", type=int, default=128, help=f"a multiple of {BLOCKS}")
    parser.add_argument("--spp", type=int, default=64)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--sheet", type=Path, default=Path("models.png"))
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "cycles-models"))
    options = parser.parse_args()
    if not options.models and "REKINDLE_SCENES" in os.environ:
        options.models = sorted(Path(os.environ["REKINDLE_SCENES"]).glob("assets/*/*.glb"))
    if not options.models:
        parser.error("name some models, or set REKINDLE_SCENES")
    if options.size % BLOCKS != 0:
        parser.error(f"--size must be a multiple of {BLOCKS}")
    return options


def main() -> int:
    options = parse_options()
    options.cache.mkdir(parents=True, exist_ok=True)
    write_skies(options.cache)
    jobs = [plan(model, options) for model in options.models]
    render_with_cycles(jobs, options)

    print("| model | difference | brightness over Cycles' |\n|---|---|---|")
    pairs, close = [], 0
    for job in jobs:
        ours, theirs = render_with_rekindle(job, options), np.load(job["output"])
        share = difference(ours, theirs[..., :3])
        close += share < TOLERANCE
        ratio = ours.sum() / theirs[..., :3].sum()
        print(f"| {Path(job['model']).stem} | {share:.1%} | {ratio:.3f} |", flush=True)
        backdrop = 0.1 * (1 - theirs[..., 3:])
        pairs.append(np.hstack([ours + backdrop, theirs[..., :3] + backdrop]))
    write_sheet(pairs, options.sheet)
    print(f"\n{close} of {len(jobs)} are within {TOLERANCE:.0%}; {options.sheet} shows the pairs")
    return 0 if 5 * close >= 4 * len(jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
