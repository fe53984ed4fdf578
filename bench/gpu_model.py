"""Fits and checks the model by which a CPU's `compare` says what an H100 would pay.

It needs no GPU: the H100's times are those that speed.py has left in the results. It prints the
prices that fit two scenes best, for src/render/gpu_model.cpp, and the errors of those that are
built in. The exit code is 1 if one of the errors on the other scenes is above 25%.
"""

import argparse
import json
import subprocess
import tempfile
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from agreement import ROOT
from summary import table
from workload import Row, scene_file

FITTED = ("conference", "living-room")
TOLERANCE = 0.25


class Run(NamedTuple):
    costs: Row
    measured: float  # nanoseconds a path

    @property
    def modelled(self) -> float:
        return float(sum(cost["per_path"] * cost["nanoseconds"] for cost in self.costs.values()))


def count(program: str, scene: str, times: Row) -> dict[str, Run]:
    """At about the size that `compare` takes on two cores."""
    size = f"{times['width'] // 8}x{times['height'] // 8}"
    command = [program, "compare", str(scene_file(scene)), "--json", "--device=cpu", "--threads=2"]
    with tempfile.TemporaryDirectory() as folder:
        command += ["--size", size, "--spp=32", "--repeats=1", "-o", folder]
        runs = json.loads(subprocess.check_output(command, stderr=subprocess.PIPE))["runs"]
    return {
        name: Run(run["model"]["costs"], 1e9 / times[name]["paths_per_second"])
        for run in runs
        if (name := run["scheduler"]) in times
    }


def fit(runs: list[Run]) -> dict[str, float]:
    """The prices, none negative, with the least squared relative error."""
    names = list(runs[0].costs)
    shares = np.array([[run.costs[n]["per_path"] / run.measured for n in names] for run in runs])
    candidates = []
    for size in range(1, len(names) + 1):
        for used in map(list, combinations(range(len(names)), size)):
            prices = np.zeros(len(names))
            prices[used] = np.linalg.lstsq(shares[:, used], np.ones(len(shares)))[0]
            candidates.append(prices.clip(min=0))
    best = min(candidates, key=lambda prices: float(np.sum((shares @ prices - 1) ** 2)))
    return dict(zip(names, map(float, best), strict=True))


def speed_ups(runs: dict[str, Run]) -> dict[str, tuple[float, float]]:
    """Over `fixed-k`: modelled, and measured."""
    fixed = runs["fixed-k"]
    return {
        name: (fixed.modelled / run.modelled, fixed.measured / run.measured)
        for name, run in runs.items()
        if run is not fixed
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rekindle", default="rekindle", help="the program to run")
    parser.add_argument("--results", type=Path, default=ROOT / "bench/results.json")
    options = parser.parse_args()
    rows = json.loads(options.results.read_text())["rows"]["schedulers"]
    scenes = {scene: count(options.rekindle, scene, times) for scene, times in rows.items()}

    prices = fit([run for scene in FITTED for run in scenes[scene].values()])
    print(table("Best prices", ["cost", "nanoseconds"], [list(item) for item in prices.items()]))
    ratios = {scene: speed_ups(runs) for scene, runs in scenes.items()}
    lines = [[s, *(f"{a:.2f} / {b:.2f}" for a, b in row.values())] for s, row in ratios.items()]
    print(table("Over fixed-k: modelled / measured", ["scene", *ratios[FITTED[0]]], lines))
    checked = [pair for s, row in ratios.items() if s not in FITTED for pair in row.values()]
    worst = max(abs(modelled / measured - 1) for modelled, measured in checked)
    print(f"The worst error on a scene that was not fitted is {worst:.0%}.")
    return 0 if worst <= TOLERANCE else 1


if __name__ == "__main__":
    raise SystemExit(main())
