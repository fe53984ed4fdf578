"""One scene, its reference, and the time and error of Rekindle's renders of it."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
import run_rekindle
from agreement import block_means, read_image, share
from curves import log_log
from noise import Image, relative_errors, trimmed_error
from workload import Row, Setup, Workload

REFERENCE_SEED = 1001
REPEATS = 3
BLOCKS = 4  # along each side, as in agreement.py


class Contest:
    """`options` are further flags that say what the scene is."""

    def __init__(self, setup: Setup, work: Workload, options: tuple[str, ...] = ()) -> None:
        self.setup = setup
        self.work = work
        self.options = options
        self.measured: dict[tuple[int, str], Row] = {}

    def render(self, spp: int, seed: int, guide: str) -> tuple[Row, Image]:
        path = self.setup.folder / f"{self.work.name}-{spp}-{seed}-{guide}.pfm"
        options = "--spp", spp, "--seed", seed, "--guide", guide, *self.options
        run = run_rekindle.render(self.setup, self.work, path, *options)
        image = read_image(path)
        path.unlink()
        return run, image

    @cached_property
    def reference(self) -> Image:
        return self.render(self.setup.reference_spp, REFERENCE_SEED, "auto")[1]

    def errors(self, images: list[Image]) -> Row:
        brightness = float(np.mean(images) / self.reference.mean())
        blocks, right = (block_means(i, BLOCKS) for i in (np.mean(images, axis=0), self.reference))
        bias = {"brightness": brightness, "block_difference": share(blocks - right, right)}
        return relative_errors(images, self.reference) | bias

    def rough_error(self, image: Image) -> float:
        """The trimmed error of one render with far fewer samples than the reference."""
        return trimmed_error(image, self.reference)

    def rekindle(self, spp: int, guide: str = "auto") -> Row:
        """The first seed runs alone, and gives the time."""
        if (spp, guide) not in self.measured:
            run, image = self.render(spp, 0, guide)
            with ThreadPoolExecutor(self.setup.threads) as pool:
                seeds = range(1, self.setup.seeds)
                others = pool.map(lambda seed: self.render(spp, seed, guide)[1], seeds)
            self.measured[spp, guide] = run | self.errors([image, *others])
        return self.measured[spp, guide]

    def time_to(self, target: float, spp: int) -> Row:
        """Halves or doubles the samples until two counts bracket the trimmed error `target`."""
        ladder = [self.rekindle(spp)]
        too_noisy = ladder[0]["trimmed"] > target
        while (ladder[-1]["trimmed"] > target) == too_noisy:
            spp = spp * 2 if too_noisy else spp // 2
            if not 1 <= spp <= self.setup.reference_spp // 2:
                raise RuntimeError(f"no sample count brackets an error of {target}")
            ladder.append(self.rekindle(spp))
        return {
            key: log_log([(run["trimmed"], run[key]) for run in ladder[-2:]], target)
            for key in ("spp", "seconds", "whole")
        } | {"ladder": ladder}

    def gain(self, spp: int) -> Row:
        """Of the default over `--guide off`, in 1 / (time * error)."""
        if self.render(1, 0, "auto")[0]["guide"] is None:
            return self.cost_of_deciding(spp)
        default, off = self.rekindle(spp), self.rekindle(spp, "off")
        return {"default": default, "off": off} | {
            key: off["seconds"] * off[key] / (default["seconds"] * default[key])
            for key in ("trimmed", "whole")
        }

    def cost_of_deciding(self, spp: int) -> Row:
        """Where the default is `off`, the images are the same and only the times can differ."""
        runs = [
            {guide: self.render(spp, 0, guide)[0] for guide in ("auto", "off")}
            for _ in range(REPEATS)
        ]
        default, off = (
            min((pair[guide] for pair in runs), key=lambda run: run["seconds"])
            for guide in ("auto", "off")
        )
        ratio = off["seconds"] / default["seconds"]
        return {"default": default, "off": off, "trimmed": ratio, "whole": ratio}
