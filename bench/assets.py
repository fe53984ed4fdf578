"""Measures data sets against Cycles, and loading against Mitsuba.

docs/performance.md gives the method. The results join those of the other benchmarks, and replace
only the sections that were run. The exit code is 1 if any measurement failed.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from loading import write_mesh
from measured_process import Finished, gpu_readings, peak_mb_so_far, run
from PIL import Image
from summary import at, over, value_in
from workload import Row, recording_failure, write_results

HERE = Path(__file__).resolve().parent
REPEATS = 2
#: Prints the seconds that Mitsuba takes to load a scene, with its BVH.
MITSUBA_LOADING = """
import sys, time, mitsuba as mi
mi.set_variant("scalar_rgb")
start = time.perf_counter()
scene = mi.load_file(sys.argv[1])
print(time.perf_counter() - start)
"""
SUMMARY = {
    "assets_per_second_vs_cycles": over(at("cycles.seconds"), at("rekindle.seconds")),
    "dataset_gpu_busy_share": at("busy.share"),
    "dataset_memory_growth": at("memory.growth"),
    "mesh_loading_time_over_mitsuba": at("meshes.worst_ratio"),
    "textures_peak_mb": at("textures.rekindle.peak_mb"),
}


@dataclass
class Bench:
    options: argparse.Namespace
    folder: Path  # for one section

    @property
    def sky(self) -> Path:
        return Path(self.options.scenes, "envmaps/sunset.exr").resolve()

    @property
    def models(self) -> list[Path]:
        found = Path(self.options.scenes).resolve().glob("assets/*/*.glb")
        return sorted(model for model in found if model.stem not in self.options.without)

    def many_models(self, count: int) -> list[Path]:
        """The models in turn, each time under a new name."""
        copies = [Path(shutil.copy(model, self.folder)) for model in self.models]
        links = [self.folder / f"{number:05}.glb" for number in range(count)]
        for link, copy in zip(links, islice(cycle(copies), count), strict=True):
            link.hardlink_to(copy)
        return links

    def dataset(self, models: list[Path], name: str, **changes: object) -> list[object]:
        """The command for the job, into a new folder."""
        options = self.options
        flags = {"size": f"{options.side}x{options.side}", "spp": options.spp, "env": self.sky}
        flags |= {"cameras": options.cameras, "device": options.device} | changes
        command = [options.rekindle, "dataset", *models, "-o", self.folder / name, "--json"]
        return [*command, *(f"--{flag}={value}" for flag, value in flags.items()), *options.flags]

    def load(self, shapes: str) -> Row:
        """The best of a few loads by each renderer, on the CPU."""
        scene = self.folder / "scene.xml"
        scene.write_text(f'<scene version="3.0.0">{shapes}<emitter type="constant"/></scene>')
        command = ["render", scene, "--json", "--size=1x1", "--spp=1", "--device=cpu"]

        def best(runs: list[Finished], seconds: Callable[[str], float]) -> Row:
            fastest = min(seconds(done.output) for done in runs)
            return {"seconds": fastest, "peak_mb": min(done.peak_mb for done in runs)}

        ours = [run(self.options.rekindle, *command) for _ in range(REPEATS)]
        its = [run(sys.executable, "-c", MITSUBA_LOADING, scene) for _ in range(REPEATS)]
        return {
            "rekindle": best(ours, lambda text: json.loads(text)["scene"]["load_seconds"]),
            "mitsuba": best(its, lambda text: float(text.split()[-1])),
        }


def describe(done: Finished) -> Row:
    report = json.loads(done.output)
    return {
        "device": report["device"]["name"],
        "assets": report["dataset"]["done"],
        "seconds": done.seconds,
        "processor_seconds": done.processor_seconds,
        "peak_mb": done.peak_mb,
    }


def rekindle(bench: Bench) -> Row:
    runs = [run(*bench.dataset(bench.models, str(number))) for number in range(REPEATS)]
    return describe(min(runs, key=lambda done: done.seconds))


def outline_overlap(first: Path, second: Path) -> float:
    """Shows that both renderers saw a model alike: 1 if it covers the same pixels."""
    a, b = (np.array(Image.open(file))[..., 3] > 127 for file in (first, second))
    return float((a & b).sum() / max((a | b).sum(), 1))


def cycles(bench: Bench) -> Row:
    options, ours, its = bench.options, bench.folder / "ours", bench.folder / "its"
    run(*bench.dataset(bench.models, ours.name, spp=1))  # places the cameras
    job: Row = {name: getattr(options, name) for name in ("side", "spp", "device")}
    job["sky"] = bench.sky
    job["models"] = [
        {"file": model, "views": ours / model.stem / "transforms.json", "folder": its / model.stem}
        for model in bench.models
    ]
    listing = bench.folder / "job.json"
    listing.write_text(json.dumps(job, default=str))
    done = run(options.bpy_python, HERE / "cycles_assets.py", listing)
    job = json.loads(listing.read_text())
    first_views = [f"{model.stem}/view_0000.png" for model in bench.models]
    return {
        "version": job["version"],
        "backend": job["backend"],
        "seconds": done.seconds,
        "model_seconds": {Path(model["file"]).stem: model["seconds"] for model in job["models"]},
        "outline_overlap": [outline_overlap(ours / view, its / view) for view in first_views],
    }


def busy(bench: Bench) -> Row:
    command = bench.dataset(bench.many_models(bench.options.busy_assets), "out")
    with gpu_readings(bench.options.device, "utilization.gpu") as percentages:
        done = run(*command)
    return describe(done) | {"share": statistics.mean(percentages) / 100 if percentages else None}


def memory(bench: Bench) -> Row:
    """The peak of one process after a tenth of its assets, and at its end."""
    count, out = bench.options.memory_assets, bench.folder / "out"
    command = bench.dataset(bench.many_models(count), out.name, cameras=2, spp=1, size="128x128")
    early: Row = {}
    with gpu_readings(bench.options.device, "memory.used") as on_gpu:

        def watch(process: int) -> None:
            if not early and len(list(out.glob("*/transforms.json"))) >= count // 10:
                early.update(peak_mb=peak_mb_so_far(process), gpu_peak_mib=max(on_gpu, default=0))

        done = run(*command, watch=watch)
    late = describe(done) | {"gpu_peak_mib": max(on_gpu, default=0)}
    return {"early": early, "late": late, "growth": done.peak_mb / early["peak_mb"]}


def apart(write: Callable[[], None]) -> None:
    """A child's peak memory starts at its parent's, so large arrays live in another process."""
    writer = multiprocessing.Process(target=write)
    writer.start()
    writer.join()


def meshes(bench: Bench) -> Row:
    rows: Row = {}
    for kind in ("obj", "ply"):
        file = bench.folder / f"grid.{kind}"
        apart(partial(write_mesh, file, bench.options.millions * 1e6))
        name = f'<string name="filename" value="{file.name}"/>'
        rows[kind] = bench.load(f'<shape type="{kind}">{name}</shape>')
    ratio = over(at("rekindle.seconds"), at("mitsuba.seconds"))
    return rows | {"worst_ratio": max(map(ratio, rows.values()))}


def write_jpegs(folder: Path, count: int) -> None:
    random = np.random.default_rng(1)
    for number in range(count):
        spots = Image.fromarray(random.integers(0, 256, (128, 128, 3), np.uint8))
        spots.resize((2048, 2048)).save(folder / f"{number}.jpg", quality=90)


def textures(bench: Bench) -> Row:
    apart(partial(write_jpegs, bench.folder, bench.options.jpegs))
    return bench.load(
        "".join(
            f'<shape type="rectangle"><transform name="to_world"><translate x="{2 * number}"/>'
            '</transform><bsdf type="diffuse"><texture type="bitmap" name="reflectance">'
            f'<string name="filename" value="{number}.jpg"/></texture></bsdf></shape>'
            for number in range(bench.options.jpegs)
        )
    )


SECTIONS = {item.__name__: item for item in (rekindle, cycles, busy, memory, meshes, textures)}
SETTINGS = {
    "cameras": (24, "views of each"),
    "side": (512, "of a view, in pixels"),
    "spp": (64, "samples a pixel"),
    "busy_assets": (100, "over which the GPU's busy share is taken"),
    "memory_assets": (2000, "over which the memory is watched"),
    "millions": (2.0, "of triangles in a mesh"),
    "jpegs": (30, "each 2048 pixels square"),
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS), help="in this order")
    add("--out", type=Path, default=HERE / "results.json", help="the results")
    add("--scenes", default=os.environ.get("REKINDLE_SCENES"), help="the public scenes' folder")
    add("--rekindle", default="rekindle", help="the program to time")
    add("--bpy-python", default=sys.executable, help="a Python that can import bpy")
    add("--device", choices=("cuda", "cpu"), default="cuda", help="cpu tries it without a GPU")
    add("--without", nargs="+", default=[], metavar="MODEL", help="names to leave out")
    for name, (default, meaning) in SETTINGS.items():
        add("--" + name.replace("_", "-"), type=type(default), default=default, help=meaning)
    add("--flags", nargs=argparse.REMAINDER, default=[], help="further ones for `rekindle dataset`")
    options = parser.parse_args()
    if options.scenes is None:
        parser.error("set REKINDLE_SCENES to the folder of the public scenes")
    return options


def main() -> int:
    options = parse_options()
    results = json.loads(options.out.read_text()) if options.out.exists() else {"summary": {}}
    sections = results.setdefault("assets", {})
    settings = {name: getattr(options, name) for name in (*SETTINGS, "device", "without", "flags")}
    settings["threads"] = len(os.sched_getaffinity(0))
    for name in options.only:
        row: Row = {}
        sections[name] = row
        with tempfile.TemporaryDirectory() as folder, recording_failure(row, name):
            row |= SECTIONS[name](Bench(options, Path(folder)))
        print(f"{name}: {json.dumps(row)}", flush=True)
        row["settings"] = settings
        summary = {key: value_in(sections, figure) for key, figure in SUMMARY.items()}
        results["summary"] |= summary
        write_results(options.out, results)
    print(json.dumps(summary, indent=1))
    return 1 if any("failures" in sections[name] for name in options.only) else 0


if __name__ == "__main__":
    sys.exit(main())
