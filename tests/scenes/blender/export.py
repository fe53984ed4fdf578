"""Writes this folder's model with Blender's own exporters: `python export.py`, with bpy 5.0."""

from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent


def ball(name, place, inputs):
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=2, radius=0.9, location=place)
    bpy.ops.object.shade_smooth()
    mesh = bpy.context.object.data
    bpy.context.object.name = name
    material = bpy.data.materials.new(name)
    for key, value in inputs.items():
        material.node_tree.nodes["Principled BSDF"].inputs[key].default_value = value
    mesh.materials.append(material)
    return mesh, material.node_tree


def image_node(tree, name, colour_at, space):
    image = bpy.data.images.new(name, 4, 4)
    image.colorspace_settings.name = space
    image.pixels = [value for i in range(16) for value in (*colour_at(i % 4, i // 4), 1)]
    image.filepath_raw = str(HERE / name)
    image.file_format = "PNG"
    image.save()
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    return node.outputs["Color"]


bpy.ops.wm.read_factory_settings(use_empty=True)
ball("black", (-2, 0, 1), {"Base Color": (0.02, 0.02, 0.02, 1), "Specular IOR Level": 0.8})
ball("gold", (0, 0, 1), {"Base Color": (1, 0.7, 0.3, 1), "Metallic": 0.9, "Roughness": 0.3})
ball("veil", (2, 0, 1), {"Base Color": (0.8, 0.05, 0.05, 1), "Alpha": 0.6})
ball("dial", (2, 0, -1), {"Emission Color": (0, 1, 0, 1), "Emission Strength": 0.5})

_, tree = ball("painted", (0, 0, -1), {"Specular IOR Level": 0})
inputs = tree.nodes["Principled BSDF"].inputs
paint = image_node(tree, "paint.png", lambda x, y: (x / 3, y / 3, 0.5), "sRGB")
tree.links.new(paint, inputs["Base Color"])
wear = image_node(tree, "wear.png", lambda x, y: (0.2 + x / 5,) * 3, "Non-Color")
tree.links.new(wear, inputs["Roughness"])

# Its texture is mirrored and stretched, which is where ways to make tangents differ.
mesh, tree = ball("dented", (-2, 0, -1), {"Metallic": 1, "Roughness": 0.4})
for loop in mesh.loops:
    x, y, z = mesh.vertices[loop.vertex_index].co
    mesh.uv_layers[0].data[loop.index].uv = (abs(x) + 0.2 * z * z, 0.5 + 0.4 * z + 0.1 * y)
dents = image_node(tree, "dents.png", lambda x, y: (0.3 + x / 8, 0.7 - y / 16, 0.95), "Non-Color")
normal = tree.nodes.new("ShaderNodeNormalMap")
normal.inputs["Strength"].default_value = 0.7
tree.links.new(dents, normal.inputs["Color"])
tree.links.new(normal.outputs["Normal"], tree.nodes["Principled BSDF"].inputs["Normal"])

bpy.ops.wm.obj_export(filepath=str(HERE / "balls.obj"), path_mode="STRIP")
bpy.ops.export_scene.gltf(filepath=str(HERE / "balls.glb"), export_tangents=True)
