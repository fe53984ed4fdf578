"""Gives Cycles two parts of glTF's materials that it can render, but Blender's importer drops."""

import struct
from pathlib import Path
from typing import Any

import bpy


def embedded_image(model: Path, document: dict[str, Any], texture: int) -> Any:
    glb = model.read_bytes()
    view = document["bufferViews"][
        document["images"][document["textures"][texture]["source"]]["bufferView"]
    ]
    start = 28 + struct.unpack_from("<I", glb, 12)[0] + view.get("byteOffset", 0)
    image = bpy.data.images.new("thickness", 1, 1)
    image.pack(data=glb[start : start + view["byteLength"]], data_len=view["byteLength"])
    image.source = "FILE"
    image.colorspace_settings.name = "Non-Color"
    return image


def multiply_add(tree: Any, value: Any, factor: Any, addend: Any) -> Any:
    """Of numbers or of the outputs of nodes."""
    node = tree.nodes.new("ShaderNodeMath")
    node.operation = "MULTIPLY_ADD"
    for socket, source in zip(node.inputs, (value, factor, addend), strict=True):
        if isinstance(source, int | float):
            socket.default_value = source
        else:
            tree.links.new(source, socket)
    return node.outputs[0]


def add_film(tree: Any, film: dict[str, Any], image: Any) -> None:
    """`image` has the thickness in its green, or is None."""
    thinnest = film.get("iridescenceThicknessMinimum", 100)
    thickest = film.get("iridescenceThicknessMaximum", 400)
    share: Any = 1
    if image:
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.image = image
        channels = tree.nodes.new("ShaderNodeSeparateColor")
        tree.links.new(texture.outputs["Color"], channels.inputs["Color"])
        share = channels.outputs["Green"]
    inputs = tree.nodes["Principled BSDF"].inputs
    thickness = multiply_add(tree, share, thickest - thinnest, thinnest)
    tree.links.new(thickness, inputs["Thin Film Thickness"])
    inputs["Thin Film IOR"].default_value = film.get("iridescenceIor", 1.3)


def hide_back_faces(tree: Any) -> None:
    """From the camera."""
    surface = tree.nodes["Material Output"].inputs["Surface"]
    behind = tree.nodes.new("ShaderNodeNewGeometry").outputs["Backfacing"]
    seen = tree.nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"]
    mix = tree.nodes.new("ShaderNodeMixShader")
    tree.links.new(multiply_add(tree, behind, seen, 0), mix.inputs[0])
    tree.links.new(surface.links[0].from_socket, mix.inputs[1])
    tree.links.new(tree.nodes.new("ShaderNodeBsdfTransparent").outputs[0], mix.inputs[2])
    tree.links.new(mix.outputs[0], surface)


def complete_materials(model: Path, document: dict[str, Any]) -> None:
    """After `import_glb`. Cycles has no film that covers only a part, so those stay out."""
    for number, material in enumerate(document.get("materials", [])):
        imported = bpy.data.materials.get(str(number))
        if imported is None:
            continue
        film = material.get("extensions", {}).get("KHR_materials_iridescence", {})
        if film.get("iridescenceFactor") == 1 and "iridescenceTexture" not in film:
            texture = film.get("iridescenceThicknessTexture")
            image = texture and embedded_image(model, document, texture["index"])
            add_film(imported.node_tree, film, image)
        if material.get("alphaMode") == "BLEND" and not material.get("doubleSided"):
            hide_back_faces(imported.node_tree)
