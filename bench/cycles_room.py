"""cycles_room.py SCENE.npz JOBS.json cuda|cpu renders a scene from cycles_target.py with Cycles.

It runs in a Python that has bpy, and adds each job's time to the list of jobs. That is the time of
the render less that of the same render with one sample, so it holds no loading or copying.
"""

import json
import math
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

NO_LIMIT = 1024


def material(albedo: Any, radiance: Any) -> Any:
    """Matte on both sides, and glowing on the front."""
    made = bpy.data.materials.new("surface")
    nodes, links = made.node_tree.nodes, made.node_tree.links
    nodes.clear()
    shader = nodes.new("ShaderNodeBsdfDiffuse")
    shader.inputs["Color"].default_value = (*albedo, 1)
    if radiance.any():
        if albedo.any():
            raise ValueError("a lamp must be black")
        side, front = nodes.new("ShaderNodeNewGeometry"), nodes.new("ShaderNodeMath")
        front.operation = "SUBTRACT"
        front.inputs[0].default_value = 1
        links.new(side.outputs["Backfacing"], front.inputs[1])
        shader = nodes.new("ShaderNodeEmission")
        shader.inputs["Color"].default_value = (*radiance, 1)
        links.new(front.outputs[0], shader.inputs["Strength"])
        made.cycles.emission_sampling = "FRONT"
    links.new(shader.outputs[0], nodes.new("ShaderNodeOutputMaterial").inputs["Surface"])
    return made


def build(scene: Any, arrays: Any) -> None:
    for index in range(int(arrays["shapes"])):
        mesh = bpy.data.meshes.new("mesh")
        mesh.from_pydata(arrays[f"positions{index}"].tolist(), [], arrays[f"faces{index}"].tolist())
        mesh.materials.append(material(arrays[f"albedo{index}"], arrays[f"radiance{index}"]))
        scene.collection.objects.link(bpy.data.objects.new("shape", mesh))
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "HORIZONTAL"
    lens.angle = math.radians(float(arrays["fov"]))
    lens.clip_start, lens.clip_end = 0.01, 1e5
    scene.camera = bpy.data.objects.new("camera", lens)
    # Mitsuba's camera has x to the left and looks along z.
    scene.camera.matrix_world = Matrix((arrays["camera"] @ np.diag([-1, 1, -1, 1])).tolist())
    scene.collection.objects.link(scene.camera)


def configure(scene: Any, arrays: Any) -> None:
    """For an unbiased image under a box filter."""
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = arrays["size"].tolist()
    scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_mode = "RGB"
    scene.render.image_settings.color_depth = "32"
    cycles = scene.cycles
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.light_sampling_threshold = cycles.blur_glossy = 0
    cycles.pixel_filter_type = "BOX"
    depth = int(arrays["max_depth"])
    cycles.max_bounces = cycles.diffuse_bounces = depth - 2 if depth > 0 else NO_LIMIT


def choose_device(scene: Any, device: str) -> str:
    """Returns the back end's name."""
    if device == "cpu":
        return "CPU"
    preferences = bpy.context.preferences.addons["cycles"].preferences
    preferences.compute_device_type = "CUDA"
    preferences.refresh_devices()
    for found in preferences.devices:
        found.use = found.type == "CUDA"
    if not any(found.use for found in preferences.devices):
        raise RuntimeError("Cycles finds no GPU")
    scene.cycles.device = "GPU"
    return "CUDA"


def timed_render(scene: Any, samples: int) -> float:
    scene.cycles.samples = samples
    scene.update_tag()  # or persistent data keeps the settings of the first render
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def main() -> None:
    arrays, listing = np.load(sys.argv[1]), Path(sys.argv[2])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    build(scene, arrays)
    configure(scene, arrays)
    backend = choose_device(scene, sys.argv[3])
    jobs = json.loads(listing.read_text())
    for job in jobs:
        scene.cycles.seed = job["seed"]
        scene.cycles.min_light_bounces = job["min_bounces"]
        scene.cycles.use_light_tree = job["light_tree"]
        timed_render(scene, 1)  # takes in the settings
        overhead = timed_render(scene, 1)
        job["seconds"] = timed_render(scene, job["spp"]) - overhead
        job |= {"version": bpy.app.version_string, "backend": backend}
        bpy.data.images["Render Result"].save_render(job["output"])
    listing.write_text(json.dumps(jobs))


if __name__ == "__main__":
    main()
