"""What the package's tests share."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import rekindle as rk

ROOT = Path(__file__).resolve().parents[2]
PARTS = ROOT / "tests/scenes/parts"
EVERY_LAYER = "all,z,position,object,material"

#: From -1 to 1 in the plane z = 0, facing +z. The uv (0, 0) is its top left corner.
SQUARE = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], np.float64)
FACES = np.array([(0, 1, 2), (0, 2, 3)])
UVS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)], np.float64)

#: The square fills its view exactly.
FRONT = rk.Camera.look_at((0, 0, 1), (0, 0, 0), fov=90, size=(8, 8))
AFAR = rk.Camera.look_at((0.3, 0.4, 6), (0, 0, 0), size=(24, 16))


def render(scene: rk.Scene | str | Path, camera: Any = None, **options: Any) -> rk.Result:
    """A quick render on the CPU."""
    defaults: dict[str, Any] = {"spp": 4, "device": "cpu"}
    if not isinstance(camera, rk.Camera):
        defaults["size"] = (12, 8)
    return rk.render(scene, camera, **defaults | options)


def square_under_sky(material: Any = None, **more: Any) -> rk.Scene:
    scene = rk.Scene()
    scene.add_mesh(SQUARE, FACES, material, **more)
    scene.set_sky(1)
    return scene


def moved(x: float, y: float, z: float) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, 3] = x, y, z
    return matrix


def command(*words: object) -> subprocess.CompletedProcess[str]:
    """Runs the package's `rekindle` command."""
    line = [sys.executable, "-m", "rekindle", *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, timeout=300)


def run_script(code: str, timeout: float = 300) -> subprocess.CompletedProcess[str]:
    """In a new process, from a file in the current folder."""
    Path("script.py").write_text(code)
    line = [sys.executable, "script.py"]
    return subprocess.run(line, capture_output=True, text=True, timeout=timeout)


def files_in(folder: str) -> dict[Path, bytes]:
    found = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in found}
