"""cycles_model.py JOBS.json renders glTF models for models.py, in a Python that has bpy.

Blender's own importer reads each model. A job's image is premultiplied RGBA with the sky hidden.
"""

import json
import math
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from cycles_import import import_glb
from cycles_materials import complete_materials
from mathutils import Vector

BOUNCES = 64


def add_camera(scene: Any, job: dict[str, Any]) -> None:
    eye, target = (Vector((x, -z, y)) for x, y, z in (job["eye"], job["target"]))
    lens = bpy.data.cameras.new("camera")
    lens.angle = math.radians(job["fov"])
    lens.clip_start, lens.clip_end = (eye - target).length * 1e-2, (eye - target).length * 1e2
    scene.camera = bpy.data.objects.new("camera", lens)
    scene.camera.location = eye
    scene.camera.rotation_euler = (target - eye).to_track_quat("-Z", "Y").to_euler()
    scene.collection.objects.link(scene.camera)


def add_sky(scene: Any, rgb: Any) -> None:
    height, width, _ = rgb.shape
    image = bpy.data.images.new("sky", width, height, float_buffer=True)
    image.pixels = np.dstack([rgb[::-1], np.ones((height, width))]).ravel().tolist()
    image.pack()
    scene.world = bpy.data.worlds.new("sky")
    tree = scene.world.node_tree
    texture = tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = image
    tree.links.new(texture.outputs["Color"], tree.nodes["Background"].inputs["Color"])


def configure(scene: Any, job: dict[str, Any]) -> None:
    """For an unbiased image under a box filter."""
    render, cycles = scene.render, scene.cycles
    render.engine = "CYCLES"
    render.resolution_x = render.resolution_y = job["size"]
    render.film_transparent = True
    render.threads_mode, render.threads = "FIXED", job["threads"]
    render.image_settings.file_format = "OPEN_EXR"
    cycles.samples = job["spp"]
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.light_sampling_threshold = cycles.blur_glossy = 0
    cycles.pixel_filter_type = "BOX"
    for kind in ("max", "diffuse", "glossy", "transmission", "transparent_max"):
        setattr(cycles, f"{kind}_bounces", BOUNCES)


def render_job(job: dict[str, Any], folder: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    image = folder / "image.exr"
    document = import_glb(job["model"])
    if job["complete"]:
        complete_materials(Path(job["model"]), document)
    scene = bpy.context.scene
    add_camera(scene, job)
    add_sky(scene, np.load(job["sky"]))
    configure(scene, job)
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(str(image))
    pixels = np.array(bpy.data.images.load(str(image)).pixels)
    np.save(job["output"], pixels.reshape(job["size"], job["size"], 4)[::-1])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for job in json.loads(Path(sys.argv[1]).read_text()):
            render_job(job, Path(folder))


if __name__ == "__main__":
    main()
