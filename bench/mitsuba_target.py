"""The error that Mitsuba reaches with its best sampler and roulette depth, and its time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from agreement import read_image
from contest import Contest
from noise import Image
from run_mitsuba import Mitsuba
from time_to_error import SAMPLERS, compile_kernel, spp_for
from workload import Row

USUAL_DEPTH = 5  # Mitsuba's default
DEPTHS = (2, 3, 8, 12)
SURVEY_SHARE = 16  # the survey's renders have this many times fewer samples


def depths_for(contest: Contest) -> list[int]:
    """Past the scene's depth limit, all roulette depths are alike."""
    limit = contest.work.max_depth
    return [depth for depth in DEPTHS if limit < 0 or depth < limit]


def preparations(contest: Contest) -> list[Callable[[], object]]:
    """Compiles the survey's kernels, which is not timed."""
    setup = contest.setup
    trials = [(sampler, USUAL_DEPTH) for sampler in SAMPLERS]
    trials += [("independent", depth) for depth in depths_for(contest)]
    return [
        partial(
            compile_kernel,
            setup,
            replace(contest.work, roulette_depth=depth),
            setup.variant,
            sampler,
            4 if sampler == "independent" else setup.spp // SURVEY_SHARE,
        )
        for sampler, depth in trials
    ]


def measure(contest: Contest, row: Row) -> None:
    setup = contest.setup
    path = setup.folder / "mitsuba.pfm"
    tried: list[Row] = row.setdefault("tried", [])
    with Mitsuba(setup, contest.work, setup.variant) as mitsuba:

        def render(sampler: str, depth: int, spp: int, seed: int = 0) -> tuple[Row, Image]:
            run = mitsuba.render(sampler, spp_for(sampler, spp), seed, path, depth)
            image = read_image(path)
            run |= {"roulette_depth": depth, "cost": run["seconds"] * contest.rough_error(image)}
            tried.append(run)
            return run, image

        def cost(sampler: str, depth: int) -> float:
            return float(render(sampler, depth, setup.spp // SURVEY_SHARE)[0]["cost"])

        by_sampler = {sampler: cost(sampler, USUAL_DEPTH) for sampler in SAMPLERS}
        by_depth = {depth: cost("independent", depth) for depth in depths_for(contest)}
        by_depth[USUAL_DEPTH] = by_sampler["independent"]
        depth = min(by_depth, key=lambda depth: by_depth[depth])

        # Stratification gains with the count, so the best two meet again at the full one.
        finalists = sorted(SAMPLERS, key=lambda sampler: by_sampler[sampler])[:2]
        finals = [render(sampler, depth, setup.spp) for sampler in finalists]
        renders = [min(finals, key=lambda final: final[0]["cost"])]
        best = renders[0][0]
        renders += [
            render(best["sampler"], depth, setup.spp, seed) for seed in range(1, setup.seeds)
        ]
    row |= {key: best[key] for key in ("sampler", "roulette_depth", "spp")}
    row["seconds"] = min(run["seconds"] for run, _ in renders)
    row |= contest.errors([image for _, image in renders])
