"""The error under 10,000 lamps over that under 100, at equal samples.

The lamps hang a unit apart in a square, half a unit above a floor, and the camera sees the middle
few. So the added lamps change the image little, and should add little to its error. The error is
the relative squared error between seeds. Words after `--` go to every render.
"""

import argparse
import math
import tempfile
from pathlib import Path

import numpy as np
from luminance_render import render
from noise import DARK
from summary import table

STAGE = """<scene version="3.0.0">
<sensor type="perspective"><float name="fov" value="45"/>
<transform name="to_world"><lookat origin="0,4,.01" target="0,0,0" up="0,1,0"/></transform>
<film type="hdrfilm"><rfilter type="box"/></film></sensor>
<shape type="rectangle">
<transform name="to_world"><scale value="10"/><rotate x="1" angle="-90"/></transform></shape>
{lamps}
</scene>"""
GLOW = '<emitter type="area"><rgb name="radiance" value="400"/></emitter>'
LAMPS = {
    "panels": '<shape type="rectangle"><transform name="to_world"><scale value=".025"/>'
    '<rotate x="1" angle="90"/><translate x="{x}" y=".5" z="{z}"/></transform>' + GLOW + "</shape>",
    "points": '<emitter type="point"><point name="position" x="{x}" y=".5" z="{z}"/>'
    '<rgb name="intensity" value="1"/></emitter>',
}


def scene_text(kind: str, side: int) -> str:
    places = [index - (side - 1) / 2 for index in range(side)]
    lamps = (LAMPS[kind].format(x=x, z=z) for z in places for x in places)
    return STAGE.format(lamps="\n".join(lamps))


def measure(options: argparse.Namespace, kind: str, side: int) -> tuple[float, float]:
    """The error, and the least time of a render."""
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, "lamps.xml")
        scene.write_text(scene_text(kind, side))
        flags = ["--size", options.size, "--spp", options.spp, "--device", options.device]
        renders = [
            render(options.rekindle, scene, *flags, "--seed", seed, *options.flags)
            for seed in range(options.seeds)
        ]
    images = np.array([one.colour for one in renders])
    error = np.mean(images.var(axis=0, ddof=1) / (images.mean(axis=0) ** 2 + DARK))
    return float(error), min(one.run["seconds"] for one in renders)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rekindle", default="rekindle", help="the program to measure")
    add("--device", default="cuda")
    add("--size", default="512x512")
    add("--spp", type=int, default=64)
    add("--seeds", type=int, default=4)
    add("--kinds", nargs="+", choices=LAMPS, default=list(LAMPS))
    add("--sides", nargs="+", type=int, default=[10, 32, 100], help="lamps along the square")
    add("flags", nargs="*")
    options = parser.parse_args()

    lines: list[list[object]] = []
    for kind in options.kinds:
        results = [measure(options, kind, side) for side in options.sides]
        for side, (error, seconds) in zip(options.sides, results, strict=True):
            ratio = error / results[0][0]
            lines.append([kind, f"{side**2:,}", error, ratio, math.sqrt(ratio), seconds * 1e3])
    columns = ["kind", "lamps", "squared error", "over the first", "the root of that", "ms"]
    print(table("Many lights", columns, lines))


if __name__ == "__main__":
    main()
