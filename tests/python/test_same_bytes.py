"""Python gives what the command gives."""

import json
import re
import shlex
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import rekindle as rk
from scenery import EVERY_LAYER, PARTS, command, files_in, render

GEM, SKY = PARTS / "gem.obj", PARTS / "sky.exr"
SMALL = ["--size", "12x8", "--spp", "4", "--device", "cpu"]

CASES: list[tuple[Any, dict[str, Any], str]] = [
    ("cornell", {}, ""),
    ("cornell", {"aov": EVERY_LAYER, "seed": np.int64(7)}, f"--aov {EVERY_LAYER} --seed 7"),
    ("furnace", {"defines": {"albedo": 0.8}, "max_depth": 3}, "-D albedo=0.8 --max-depth 3"),
    (
        "cornell",
        {"crop": np.array([2, 1, 7, 5]), "filter": "box", "roulette_depth": False, "max_depth": 4},
        "--crop 2,1,7,5 --filter box --roulette-depth off --max-depth 4",
    ),
    (
        "cornell",
        {"look_at": ((0, 1, 3), np.array([0.1, 1, 0])), "fov": np.float32(50), "exposure": "auto"},
        "--look-at 0,1,3,0.1,1,0 --fov 50 --exposure auto",
    ),
    (
        GEM,
        {"env": SKY, "env_rotation": 40, "normalize": True, "transparent": np.True_},
        f"--env {shlex.quote(str(SKY))} --env-rotation 40 --normalize --transparent",
    ),
    (
        GEM,
        {"denoiser": "stencil", "aov": ["noisy", "z"], "transparent": True, "tonemap": "filmic"},
        "--denoiser stencil --aov noisy,z --transparent --tonemap filmic",
    ),
    ("cornell", {"camera": "auto", "time": 1000, "aov": [], "clamp": None}, "--camera auto"),
]


@pytest.mark.parametrize(("scene", "options", "flags"), CASES)
def test_files(scene: Any, options: dict[str, Any], flags: str) -> None:
    names = ["image.png", "image.exr"] + ["image.pfm"] * ("transparent" not in options)
    Path("python").mkdir()
    Path("command").mkdir()
    render(scene, **options).save(*(f"python/{name}" for name in names))
    outputs = [f"command/{name}" for name in names]
    done = command("render", scene, *SMALL, *shlex.split(flags), "-o", *outputs)
    assert done.returncode == 0, done.stderr
    assert len(files_in("python")) >= len(names)
    assert files_in("python") == files_in("command")


def test_arrays_and_report() -> None:
    # With more threads, the lane counts depend on which of them claims which sample.
    result = render("cornell", aov=EVERY_LAYER, threads=1)
    flags = "--aov", EVERY_LAYER, "--threads", 1, "-o", "image.pfm", "--json"
    done = command("render", "cornell", *SMALL, *flags)
    report = json.loads(done.stdout)

    assert result.layers[0] == "colour" and {"z", "position", "object", "albedo"} < {*result}
    for layer in result:
        array = result[layer]
        stored = rk.read_image("image.pfm" if layer == "colour" else f"image.{layer}.pfm")
        three = layer in ("colour", "albedo", "normal", "position")
        assert array.dtype == (np.uint32 if layer in ("object", "material") else np.float32)
        assert np.array_equal(array, stored if three else stored[..., 0]), layer
    assert result.report.keys() == report.keys()
    assert result.report["settings"] == report["settings"]
    assert result.noise == report["runs"][0]["noise"] > 0
    assert result.lanes.active == report["runs"][0]["lanes"]["active"]


def test_a_sky_that_is_set_equals_one_that_is_loaded() -> None:
    expected = render(GEM, env=SKY, env_rotation=70, env_strength=2).image
    scene = rk.load(GEM)
    for sky in (SKY, rk.read_image(SKY)):
        scene.set_sky(sky, rotation=70, strength=2)
        assert np.array_equal(render(scene).image, expected)
    scene.set_sky(SKY, strength=2)
    assert not np.array_equal(render(scene).image, expected)
    scene.turn_sky(70)
    assert np.array_equal(render(scene).image, expected)


def test_either_resumes_the_other_s_checkpoint() -> None:
    assert command("render", GEM, *SMALL, "--checkpoint", "a.ckpt").returncode == 0
    resumed = render(GEM, spp=8, checkpoint="a.ckpt", resume=True)
    assert resumed.report["runs"][0]["resumed_spp"] == 4
    assert np.array_equal(resumed.image, render(GEM, spp=8).image)
    more = [*SMALL[:2], "--spp", 12, "--checkpoint", "a.ckpt", "--resume", "--json"]
    assert json.loads(command("render", GEM, *more).stdout)["runs"][0]["resumed_spp"] == 8


def test_lane_counts_of_compare() -> None:
    options: dict[str, Any] = {"size": (12, 8), "spp": 4, "device": "cpu", "threads": 1}
    comparison = rk.compare("cornell", schedulers=["fixed-k", "regen"], repeats=1, **options)
    assert files_in(".") == {}
    flags = ["--schedulers", "fixed-k,regen", "--repeats", 1, "--threads", 1, "--json"]
    report = json.loads(command("compare", "cornell", *SMALL, *flags, "-o", "report").stdout)
    assert comparison.lanes == {
        run["scheduler"]: rk.Lanes(**run["lanes"]) for run in report["runs"]
    }
    assert comparison.lanes["regen"].utilization > 0

    rk.compare("cornell", schedulers=["regen"], repeats=1, folder="page", **options)
    assert "regen" in Path("page/index.html").read_text()


def test_every_flag_of_render_is_a_keyword() -> None:
    flags = re.findall(r"^  (?:-\w,)?--([a-z-]+)", command("render", "--help").stdout, re.MULTILINE)
    others = {"help", "quiet", "output", "report", "json", "mpi", "views", "turntable", "format"}
    keywords = {flag.replace("-", "_") for flag in flags} - others - {"define"}
    assert keywords | {"defines"} == rk.options().keys()
    assert all(f"{keyword}:" in (rk.render.__doc__ or "") for keyword in keywords)


def test_the_command_keeps_its_exit_codes() -> None:
    assert command("--version").stdout.split()[:2] == ["rekindle", rk.__version__]
    assert command("render", "cornell", "--spp", 0, "-o", "a.png").returncode == 2
    assert command("render", "missing.obj", "-o", "a.png").returncode == 3
