"""Runs the real program in a folder of its own."""

import json
import os
import shlex
import struct
import subprocess
import tempfile
import time
import unittest
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
REKINDLE = os.environ.get("REKINDLE", str(ROOT / "build/bin/rekindle"))
PATIENCE = 180
CORNELL = "render cornell --size 26x17 --device cpu --threads 1"
FORMATS = ("png", "exr", "pfm")

#: Three balls under a sky: red at the origin, green to its right, blue above it.
BALLS = """<scene version="3.0.0">
    <default name="red" value="1"/>
    <sensor type="perspective">
        <float name="fov" value="50"/>
        <transform name="to_world"><lookat origin="0,1,6" target="0,0,0" up="0,1,0"/></transform>
    </sensor>
    <emitter type="constant"><rgb name="radiance" value="0.001"/></emitter>
    <shape type="sphere"><point name="center" x="0" y="0" z="0"/><float name="radius" value="0.2"/>
        <emitter type="area"><rgb name="radiance" value="$red,0,0"/></emitter></shape>
    <shape type="sphere"><point name="center" x="1" y="0" z="1"/><float name="radius" value="0.2"/>
        <emitter type="area"><rgb name="radiance" value="0,1,0"/></emitter></shape>
    <shape type="sphere"><point name="center" x="0" y="1" z="0"/><float name="radius" value="0.2"/>
        <emitter type="area"><rgb name="radiance" value="0,0,1"/></emitter></shape>
</scene>"""


def images(stem: str) -> str:
    return "-o " + " ".join(f"{stem}.{extension}" for extension in FORMATS)


def read_pfm(path: Path) -> tuple[int, int, list[float]]:
    """The values are from the top left."""
    _, size, _, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    values = array("f", data)
    rows = (values[3 * width * y : 3 * width * (y + 1)] for y in reversed(range(height)))
    return width, height, [value for row in rows for value in row]


def grey_pfm(value: float) -> bytes:
    return b"PF\n2 1\n-1.0\n" + struct.pack("<6f", *[value] * 6)


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def write(self, name: str, content: str | bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def start(self, arguments: str, launcher: str = "") -> subprocess.Popen[str]:
        process = subprocess.Popen(
            [*shlex.split(launcher), REKINDLE, *shlex.split(arguments)],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process

    def finish(self, process: subprocess.Popen[str], code: int = 0) -> tuple[str, str]:
        out, err = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, code, f"{process.args!r}: {err}")
        return out, err

    def succeed(self, arguments: str, launcher: str = "") -> str:
        """Returns stderr."""
        return self.finish(self.start(arguments, launcher))[1]

    def report(self, arguments: str, launcher: str = "") -> Any:
        return json.loads(self.finish(self.start(arguments + " --json", launcher))[0])

    def first_run(self, arguments: str, launcher: str = "") -> Any:
        return self.report(arguments, launcher)["runs"][0]

    def refuse(self, code: int, arguments: str, cause: str, launcher: str = "") -> str:
        """It must fail with that message, and change no file."""
        before = self.files()
        _, err = self.finish(self.start(arguments, launcher), code)
        self.assertIn(cause, err)
        self.assertEqual(self.files(), before)
        return err

    def wait_until(self, process: subprocess.Popen[str], condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(process.poll(), "it ended early")
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.001)

    def assert_same_images(self, stem: str, other: str) -> None:
        for extension in FORMATS:
            same = self.read(f"{stem}.{extension}") == self.read(f"{other}.{extension}")
            self.assertTrue(same, f"{stem}.{extension} differs from {other}.{extension}")

    def require_gpu(self) -> None:
        process = self.start("render furnace --size 1x1 --spp 1 --device cuda --json")
        _, err = process.communicate(timeout=PATIENCE)
        if process.returncode == 4:
            self.skipTest(err)
