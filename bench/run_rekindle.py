"""Runs `rekindle render` and reads its report."""

import json
import subprocess
import time
from pathlib import Path

from workload import Row, Setup, Workload, exit_error

KEPT = ("scheduler", "spp", "seconds", "paths_per_second", "rays_per_second", "pool", "fixed_k")
ALSO_KEPT = ("noise", "noise_seconds", "guide")


def render(setup: Setup, work: Workload, output: Path, *options: object, device: str = "") -> Row:
    """`seconds` leaves loading out; `wall_seconds` is the life of the process."""
    command = [setup.rekindle, "render", work.path, "--json", "-o", output, *options]
    command += ["--size", f"{work.width}x{work.height}", "--filter", work.filter]
    if work.roulette_depth is not None:
        command += ["--roulette-depth", work.roulette_depth]
    command += ["--device", device or setup.device, "--threads", setup.threads]
    start = time.perf_counter()
    process = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=setup.timeout, check=False
    )
    wall_seconds = time.perf_counter() - start
    if process.returncode != 0:
        raise exit_error("rekindle", process.returncode, process.stderr)

    report = json.loads(process.stdout)
    max_depth = report["settings"]["max_depth"]
    if (-1 if max_depth is None else max_depth) != work.max_depth:
        raise RuntimeError(f"Rekindle read a depth of {max_depth}, and Mitsuba {work.max_depth}")
    run = report["runs"][0]
    return {key: run[key] for key in KEPT + ALSO_KEPT if key in run} | {
        "load_seconds": report["scene"]["load_seconds"],
        "wall_seconds": wall_seconds,
    }


def timing(setup: Setup, work: Workload, spp: int, *options: object, device: str = "") -> Row:
    """A render whose image nobody reads."""
    return render(setup, work, setup.folder / "timed.pfm", "--spp", spp, *options, device=device)


def image_file(setup: Setup, work: Workload, spp: int, seed: int) -> Path:
    """Renders the image unless that has been done. Any number of these may run at once."""
    path = setup.folder / f"{work.name}-{spp}-{seed}.pfm"
    if not path.exists():
        render(setup, work, path, "--spp", spp, "--seed", seed)
    return path
