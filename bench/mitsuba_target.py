"""The error that Mitsuba reaches with its best integrator, sampler and roulette, and its time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from agreement import read_image
from contest import Contest
from noise import Image
from run_mitsuba import Mitsuba
from time_to_error import SAMPLERS, compile_kernel, spp_for
from workload import Row

SURVEY_SHARE = 16  # the survey's renders have this many times fewer samples


class Walk(NamedTuple):
    """How Mitsuba makes a path."""

    integrator: str
    roulette_depth: int


#: The samplers are compared under the first of a list. 5 is Mitsuba's default.
SURFACE_WALKS = [Walk("path", depth) for depth in (5, 2, 3, 8, 12)]
MEDIA_WALKS = [Walk(kind, depth) for depth in (32, 5, 1024) for kind in ("volpath", "volpathmis")]


def trials(contest: Contest, walks: list[Walk]) -> list[tuple[str, Walk]]:
    """Past the scene's depth limit, all roulette depths are alike."""
    limit = contest.work.max_depth
    others = [walk for walk in walks[1:] if limit < 0 or walk.roulette_depth < limit]
    return [(sampler, walks[0]) for sampler in SAMPLERS] + [("independent", w) for w in others]


def preparations(contest: Contest, walks: list[Walk]) -> list[Callable[[], object]]:
    """Compiles the survey's kernels, which is not timed."""
    setup = contest.setup
    return [
        partial(
            compile_kernel,
            setup,
            replace(contest.work, **walk._asdict()),
            setup.variant,
            sampler,
            4 if sampler == "independent" else setup.spp // SURVEY_SHARE,
        )
        for sampler, walk in trials(contest, walks)
    ]


def measure(contest: Contest, walks: list[Walk], row: Row) -> None:
    setup = contest.setup
    path = setup.folder / "mitsuba.pfm"
    tried: list[Row] = row.setdefault("tried", [])
    with Mitsuba(setup, contest.work, setup.variant) as mitsuba:

        def render(sampler: str, walk: Walk, spp: int, seed: int = 0) -> tuple[Row, Image]:
            run = mitsuba.render(sampler, spp_for(sampler, spp), seed, path, **walk._asdict())
            image = read_image(path)
            broken = ~np.isfinite(image)  # `volpath` leaves a few, which do not count against it
            image[broken] = contest.reference[broken]
            run["not_finite"] = int(broken.any(axis=-1).sum())
            run |= walk._asdict() | {"cost": run["seconds"] * contest.rough_error(image)}
            tried.append(run)
            return run, image

        cost = {
            trial: render(*trial, setup.spp // SURVEY_SHARE)[0]["cost"]
            for trial in trials(contest, walks)
        }
        ranking = sorted(cost, key=lambda trial: cost[trial])
        walk = next(walk for sampler, walk in ranking if sampler == "independent")

        # Stratification gains with the count, so the best two meet again at the full one.
        finalists = [sampler for sampler, other in ranking if other == walks[0]][:2]
        finals = [render(sampler, walk, setup.spp) for sampler in finalists]
        renders = [min(finals, key=lambda final: final[0]["cost"])]
        best = renders[0][0]
        renders += [
            render(best["sampler"], walk, setup.spp, seed) for seed in range(1, setup.seeds)
        ]
    row |= {key: best[key] for key in ("integrator", "sampler", "roulette_depth", "spp")}
    row["seconds"] = min(run["seconds"] for run, _ in renders)
    row |= contest.errors([image for _, image in renders])
