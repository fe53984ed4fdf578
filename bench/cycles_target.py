"""The error that Cycles reaches with its best settings, and its time, on a diffuse scene."""

import json
import subprocess
from itertools import product
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
from agreement import read_image
from contest import Contest
from workload import Row, exit_error

ROOM_RENDERER = Path(__file__).with_name("cycles_room.py")
#: Those on which both renderers can mean the same: matte triangles and area lights.
SCENES = ("conference", "cornell-box")
SURVEY = {"min_bounces": (0, 3, 6), "light_tree": (False, True)}
SURVEY_SHARE = 16


def export(contest: Contest, path: Path) -> None:
    """Writes the scene as Mitsuba reads it, for cycles_room.py."""
    work = contest.work
    scene = mi.load_file(work.path)
    facing = mi.SurfaceInteraction3f()
    facing.wi = mi.Vector3f(0, 0, 1)
    arrays: dict[str, Any] = {}
    for index, shape in enumerate(scene.shapes()):
        arrays[f"positions{index}"] = np.array(shape.vertex_positions_buffer()).reshape(-1, 3)
        arrays[f"faces{index}"] = np.array(shape.faces_buffer()).reshape(-1, 3)
        arrays[f"albedo{index}"] = np.array(shape.bsdf().eval_diffuse_reflectance(facing))
        emitter = shape.emitter()
        arrays[f"radiance{index}"] = np.array(emitter.eval(facing) if emitter else (0, 0, 0))
    camera = mi.traverse(scene.sensors()[0])
    arrays |= {"camera": np.array(camera["to_world"].matrix), "fov": camera["x_fov"]}
    arrays |= {"size": (work.width, work.height), "max_depth": work.max_depth}
    np.savez(path, shapes=len(scene.shapes()), **arrays)


def measure(contest: Contest, python: str, row: Row) -> None:
    setup = contest.setup
    scene = setup.folder / "cycles.npz"
    export(contest, scene)

    def render(jobs: list[Row]) -> list[Row]:
        listing = setup.folder / "cycles.json"
        named = [
            job | {"output": str(setup.folder / f"cycles-{i}.exr")} for i, job in enumerate(jobs)
        ]
        listing.write_text(json.dumps(named))
        command = [python, str(ROOM_RENDERER), str(scene), str(listing), setup.device]
        process = subprocess.run(command, capture_output=True, text=True, check=False)
        if process.returncode != 0:
            raise exit_error("Cycles", process.returncode, process.stderr)
        return list(json.loads(listing.read_text()))

    choices = [dict(zip(SURVEY, values, strict=True)) for values in product(*SURVEY.values())]
    tried = render([choice | {"spp": setup.spp // SURVEY_SHARE, "seed": 0} for choice in choices])
    for run in tried:
        run["cost"] = run["seconds"] * contest.rough_error(read_image(Path(run.pop("output"))))
    best = choices[tried.index(min(tried, key=lambda run: run["cost"]))]
    runs = render([best | {"spp": setup.spp, "seed": seed} for seed in range(setup.seeds)])
    row |= best | {key: runs[0][key] for key in ("spp", "version", "backend")} | {"tried": tried}
    row["seconds"] = min(run["seconds"] for run in runs)
    row |= contest.errors([read_image(Path(run["output"])) for run in runs])
