"""Rekindle against Mitsuba on one device: first image, paths per second and time to error."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import run_rekindle
from agreement import read_image
from curves import LADDER_STEP, bracket, log_log
from noise import Reference
from run_mitsuba import Mitsuba
from workload import FIRST_IMAGE_SPP, Row, Setup, Workload, recording_failure

SAMPLERS = ("independent", "stratified", "multijitter", "ldsampler", "orthogonal")
REFERENCE_SEEDS = (1001, 1002)
ORTHOGONAL_SPP = (4, 9, 25, 49, 121, 169, 289, 361, 529, 841, 961)  # the squares of primes


def spp_for(sampler: str, spp: int) -> int:
    """The nearest count that the sampler can take, where it would round far up by itself."""
    return min(ORTHOGONAL_SPP, key=lambda n: abs(n - spp)) if sampler == "orthogonal" else spp


def compile_kernel(setup: Setup, work: Workload, variant: str, sampler: str, spp: int) -> None:
    """Leaves the kernel in Mitsuba's disk cache."""
    with Mitsuba(setup, work, variant) as mitsuba:
        mitsuba.render(sampler, spp_for(sampler, spp))


def preparations(setup: Setup, work: Workload) -> list[Callable[[], object]]:
    """Work that is not timed, so that it may all run at once. `measure` does what is left of it."""
    image = partial(run_rekindle.image_file, setup, work)
    kernel = partial(compile_kernel, setup, work, setup.variant)
    # The independent sampler's kernel is the same at every count from 4 up.
    return [
        *(partial(kernel, name, 4 if name == "independent" else setup.spp) for name in SAMPLERS),
        *(partial(image, setup.reference_spp // 2, seed) for seed in REFERENCE_SEEDS),
        *(partial(image, setup.spp, seed) for seed in range(setup.seeds)),
    ]


def rate(run: Row) -> float:
    return float(run["paths_per_second"])


class Peer:
    """Mitsuba's side. Its figures go into `row` as they are measured."""

    def __init__(self, setup: Setup, mitsuba: Mitsuba, row: Row) -> None:
        self.setup = setup
        self.mitsuba = mitsuba
        self.row = row
        self.launches: list[Row] = row.setdefault("launches", [])
        self.images: dict[str, list[Path]] = {}

    def first_image(self) -> None:
        start = time.perf_counter()
        output = self.setup.folder / "first.png"
        self.launches.append(self.mitsuba.render("independent", FIRST_IMAGE_SPP, 0, output))
        self.row |= self.mitsuba.loaded | {"first_image_seconds": time.perf_counter() - start}

    def next_seed(self, sampler: str) -> Row:
        seed = len(self.images.get(sampler, []))
        path = self.setup.folder / f"mitsuba-{sampler}-{seed}.pfm"
        run = self.mitsuba.render(sampler, spp_for(sampler, self.setup.spp), seed, path)
        self.images.setdefault(sampler, []).append(path)
        self.launches.append(run)
        return run

    def best_sampler(self, reference: Reference) -> str:
        """The one with the least product of time and error."""
        costs: dict[str, float] = {}
        for sampler in SAMPLERS:
            with recording_failure(self.row, sampler):
                run = self.next_seed(sampler)
                run["error"] = reference.error([read_image(self.images[sampler][0])])
                costs[sampler] = run["seconds"] * run["error"]
        if not costs:
            raise RuntimeError("none of the samplers rendered")
        return min(costs, key=lambda sampler: costs[sampler])

    def launch_size_gain(self) -> float:
        """Tries the fastest sampler at other sizes: its best rate over that at the usual size."""
        surveyed = (self.fastest_at_usual_size(sampler) for sampler in self.images)
        sampler = max(surveyed, key=rate)["sampler"]
        for spp in (max(self.setup.spp // LADDER_STEP, 1), self.setup.spp * LADDER_STEP):
            with recording_failure(self.row, f"{sampler} at {spp} spp"):
                self.launches.append(self.mitsuba.render(sampler, spp_for(sampler, spp)))
        self.row["fastest"] = max(self.launches, key=rate)
        return rate(self.row["fastest"]) / rate(self.fastest_at_usual_size(sampler))

    def fastest_at_usual_size(self, sampler: str) -> Row:
        usual = sampler, spp_for(sampler, self.setup.spp)
        return max((r for r in self.launches if (r["sampler"], r["spp"]) == usual), key=rate)

    def measure(self, reference: Reference) -> float:
        """Returns the error that it reached, which is then Rekindle's target."""
        self.first_image()
        sampler = self.best_sampler(reference)
        for _ in range(1, self.setup.seeds):
            self.next_seed(sampler)
        gain = self.launch_size_gain()

        images = [read_image(path) for path in self.images[sampler]]
        error, variance = reference.error(images), reference.variance(images)
        run = self.fastest_at_usual_size(sampler)
        self.row["to_error"] = {
            "sampler": sampler,
            "spp": run["spp"],
            "seconds": run["seconds"] / gain,
            "launch_size_gain": gain,
            "against_reference": error,
            "between_seeds": variance,
            "brightness": reference.brightness(images),
        }
        return min(error, variance)


def rekindle_to_error(
    setup: Setup, work: Workload, reference: Reference, target: float, runs: list[Row]
) -> Row:
    """The samples that reach `target`, and their time between those of the timed `runs`."""

    def error_at(spp: int) -> float:
        with ThreadPoolExecutor(setup.threads) as pool:
            paths = pool.map(partial(run_rekindle.image_file, setup, work, spp), range(setup.seeds))
        return reference.error([read_image(path) for path in paths])

    ladder = bracket(error_at, target, setup.spp, setup.reference_spp // 2)
    spp = max(log_log([(error, n) for n, error in ladder.items()], target), 1.0)
    times = [(run["spp"], run["seconds"]) for run in runs]
    return {
        "spp": spp,
        "bracketed": min(ladder.values()) <= target <= max(ladder.values()),
        "seconds": log_log(times, spp),
        "errors": {str(n): error for n, error in sorted(ladder.items())},
    }


def measure(setup: Setup, work: Workload, row: Row) -> None:
    first = run_rekindle.render(setup, work, setup.folder / "first.png", "--spp", FIRST_IMAGE_SPP)
    long = run_rekindle.timing(setup, work, max(setup.spp, FIRST_IMAGE_SPP) * LADDER_STEP)
    ours: Row = {"first_image_seconds": first["wall_seconds"], "short": first, "long": long}
    row["rekindle"] = ours

    half = partial(run_rekindle.image_file, setup, work, setup.reference_spp // 2)
    reference = Reference(*(read_image(half(seed)) for seed in REFERENCE_SEEDS))
    row["reference"] = {"spp": setup.reference_spp, "residual": reference.residual()}

    with Mitsuba(setup, work, setup.variant) as mitsuba:
        target = Peer(setup, mitsuba, row.setdefault("mitsuba", {})).measure(reference)
    row["target_error"] = target
    ours["to_error"] = rekindle_to_error(setup, work, reference, target, [first, long])
