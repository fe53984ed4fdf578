"""Takes from a folder what nerfstudio's two data parsers take, by their rules.

The rules are those of nerfstudio_dataparser.py, blender_dataparser.py and data_utils.py in
nerfstudio-project/nerfstudio. Poses are left as they are, without its centring and scaling.
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assets import Point, read_png

#: The default of depth_unit_scale_factor.
DEPTH_UNIT = 1e-3


@dataclass
class Camera:
    image: Path
    to_world: list[list[float]]
    fx: float
    fy: float
    cx: float
    cy: float
    width: int
    height: int
    depth: Path | None = None

    def depths(self) -> list[float]:
        """OpenCV gives it one channel, at the file's own bit depth."""
        assert self.depth is not None
        png = read_png(self.depth)
        assert (png.width, png.height, png.channels) == (self.width, self.height, 1)
        return [value * DEPTH_UNIT for value in png.values]

    def unproject(self, x: int, y: int, z: float) -> Point:
        """Rays pass through the pixels' centres. The camera looks along -z, with y up."""
        local = ((x + 0.5 - self.cx) / self.fx * z, -(y + 0.5 - self.cy) / self.fy * z, -z, 1)
        a, b, c = (sum(m * v for m, v in zip(row, local, strict=True)) for row in self.to_world[:3])
        return a, b, c

    def project(self, point: Point) -> Point:
        """The place in the image, and the depth."""
        rows = self.to_world
        x, y, z = (sum(rows[i][j] * (point[i] - rows[i][3]) for i in range(3)) for j in range(3))
        return self.cx + self.fx * x / -z, self.cy - self.fy * y / -z, -z


def nerfstudio_data(folder: Path, split: str | None = None) -> list[Camera]:
    """With no split, all the frames, which the parser would divide by a fraction."""
    meta = json.loads((folder / "transforms.json").read_text())
    assert meta.get("camera_model", "OPENCV") == "OPENCV"

    def camera(frame: Any) -> Camera:
        assert "mask_path" not in frame, "it would keep the background out of the training"
        lens = [(frame | meta)[key] for key in ("fl_x", "fl_y", "cx", "cy", "w", "h")]
        made = Camera(folder / frame["file_path"], frame["transform_matrix"], *lens)
        made.depth = folder / frame["depth_file_path"] if "depth_file_path" in frame else None
        return made

    cameras = sorted(map(camera, meta["frames"]), key=lambda one: one.image)
    assert len({one.depth is None for one in cameras}) == 1, "all frames need a depth, or none"
    if split is None:
        return cameras
    wanted = {folder / name for name in meta[f"{split}_filenames"]}
    assert wanted <= {one.image for one in cameras}
    return [one for one in cameras if one.image in wanted]


def blender_data(folder: Path, split: str) -> list[Camera]:
    meta = json.loads((folder / f"transforms_{split}.json").read_text())
    images = [folder / (frame["file_path"].replace("./", "") + ".png") for frame in meta["frames"]]
    first = read_png(images[0])
    focal = first.width / 2 / math.tan(meta["camera_angle_x"] / 2)
    lens = focal, focal, first.width / 2, first.height / 2, first.width, first.height
    return [
        Camera(image, frame["transform_matrix"], *lens)
        for image, frame in zip(images, meta["frames"], strict=True)
    ]
