"""The documents' examples, the example programs, and the package's own documentation."""

import ast
import glob
import importlib.util
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import rekindle as rk
from scenery import PARTS, ROOT, command, files_in


def run_blocks(document: str) -> dict[str, Any]:
    """Runs them in order, but those for PyTorch only where it is installed."""
    shutil.copy(ROOT / "scenes/meshes/chair-frame.obj", "chair.obj")
    shutil.copy(PARTS / "sky.exr", "sky.exr")
    names: dict[str, Any] = {}
    text = (ROOT / document).read_text()
    for block in re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if "import torch" not in block or importlib.util.find_spec("torch"):
            exec(compile(block, document, "exec"), names)
    return names


def test_readme() -> None:
    names = run_blocks("README.md")
    assert 0 < names["mask"].mean() < 1
    assert np.array_equal(names["mask"], names["depth"] > 0)
    assert names["rgba"].shape == (256, 256, 4) and Path("chair_7.object.png").exists()


def test_guide() -> None:
    names = run_blocks("docs/python.md")
    assert rk.read_image("room.exr").shape == (90, 160, 3)
    assert names["comparison"].lanes.keys() == {"fixed-k", "regen"}


@pytest.mark.skipif(not importlib.util.find_spec("PIL"), reason="Pillow is not installed")
def test_data_set_guide() -> None:
    """Its shell examples run first, on small images, apart from those that need a cluster."""
    os.mkdir("models")
    for name in ("mug.obj", "vase.obj"):
        shutil.copy(ROOT / "scenes/meshes" / name, "models")
    shutil.copy(PARTS / "sky.exr", "sky.exr")
    lines = re.findall(r"^rekindle (dataset .*)", (ROOT / "docs/dataset.md").read_text(), re.M)
    assert len(lines) == 2
    for line in lines:
        words = [file for word in line.split() for file in glob.glob(word) or [word]]
        done = command(*words, "--size", "32x32", "--spp", "1", "--device", "cpu")
        assert done.returncode == 0, done.stderr
    assert len(list(Path("nerf/mug").glob("*/r_*.png"))) == 400

    points = run_blocks("docs/dataset.md")["points"]
    assert len(points) > 1000
    low, high = points.min(axis=0), points.max(axis=0)
    assert max(high - low) == pytest.approx(1, abs=0.02)
    assert low + high == pytest.approx(0, abs=0.02)


def test_table_top() -> None:
    models = [PARTS / "gem.obj", ROOT / "scenes/meshes/mug.obj"]
    small = ["--images", "2", "--width", "32", "--spp", "2"]
    example = ROOT / "examples/table_top.py"
    subprocess.run([sys.executable, example, "data", *models, *small], check=True)
    assert rk.read_image("data/sheet.png").shape == (3 * 24, 2 * 32, 3)
    assert np.load("data/0001.npz")["K"][0, 2] == 15.5
    assert len(np.unique(rk.read_image("data/0001.object.png"))) >= 3


@pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="Ray is not installed")
def test_ray_gives_the_files_of_one_command() -> None:
    os.mkdir("other")
    for name in ("gem.obj", "other/gem.obj"):
        shutil.copy(PARTS / "gem.obj", name)
    Path("assets.txt").write_text("# models\ngem.obj\n\nother/gem.obj\nmissing.obj\n")
    flags = ["--cameras", "2", "--size", "8x8", "--spp", "2", "--aov", "z", "--device", "cpu"]
    # These keep Ray to this machine. Without that file, it asks the clouds which of them it is in.
    Path("ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    local = {
        "HOME": os.getcwd(),
        "RAY_ADDRESS": "local",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
    }
    example = [sys.executable, ROOT / "examples/ray_dataset.py", "assets.txt", "ray", *flags]
    done = subprocess.run(example, env=os.environ | local, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 3 and "missing.obj" in done.stderr, done.stderr
    assert command("dataset", "--list", "assets.txt", "-o", "one", *flags).returncode == 3

    def outcome(folder: str) -> tuple[dict[Path, bytes], list[tuple[str, str]]]:
        files = files_in(folder)
        lines = b"".join(text for path, text in files.items() if path.suffix == ".jsonl")
        index = sorted(
            (row["folder"], row["status"]) for row in map(json.loads, lines.splitlines())
        )
        kinds = (".png", ".json")
        return {path: data for path, data in files.items() if path.suffix in kinds}, index

    assert outcome("ray") == outcome("one")
    assert sorted(status for _, status in outcome("ray")[1]) == ["done", "done", "failed"]


def test_everything_public_has_a_docstring() -> None:
    for name in rk.__all__:
        public = getattr(rk, name)
        assert public.__doc__, name
        for member_name, member in vars(public).items():
            if isinstance(member, property | classmethod) or inspect.isfunction(member):
                assert member_name.startswith("_") or member.__doc__, f"{name}.{member_name}"


def test_the_stub_lists_what_is_bound() -> None:
    def compare(declared: ast.Module | ast.ClassDef, bound: object) -> None:
        parts = [node for node in declared.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
        names = {part.name for part in parts} - {"DLPackArray", "__init__"}
        assert names == {name for name in vars(bound) if not name.startswith("_")}
        for part in parts:
            if isinstance(part, ast.ClassDef) and part.name in names:
                compare(part, getattr(bound, part.name))

    package = Path(rk.__file__).parent
    assert (package / "py.typed").exists()
    compare(ast.parse((package / "_native.pyi").read_text()), sys.modules["rekindle._native"])
