"""cycles_assets.py JOB.json renders the views of models with Cycles, for assets.py.

It runs in a Python that has bpy. Cycles keeps its defaults, except that it takes every sample and
does not denoise. The seconds of each model are added to the job.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from cycles_import import import_glb
from cycles_room import choose_device
from mathutils import Matrix

#: Blender's importer turns glTF's +y into +z.
Y_UP_TO_Z_UP = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


def configure(scene: Any, job: dict[str, Any]) -> None:
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = job["side"]
    scene.render.use_persistent_data = scene.render.film_transparent = True
    scene.render.image_settings.color_mode = "RGBA"
    scene.render.dither_intensity = 0
    scene.view_settings.view_transform = "Standard"
    scene.cycles.samples = job["spp"]
    scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False
    scene.world = bpy.data.worlds.new("sky")
    tree = scene.world.node_tree
    sky = tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(job["sky"])
    tree.links.new(sky.outputs["Color"], tree.nodes["Background"].inputs["Color"])
    scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(scene.camera)


def model_box() -> tuple[Any, float]:
    """The centre and the longest side."""
    corners = []
    for item in bpy.context.evaluated_depsgraph_get().objects:
        if item.type == "MESH":
            points = np.empty((len(item.data.vertices), 3), np.float32)
            item.data.vertices.foreach_get("co", points.ravel())
            to_world = np.array(item.matrix_world)
            points = points @ to_world[:3, :3].T + to_world[:3, 3]
            corners += [points.min(axis=0), points.max(axis=0)]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    return (low + high) / 2, float(max(high - low))


def render_model(scene: Any, model: dict[str, Any]) -> None:
    """The cameras are those of the normalized model, so they move to where this one is."""
    import_glb(model["file"])
    centre, side = model_box()
    views = json.loads(Path(model["views"]).read_text())
    lens = scene.camera.data
    lens.angle, lens.clip_start, lens.clip_end = views["camera_angle_x"], side / 100, side * 100
    for frame in views["frames"]:
        pose = Y_UP_TO_Z_UP @ frame["transform_matrix"]
        pose[:3, 3] = centre + side * pose[:3, 3]
        scene.camera.matrix_world = Matrix(pose.tolist())
        scene.render.filepath = str(Path(model["folder"]) / frame["file_path"])
        bpy.ops.render.render(write_still=True)
    bpy.data.batch_remove([item for item in bpy.data.objects if item != scene.camera])
    bpy.data.orphans_purge(do_recursive=True)


def main() -> None:
    listing = Path(sys.argv[1])
    job = json.loads(listing.read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    configure(scene, job)
    job |= {"version": bpy.app.version_string, "backend": choose_device(scene, job["device"])}
    for model in job["models"]:
        start = time.perf_counter()
        render_model(scene, model)
        model["seconds"] = time.perf_counter() - start
    listing.write_text(json.dumps(job))


if __name__ == "__main__":
    main()
