"""Measures checkpoints and ranks, and prints the tables of docs/checkpoints.md.

    python3 bench/scaling.py build/bin/rekindle --device cuda

It takes about a minute, and wants an idle machine.
"""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LOCAL_MPI = Path(__file__).resolve().parent.parent / "tools/local-mpi"
REPEATS = 3
FILM_BYTES_PER_PIXEL = 192
DEFAULT_INTERVAL = 60.0
#: Assumed, and not measured: 100 Gbit/s between any two ranks.
NETWORK_BYTES_PER_SECOND = 12.5e9

Size = tuple[int, int]
Run = dict[str, Any]


@dataclass
class Bench:
    rekindle: Path
    scene: str
    device: str
    size: Size
    folder: Path

    def run(self, spp: int, *options: object, size: Size | None = None, ranks: int = 0) -> Run:
        width, height = size or self.size
        command: list[object] = [LOCAL_MPI, "mpirun", "-n", ranks] if ranks else []
        command += [self.rekindle, "render", self.scene, "--json", "--device", self.device]
        command += ["--size", f"{width}x{height}", "--spp", spp, *options]
        command += ["--mpi"] if ranks else []
        start = time.perf_counter()
        output = subprocess.run(list(map(str, command)), capture_output=True, check=False)
        wall = time.perf_counter() - start
        if output.returncode != 0:
            raise SystemExit(output.stderr.decode())
        report = json.loads(output.stdout)
        run: Run = report["runs"][0]
        return run | {"wall": wall, "device": report["device"]["name"]}

    def spp_for(self, seconds: float, *options: object, size: Size | None = None) -> int:
        return int(self.run(2**24, "--time", seconds, *options, size=size)["spp"])


def measure_checkpoints(bench: Bench) -> None:
    spp = bench.spp_for(1)
    runs = [bench.run(spp, "--checkpoint", bench.folder / f"{i}.ckpt") for i in range(REPEATS)]
    seconds = statistics.median(run["checkpoints"]["seconds"] for run in runs)
    size = runs[0]["checkpoints"]["bytes"]
    interval = max(DEFAULT_INTERVAL, 100 * seconds)
    print("| device | spp | file | bytes a pixel | one save | cost at the default interval |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {runs[0]['device']} | {spp} | {size / 1e6:.0f} MB | {size / math.prod(bench.size):.0f} "
        f"| {seconds:.2f} s | {seconds / interval:.2%} |\n"
    )


def measure_two_ranks(bench: Bench) -> None:
    """On the CPU, with one thread each."""
    options = ("--device", "cpu", "--threads", 1)
    size = (320, 180)
    spp = bench.spp_for(1, *options, size=size) * 16
    one, two = (bench.run(spp, *options, size=size, ranks=ranks) for ranks in (1, 2))
    print(f"| 320x180, {spp} spp | one rank | two ranks | speed-up |\n|---|---|---|---|")
    for name, key in (("rendering", "seconds"), ("the whole `mpirun`", "wall")):
        print(f"| {name} | {one[key]:.2f} s | {two[key]:.2f} s | {one[key] / two[key]:.2f} |")
    print()


def model_scaling(bench: Bench, spp: int) -> None:
    """A rank's pixels are as many, and as far apart, as those of a smaller image."""
    pairs = [bench.run(2, ranks=2) for _ in range(REPEATS)]
    join = statistics.median(run["join_seconds"] for run in pairs)
    start = statistics.median(run["wall"] - run["seconds"] - run["join_seconds"] for run in pairs)
    hop = FILM_BYTES_PER_PIXEL * math.prod(bench.size) / NETWORK_BYTES_PER_SECOND
    print(f"Measured: start {start:.2f} s, join {join:.2f} s. Assumed: hop {hop:.3f} s.\n")
    print("| ranks | a rank's paths/s, measured | render | start, join and hops |", end="")
    print(" modelled speed-up | modelled efficiency |\n|---|---|---|---|---|---|")
    alone = 0.0
    for side in (1, 2, 4, 8, 16, 32):
        ranks = side * side
        size = (max(bench.size[0] // side, 1), max(bench.size[1] // side, 1))
        rate = bench.run(bench.spp_for(1, size=size), size=size)["paths_per_second"]
        render = math.prod(bench.size) * spp / ranks / rate
        rest = start + (join + hop * math.log2(ranks) if ranks > 1 else 0)
        alone = alone or render + rest
        gain = alone / (render + rest)
        print(
            f"| {ranks:,} | {rate / 1e6:,.4g} M | {render:,.1f} s | {rest:.1f} s "
            f"| {gain:,.1f} | {gain / ranks:.0%} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rekindle", type=Path, help="the program, with rekindle-mpi beside it")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--scene", default="meeting-room")
    parser.add_argument("--size", type=int, nargs=2, default=[1920, 1080], metavar=("W", "H"))
    parser.add_argument("--spp", type=int, default=2**20, help="of the modelled render")
    parser.add_argument("--folder", type=Path, default=Path(), help="on the disk to measure")
    parser.add_argument("--only", choices=["checkpoints", "ranks", "model"])
    args = parser.parse_args()
    width, height = args.size
    print(f"{args.scene}, {width}x{height}\n")
    with tempfile.TemporaryDirectory(dir=args.folder) as folder:
        bench = Bench(
            args.rekindle.resolve(), args.scene, args.device, (width, height), Path(folder)
        )
        if args.only in (None, "checkpoints"):
            measure_checkpoints(bench)
        if args.only in (None, "ranks"):
            measure_two_ranks(bench)
        if args.only in (None, "model"):
            model_scaling(bench, args.spp)


if __name__ == "__main__":
    main()
