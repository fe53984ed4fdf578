"""Renders that are killed at random moments lose no sample.

| variable | default | meaning |
|---|---|---|
| `REKINDLE_KILLS` | 20 | kills in each test |
| `REKINDLE_KILL_JOBS` | the cores | renders that run side by side |
| `REKINDLE_KILL_DEVICE` | `cpu` | as `--device` |
| `REKINDLE_KILL_FLAGS` | | more flags for every render, which override the test's own |
"""

import os
import random
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from checkpoint_format import Checkpoint
from program import CORNELL, ProgramTest, images

KILLS = int(os.environ.get("REKINDLE_KILLS", "20"))
JOBS = int(os.environ.get("REKINDLE_KILL_JOBS", len(os.sched_getaffinity(0))))
DEVICE = os.environ.get("REKINDLE_KILL_DEVICE", "cpu")
FLAGS = os.environ.get("REKINDLE_KILL_FLAGS", "")

#: A series is one render, which is resumed after each kill and then compared with a plain one.
KILLS_IN_A_SERIES = 20
PAUSING = "--checkpoint-every 1ms --scheduler regen --pool 256"


class Kills(ProgramTest):
    def in_series(self, run: Callable[[int, int], None]) -> None:
        """Calls run(series, kills) until there have been enough. Each has a folder `series`."""
        counts = [min(KILLS_IN_A_SERIES, left) for left in range(KILLS, 0, -KILLS_IN_A_SERIES)]
        self.assertTrue(counts, "REKINDLE_KILLS must be at least 1")
        for series in range(len(counts)):
            (self.folder / str(series)).mkdir()
        with ThreadPoolExecutor(JOBS) as pool:
            list(pool.map(run, range(len(counts)), counts))
        during_saves = len(list(self.folder.rglob(".rekindle-[0-9]*")))
        print(f"{sum(counts)} kills lost nothing; {during_saves} of them fell within a save")

    def kill_after(self, command: str, ready: Callable[[], bool], seconds: float) -> None:
        process = self.start(command)
        self.wait_until(process, ready)
        time.sleep(seconds)
        process.kill()
        self.finish(process, -signal.SIGKILL)

    def check_render(self, flags: str) -> None:
        def run(series: int, kills: int) -> None:
            moments = random.Random(series)
            command = f"{CORNELL} --seed {series} --device {DEVICE} {flags}"
            resumed = f"{command} --checkpoint {series}/c --resume"
            file = self.folder / f"{series}/c"
            saved, held = b"", 0

            def has_saved_again() -> bool:
                return file.exists() and file.read_bytes() != saved

            for _ in range(kills):
                endless = f"{resumed} --spp 9999999 {PAUSING} {FLAGS}"
                # It spends much of its time saving.
                self.kill_after(endless, has_saved_again, moments.uniform(0, 0.03))
                saved = file.read_bytes()
                samples = Checkpoint(saved).samples
                self.assertGreater(samples, held)
                held = samples
            goal = f"{FLAGS} --spp {held + 9}"
            last = self.first_run(f"{resumed} {goal} {images(f'{series}/killed')}")
            self.assertEqual(last["resumed_spp"], held)
            self.succeed(f"{command} {goal} {images(f'{series}/plain')}")
            self.assert_same_images(f"{series}/killed", f"{series}/plain")

        self.in_series(run)

    def test_an_adaptive_render(self) -> None:
        self.check_render("--adaptive")

    def test_a_guided_render(self) -> None:
        self.check_render("--guide on")
