"""Runs Mitsuba in a process of its own, so that its crash or hang ends one measurement only."""

import json
import os
import select
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Self

from workload import Row, Setup, Workload, exit_error

WORKER = Path(__file__).with_name("mitsuba_worker.py")
CACHE_VARIABLES = ("DRJIT_CACHE_DIR", "OPTIX_CACHE_PATH", "CUDA_CACHE_PATH")


class Mitsuba:
    """A worker that starts at the first render, and again at the one after a failure.

    With `cold`, it finds none of the kernels that earlier workers have compiled.
    """

    def __init__(self, setup: Setup, work: Workload, variant: str, cold: bool = False) -> None:
        self.setup = setup
        self.greeting = {"variant": variant, "threads": setup.threads, "work": asdict(work)}
        self.folder = Path(tempfile.mkdtemp(dir=setup.folder))
        self.caches = dict.fromkeys(CACHE_VARIABLES, str(self.folder)) if cold else {}
        self.process: subprocess.Popen[str] | None = None
        self.loaded: Row = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def render(
        self,
        sampler: str,
        spp: int,
        seed: int = 0,
        output: Path | None = None,
        roulette_depth: int | None = None,
        integrator: str = "",
    ) -> Row:
        if self.process is None:
            with (self.folder / "log").open("w") as log:
                self.process = subprocess.Popen(
                    [sys.executable, WORKER],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    text=True,
                    env=os.environ | self.caches,
                )
            self.loaded = self._ask(self.greeting)
        request = {"sampler": sampler, "spp": spp, "seed": seed, "output": str(output or "")}
        return self._ask(request | {"roulette_depth": roulette_depth, "kind": integrator})

    def _ask(self, request: Row) -> Row:
        process = self.process
        assert process and process.stdin and process.stdout
        print(json.dumps(request), file=process.stdin, flush=True)
        if not select.select([process.stdout], [], [], self.setup.timeout)[0]:
            self._stop()
            raise RuntimeError(f"Mitsuba gave no answer in {self.setup.timeout} s to {request}")
        if line := process.stdout.readline():
            return dict(json.loads(line))
        code = process.wait()
        self._stop()
        raise exit_error("Mitsuba", code, (self.folder / "log").read_text(errors="replace"))

    def _stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None
