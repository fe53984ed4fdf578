"""Makes a labelled data set: models scattered on a table, with depth, masks and cameras.

python table_top.py data mug.obj vase.glb knot.ply --images 100
"""

import argparse
from pathlib import Path

import numpy as np
import rekindle as rk


def stand(model: rk.Object, x: float, z: float, angle: float) -> None:
    """Turns a model about its up axis, and stands it on the table there."""
    cos, sin = np.cos(angle), np.sin(angle)
    matrix = np.array([[cos, 0, sin, x], [0, 1, 0, 0], [-sin, 0, cos, z]])
    model.transform = matrix
    bounds = model.bounds
    assert bounds is not None
    matrix[1, 3] = -bounds[0, 1]
    model.transform = matrix


def contact_sheet(results: list[rk.Result]) -> np.ndarray:
    """A column for each image, with a row each for the light, the depth and the objects."""
    palette = np.random.default_rng(3).uniform(0.02, 0.8, (256, 3))
    columns = []
    for result in results:
        nearness = np.where(result["z"] > 0, np.clip(1.5 - result["z"] / 5, 0, 1) ** 3, 0)
        masks = palette[result["object"] % 256]
        columns.append(np.vstack([result.image, np.dstack([nearness] * 3), masks]))
    return np.hstack(columns)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--images", type=int, default=5)
    parser.add_argument("--width", type=int, default=256)
    parser.add_argument("--spp", type=int, default=64)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)

    scene = rk.Scene()
    scene.set_sky((0.45, 0.5, 0.6))
    scene.add_directional_light((-1, -2, -1), irradiance=(2.2, 2, 1.7))
    corners = [(-30, 0, 30), (30, 0, 30), (30, 0, -30), (-30, 0, -30)]
    scene.add_mesh(corners, [(0, 1, 2), (0, 2, 3)], rk.Diffuse(0.55), name="table")
    models = [scene.add(file, normalize=True) for file in given.models]
    for model in models:
        model.material = rk.Pbr(roughness=0.3)

    random = np.random.default_rng(1)
    shown: list[rk.Result] = []
    for number in range(given.images):
        for model, place in zip(models, random.permutation(len(models)), strict=True):
            around = 2 * np.pi * place / len(models)
            stand(model, np.cos(around), np.sin(around), random.uniform(0, 2 * np.pi))
            model.material.color = random.uniform(0.2, 0.95, 3) ** 2
        angle = random.uniform(0, 2 * np.pi)
        eye = 4 * np.sin(angle), random.uniform(2, 3.5), 4 * np.cos(angle)
        camera = rk.Camera.look_at(eye, (0, 0.3, 0), size=(given.width, given.width * 3 // 4))
        result = rk.render(scene, camera, spp=given.spp, seed=number, aov=["z", "object"])
        result.save(given.folder / f"{number:04}.png")
        pose = camera.world_to_camera
        np.savez(given.folder / f"{number:04}.npz", K=camera.intrinsics(), world_to_camera=pose)
        shown = [*shown, result][:5]
    rk.write_image(given.folder / "sheet.png", contact_sheet(shown))


if __name__ == "__main__":
    main()
