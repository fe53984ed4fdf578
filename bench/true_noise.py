"""Holds the reported noise against the true error, and prints that table of docs/noise.md.

Words after `--` go to every render, as in `-- --sampler independent`.
"""

import argparse
import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from luminance_render import Rendering, render, report_of
from noise import LuminanceReference
from summary import table

XML_SCENES = ("cornell-box", "veach-mis", "veach-ajar", "staircase", "living-room", "conference")
REFERENCE_SEEDS = (1001, 1002)
FEW_SPP = 16
MANY_SPP = 256
RANGE = (0.8, 1.25)
SCENES_IN_A_FILE = 3


@dataclass(frozen=True)
class Measured:
    name: str
    reference: LuminanceReference
    few: Rendering
    many: list[Rendering]  #: one for each seed

    def ratio(self, image: Rendering) -> float:
        """True error over reported noise."""
        error = max(self.reference.error([image.luminance]), 0)
        return math.sqrt(error) / float(image.run["noise"])

    def line(self) -> list[object]:
        ratios = [self.ratio(image) for image in self.many]
        line: list[object] = [self.name]
        for image in (self.few, self.many[0]):
            bound = "at least " if image.run["noise_is_lower_bound"] else ""
            line += [f"{bound}{image.run['noise']:.1%}", f"{self.ratio(image):.2f}"]
        bounds = sum(image.run["noise_is_lower_bound"] for image in self.many)
        return [*line, f"{min(ratios):.2f} to {max(ratios):.2f}", f"{bounds} of {len(ratios)}"]


def measure(options: argparse.Namespace, scene: Path) -> Measured:
    settings = report_of(options.rekindle, "info", scene)["scene"]["settings"]
    aspect = (settings["width"] or 1) / (settings["height"] or 1)
    size = f"{round((options.pixels * aspect) ** 0.5)}x{round((options.pixels / aspect) ** 0.5)}"

    def image(spp: int, seed: int) -> Rendering:
        flags = ["--size", size, "--spp", spp, "--seed", seed, "--device", options.device]
        return render(options.rekindle, scene, *flags, *options.flags)

    halves = (image(options.reference_spp // 2, seed).colour for seed in REFERENCE_SEEDS)
    return Measured(
        scene.resolve().parent.name if scene.stem == "scene" else scene.stem,
        LuminanceReference(*halves),
        image(FEW_SPP, 0),
        [image(MANY_SPP, seed) for seed in range(options.seeds)],
    )


def save(folder: Path, scenes: list[Measured]) -> None:
    """A scene's array holds the reference's two renders, and then the luminance and the standard
    error of three images: one of few samples and two of many. To fit 16 bits, each value is the
    square root of its ratio to the median. The means of a pixel's halves are its luminance plus
    and minus its standard error."""
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(scenes), SCENES_IN_A_FILE):
        arrays = {}
        for scene in scenes[first : first + SCENES_IN_A_FILE]:
            planes = [scene.reference.first, scene.reference.second]
            for image in (scene.few, *scene.many[:2]):
                planes += [image.luminance, image.standard_error]
            median = np.median(planes[0][planes[0] > 0])
            arrays[scene.name] = np.sqrt(np.array(planes) / median).astype(np.float16)
        name = f"halves-{first // SCENES_IN_A_FILE}.npz"
        np.savez_compressed(folder / name, allow_pickle=False, **arrays)


def main() -> None:
    folder = Path(os.environ.get("REKINDLE_SCENES", "$REKINDLE_SCENES"))
    public = [folder / name / "scene.xml" for name in XML_SCENES]
    public += sorted(folder.glob("cornellbox-mcguire/CornellBox-*.obj"))
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--scenes", nargs="+", type=Path, default=public, help="in place of the public scenes")
    add("--rekindle", default="rekindle", help="the program to measure")
    add("--device", default="cuda")
    add("--pixels", type=int, default=640 * 360)
    add("--reference-spp", type=int, default=4096, help="both of its renders together")
    add("--seeds", type=int, default=3, help=f"images of {MANY_SPP} samples")
    add("--jobs", type=int, default=8, help="scenes that are rendered at once")
    add("--save", type=Path, metavar="FOLDER", help="for the luminances, to try other formulas on")
    add("flags", nargs="*")
    options = parser.parse_args()

    with ThreadPoolExecutor(options.jobs) as pool:
        scenes = list(pool.map(lambda scene: measure(options, scene), options.scenes))
    columns = ["scene", f"noise at {FEW_SPP} samples", "ratio", f"noise at {MANY_SPP} samples"]
    columns += ["ratio", "over all seeds", 'seeds with "at least"']
    print(table("True error over reported noise", columns, [scene.line() for scene in scenes]))
    counts = [
        sum(RANGE[0] <= scene.ratio(scene.many[seed]) <= RANGE[1] for scene in scenes)
        for seed in range(options.seeds)
    ]
    print(f"Of {len(scenes)} scenes, within {RANGE[0]} to {RANGE[1]} for each seed: {counts}")
    if options.save:
        save(options.save, scenes)


if __name__ == "__main__":
    main()
