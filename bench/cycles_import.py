"""Has Blender's own importer read a GLB file, in a Python that has bpy."""

import json
import struct
import tempfile
from pathlib import Path
from typing import Any

import bpy


def import_glb(path: str) -> dict[str, Any]:
    """Left alone, Blender would play the first animation, where Rekindle shows the stored pose. It
    would also refuse a model that requires an extension which it ignores, such as iridescence.

    Returns the file's JSON. A material's name becomes its number, since names need not differ.
    """
    glb = Path(path).read_bytes()
    (length,) = struct.unpack_from("<I", glb, 12)
    document: dict[str, Any] = json.loads(glb[20 : 20 + length])
    document.pop("animations", None)
    document.pop("extensionsRequired", None)
    for number, material in enumerate(document.get("materials", [])):
        material["name"] = str(number)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I", len(text)) + b"JSON" + text + glb[20 + length :]
    with tempfile.NamedTemporaryFile(suffix=".glb") as file:
        Path(file.name).write_bytes(glb[:8] + struct.pack("<I", 12 + len(chunks)) + chunks)
        bpy.ops.import_scene.gltf(
            filepath=file.name,
            export_import_convert_lighting_mode="COMPAT",
            disable_bone_shape=True,
        )
    return document
