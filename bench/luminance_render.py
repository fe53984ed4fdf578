"""Runs `rekindle render` for the luminance of its image. It needs NumPy alone."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from noise import LUMINANCE, Image


@dataclass(frozen=True)
class Rendering:
    colour: Image
    standard_error: Image  #: of the luminance; at even counts, half the difference of its halves
    run: dict[str, Any]  #: from the report

    @property
    def luminance(self) -> Image:
        return np.asarray(self.colour @ LUMINANCE)


def read_pfm(path: Path) -> Image:
    """Rows from the top, columns, and one or three channels."""
    _, size, scale, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    values = np.frombuffer(data, "<f4" if float(scale) < 0 else ">f4")
    return values.reshape(height, width, -1)[::-1].astype(np.float64)


def report_of(*command: object) -> Any:
    words = [*map(str, command), "--json"]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(words)} exited with {done.returncode}: {done.stderr}")
    return json.loads(done.stdout)


def render(rekindle: str, scene: Path, *flags: object) -> Rendering:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "image.pfm")
        report = report_of(rekindle, "render", scene, "-o", output, "--aov", "variance", *flags)
        variance = read_pfm(output.with_suffix(".variance.pfm"))[..., 0]
        return Rendering(read_pfm(output), np.sqrt(variance), report["runs"][0])
