"""Fits and checks the model by which a CPU's `compare` says what an H100 would pay.

`times` needs the GPU, and `counts` does not. Both join bench/results.json. The output has the
prices that fit the first two scenes best, for src/render/gpu_model.cpp, and the errors of those
that are built in.
"""

import argparse
import json
import subprocess
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
from agreement import ROOT
from summary import table
from workload import Row, scene_file, write_results

FITTED = ("conference", "living-room")
CHECKED = ("cornell-box", "veach-mis", "veach-ajar", "staircase")
SCHEDULERS = ("fixed-k", "wait-all", "compact", "regen", "megakernel", "persistent")
TOLERANCE = 0.25


def report(program: str, command: str, scene: str, *options: str) -> Row:
    arguments = [program, command, str(scene_file(scene)), "--json", "--roulette-depth", "1"]
    return dict(json.loads(subprocess.check_output([*arguments, *options], stderr=subprocess.PIPE)))


def times(program: str, scene: str, folder: Path) -> Row:
    options = "--device", "cuda", "--size", "1280x720", "--spp", "128", "-o", str(folder / "a.pfm")
    reports = [report(program, "render", scene, "--scheduler", s, *options) for s in SCHEDULERS]
    runs = [one["runs"][0] for one in reports]
    return {
        "device": reports[0]["device"]["name"],
        "nanoseconds": {run["scheduler"]: 1e9 / run["paths_per_second"] for run in runs},
    }


def counts(program: str, scene: str, folder: Path) -> Row:
    """At the size that `compare` takes on two cores."""
    options = "--device", "cpu", "--threads", "2", "--size", "160x90", "--spp", "32"
    runs = report(program, "compare", scene, *options, "--repeats", "1", "-o", str(folder))["runs"]
    return {run["scheduler"]: run["model"]["costs"] for run in runs}


def fit(rows: Row) -> dict[str, float]:
    """The prices, none negative, with the least squared relative error."""
    names = list(rows[FITTED[0]]["counts"]["regen"])
    shares = np.array(
        [
            [cost["per_path"] / rows[scene]["times"]["nanoseconds"][s] for cost in costs.values()]
            for scene in FITTED
            for s, costs in rows[scene]["counts"].items()
        ]
    )
    candidates = []
    for size in range(1, len(names) + 1):
        for used in map(list, combinations(range(len(names)), size)):
            prices = np.zeros(len(names))
            prices[used] = np.linalg.lstsq(shares[:, used], np.ones(len(shares)))[0]
            candidates.append(prices.clip(min=0))
    best = min(candidates, key=lambda prices: float(np.sum((shares @ prices - 1) ** 2)))
    return dict(zip(names, map(float, best), strict=True))


def speed_ups(row: Row) -> list[tuple[float, float]]:
    """Over `fixed-k`: modelled, and measured."""
    measured = row["times"]["nanoseconds"]
    modelled = {
        scheduler: sum(cost["per_path"] * cost["nanoseconds"] for cost in costs.values())
        for scheduler, costs in row["counts"].items()
    }
    return [
        (modelled["fixed-k"] / modelled[s], measured["fixed-k"] / measured[s])
        for s in SCHEDULERS[1:]
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="*", choices=("times", "counts"), default=["times", "counts"]
    )
    parser.add_argument("--rekindle", default="rekindle", help="the program to run")
    parser.add_argument("--out", type=Path, default=ROOT / "bench/results.json")
    options = parser.parse_args()
    results = json.loads(options.out.read_text()) if options.out.exists() else {"summary": {}}
    rows = results.setdefault("gpu_model", {scene: {} for scene in FITTED + CHECKED})
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only:
            for scene, row in rows.items():
                measure = times if part == "times" else counts
                row[part] = measure(options.rekindle, scene, Path(folder))
                write_results(options.out, results)
    if any(len(row) < 2 for row in rows.values()):
        return 0
    ratios = {scene: speed_ups(row) for scene, row in rows.items()}
    worst = max(abs(ours / true - 1) for scene in CHECKED for ours, true in ratios[scene])
    lines = [[scene, *(f"{a:.2f} / {b:.2f}" for a, b in pairs)] for scene, pairs in ratios.items()]
    print(table("Best prices", ["cost", "nanoseconds"], [list(item) for item in fit(rows).items()]))
    print(table("Over fixed-k: modelled / measured", ["scene", *SCHEDULERS[1:]], lines))
    print(f"The worst error on a scene that was not fitted is {worst:.0%}.")
    return 0 if worst <= TOLERANCE else 1


if __name__ == "__main__":
    raise SystemExit(main())
