"""The rows that need no reference image: the schedulers, the CPU and start-up."""

import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import run_rekindle
from curves import climb
from run_mitsuba import Mitsuba
from workload import FIRST_IMAGE_SPP, Row, Setup, Workload, recording_failure

POOLS = {"cuda": [2**n for n in range(20, 27)], "cpu": [2**n for n in range(10, 15)]}
CPU_SPP = 4
CPU_ROUNDS = 4
STARTUP_RUNS = 3


class SchedulerRows:
    """Tries every pool on the first scene. On the others it climbs from the last best one."""

    def __init__(self, device: str) -> None:
        self.first_pools = POOLS[device]

    def measure(self, setup: Setup, work: Workload, row: Row) -> None:
        run = partial(run_rekindle.timing, setup, replace(work, roulette_depth=1), 2 * setup.spp)
        row["roulette_depth"] = 1
        row["default"] = run()
        row[row["default"]["scheduler"]] = row["default"]
        pools: Row = row.setdefault("fixed-k_pools", {})

        def fixed_k_rate(pool: int) -> float:
            pools[str(pool)] = run("--scheduler", "fixed-k", "--bias", "1%", "--pool", pool)
            return float(pools[str(pool)]["paths_per_second"])

        best = climb(fixed_k_rate, POOLS[setup.device], self.first_pools)
        self.first_pools = [best]
        row["fixed-k"] = pools[str(best)]
        for name in ("wait-all", "compact", "regen", "megakernel", "persistent"):
            if name not in row:
                row[name] = run("--scheduler", name)


def for_a_second(render: Callable[[int], Row], warm_up: bool = False) -> Callable[[], Row]:
    """Returns a render of about a second, from a trial. A warm-up is no trial, as it compiles."""
    if warm_up:
        render(CPU_SPP)
    return partial(render, max(round(CPU_SPP / render(CPU_SPP)["seconds"]), CPU_SPP))


def measure_cpu(setup: Setup, work: Workload, row: Row) -> None:
    """On shared cores a second's speed can halve, so the three take turns, and keep their best."""
    ours = partial(run_rekindle.timing, setup, work, device="cpu")
    renders = {"rekindle": for_a_second(ours)}
    loaded: dict[str, Row] = {"rekindle": {}}
    with ExitStack() as workers:
        for variant in ("scalar_rgb", "llvm_ad_rgb"):
            with recording_failure(row, variant):
                mitsuba = workers.enter_context(Mitsuba(setup, work, variant))
                render = partial(mitsuba.render, "independent")
                renders[variant] = for_a_second(render, warm_up=variant != "scalar_rgb")
                loaded[variant] = mitsuba.loaded
        rounds = [{name: render() for name, render in renders.items()} for _ in range(CPU_ROUNDS)]
    for name in renders:
        runs = [one[name] for one in rounds]
        rates = [run["paths_per_second"] for run in runs]
        row[name] = runs[rates.index(max(rates))] | loaded[name] | {"all_paths_per_second": rates}


def measure_startup(setup: Setup, work: Workload, row: Row) -> None:
    """From the start of a process to its PNG. Mitsuba compiles, as it does for a new scene."""
    output = setup.folder / "first.png"
    render = partial(run_rekindle.render, setup, work, output, "--spp", FIRST_IMAGE_SPP)
    row["rekindle_runs"] = [render()["wall_seconds"] for _ in range(STARTUP_RUNS)]
    row["rekindle_seconds"] = statistics.median(row["rekindle_runs"])
    with Mitsuba(setup, work, setup.variant, cold=True) as mitsuba:
        start = time.perf_counter()
        mitsuba.render("independent", FIRST_IMAGE_SPP, 0, output)
        row["mitsuba_cold_seconds"] = time.perf_counter() - start
