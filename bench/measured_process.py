"""A process's wall time and peak memory, and what the GPU did meanwhile."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from workload import exit_error


@dataclass(frozen=True)
class Finished:
    seconds: float
    processor_seconds: float
    peak_mb: float
    output: str


def run(*command: object, watch: Callable[[int], None] = lambda _: None) -> Finished:
    """`watch` gets the process's id ten times a second."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors)
        with ThreadPoolExecutor(1) as pool:
            ending = pool.submit(lambda: (os.wait4(process.pid, 0), time.perf_counter()))
            while not ending.done():
                watch(process.pid)
                time.sleep(0.1)
        (_, status, usage), end = ending.result()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise exit_error(Path(str(command[0])).name, process.returncode, errors.read())
        busy = usage.ru_utime + usage.ru_stime
        return Finished(end - start, busy, usage.ru_maxrss * 1024 / 1e6, output.read())


def peak_mb_so_far(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def gpu_readings(device: str, quantity: str) -> Iterator[list[float]]:
    """A list that grows by one of nvidia-smi's readings ten times a second, if there is a GPU."""
    readings: list[float] = []
    if device == "cpu":
        yield readings
        return
    query = [f"--query-gpu={quantity}", "--format=csv,noheader,nounits", "--id=0", "--loop-ms=100"]
    with (
        subprocess.Popen(["stdbuf", "-oL", "nvidia-smi", *query], stdout=subprocess.PIPE) as smi,
        ThreadPoolExecutor(1) as pool,
    ):
        lines = smi.stdout
        assert lines is not None
        lines.readline()  # it has started
        pool.submit(readings.extend, map(float, lines))
        try:
            yield readings
        finally:
            smi.terminate()
