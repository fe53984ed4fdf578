"""Times Rekindle and Mitsuba 3 on this machine. docs/performance.md gives the method.

The results are written after every row. With --only, the other sections of the file are kept if the
same machine, versions and settings made them. The exit code is 1 if any measurement failed.
"""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import drjit as dr
import mitsuba as mi
import time_to_error
from agreement import PUBLIC_SCENES, ROOT
from summary import failures, markdown, summarize
from throughput import CPU_SPP, SchedulerRows, measure_cpu, measure_startup
from workload import (
    SHARED_FILTERS,
    Row,
    Setup,
    Workload,
    read_workload,
    recording_failure,
    scene_file,
    scene_name,
    write_results,
)

SECTIONS = ("gpu", "schedulers", "startup", "cpu")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--scenes", nargs="+", default=PUBLIC_SCENES, help="XML files or names in $REKINDLE_SCENES")
    add("--only", nargs="+", choices=SECTIONS, default=SECTIONS, help="sections, in this order")
    add("--out", type=Path, default=ROOT / "bench/results.json", help="the results")
    add("--tables", action="store_true", help="print --out as Markdown, and measure nothing")
    add("--rekindle", default="rekindle", help="the program to time")
    add("--device", choices=("cuda", "cpu"), default="cuda", help="cpu tries it without a GPU")
    add("--pixels", type=int, default=1280 * 720, help="in an image of the scene's aspect")
    add("--spp", type=int, choices=(4, 16, 64, 256), default=64, help="Mitsuba's, for the target")
    add("--reference-spp", type=int, default=2048, help="both halves together")
    add("--seeds", type=int, default=3, help="images for each error")
    add("--roulette-depth", type=int, default=3, help="for both renderers")
    add("--filter", choices=SHARED_FILTERS, help="for both renderers, in place of the scene's")
    add("--timeout", type=float, default=120, help="seconds for one render")
    options = parser.parse_args()
    if options.tables:
        return options

    if min(options.pixels, options.roulette_depth, options.timeout) <= 0:
        parser.error("--pixels, --roulette-depth and --timeout must be positive")
    if not 2 <= options.seeds < min(time_to_error.REFERENCE_SEEDS):
        parser.error(f"--seeds must be from 2 to {min(time_to_error.REFERENCE_SEEDS) - 1}")
    if options.reference_spp < 8 * options.spp:
        parser.error("--reference-spp must be at least 8 times --spp")
    if not shutil.which(options.rekindle):
        parser.error(f"there is no program {options.rekindle}: use ./dev exec, or --rekindle")
    options.scenes = [scene_file(name) for name in options.scenes]
    for path in options.scenes:
        if not path.is_file():
            parser.error(f"there is no scene {path}")
    if len(set(map(scene_name, options.scenes))) < len(options.scenes):
        parser.error("two of the scenes have the same name")
    return options


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def describe_machine(setup: Setup) -> Row:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    hardware = {"cpu": cpu[1] if cpu else platform.machine(), "threads": setup.threads}
    versions = {"rekindle": output_of(setup.rekindle, "--version"), "mitsuba": mi.__version__}
    versions |= {"drjit": dr.__version__, "python": platform.python_version()}
    if setup.device == "cuda":
        query = "--query-gpu=name,driver_version", "--format=csv,noheader", "--id=0"
        hardware["gpu"], versions["driver"] = output_of("nvidia-smi", *query).rsplit(", ", 1)
    return {"hardware": hardware, "versions": versions}


def describe(setup: Setup, options: argparse.Namespace) -> Row:
    """All that the figures depend on, apart from the scenes."""
    names = ("device", "pixels", "spp", "reference_spp", "seeds", "roulette_depth", "filter")
    settings = {name: getattr(options, name) for name in names}
    return describe_machine(setup) | {"settings": settings}


def kept_rows(options: argparse.Namespace, description: Row) -> Row:
    """The sections of an earlier run that this one leaves alone."""
    if set(options.only) == set(SECTIONS) or not options.out.exists():
        return {}
    earlier = json.loads(options.out.read_text())
    kept = {name: rows for name, rows in earlier["rows"].items() if name not in options.only}
    for part, now in description.items():
        if kept and earlier[part] != now:
            raise ValueError(f"{options.out} has other {part}, {earlier[part]}: name another --out")
    return kept


def save(path: Path, results: Row) -> None:
    """Keeps what the other benchmarks have written there."""
    earlier = json.loads(path.read_text()) if path.exists() else {}
    results["summary"] = earlier.get("summary", {}) | summarize(results["rows"])
    write_results(path, earlier | results)


def prepare(setup: Setup, workloads: list[Workload], sections: list[str]) -> None:
    """Compiles Mitsuba's kernels and renders the untimed images, all at once.

    A job that fails is done again, alone, by the row that needs it, which records the reason.
    """
    jobs: list[Callable[[], object]] = []
    for work in workloads:
        if "gpu" in sections:
            jobs += time_to_error.preparations(setup, work)
        if "cpu" in sections:
            kernel = "llvm_ad_rgb", "independent", CPU_SPP
            jobs.append(partial(time_to_error.compile_kernel, setup, work, *kernel))
    with ThreadPoolExecutor(setup.threads) as pool:
        for future in [pool.submit(job) for job in jobs]:
            if error := future.exception():
                print(f"  while preparing: {error}", flush=True)


def run(setup: Setup, options: argparse.Namespace) -> Row:
    start = time.perf_counter()
    results = describe(setup, options)
    rows = kept_rows(options, results)
    workloads = [read_workload(p, options.pixels, options.roulette_depth) for p in options.scenes]
    if options.filter:
        workloads = [replace(work, filter=options.filter) for work in workloads]
    results |= {"summary": {}, "rows": rows}
    measures: dict[str, Callable[[Setup, Workload, Row], None]] = {
        "gpu": time_to_error.measure,
        "schedulers": SchedulerRows(setup.device).measure,
        "startup": measure_startup,
        "cpu": measure_cpu,
    }
    # Rows that are not reached stay empty, so that no mean is taken over some of the scenes.
    startup = [work for work in workloads if work.name == "conference"] or workloads[:1]
    plan = [
        (section, work, rows.setdefault(section, {}).setdefault(work.name, {}))
        for section in dict.fromkeys(options.only)
        for work in (startup if section == "startup" else workloads)
    ]

    prepare(setup, workloads, options.only)
    print(f"{time.perf_counter() - start:4.0f} s  prepared", flush=True)
    for section, work, row in plan:
        row |= {key: value for key, value in asdict(work).items() if key not in ("name", "path")}
        with recording_failure(row, "row"):
            measures[section](setup, work, row)
        save(options.out, results)
        print(f"{time.perf_counter() - start:4.0f} s  {section}: {work.name}", flush=True)
    return results


def main() -> int:
    options = parse_options()
    if options.tables:
        print(markdown(json.loads(options.out.read_text())), end="")
        return 0
    mi.set_variant("scalar_rgb")  # to read images and XML
    with tempfile.TemporaryDirectory() as folder:
        setup = Setup(
            rekindle=options.rekindle,
            device=options.device,
            threads=len(os.sched_getaffinity(0)),
            spp=options.spp,
            reference_spp=options.reference_spp,
            seeds=options.seeds,
            timeout=options.timeout,
            folder=Path(folder),
        )
        results = run(setup, options)
    print(f"\n{markdown(results)}", end="")
    return 1 if failures(results["rows"]) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"speed.py: {error}")
