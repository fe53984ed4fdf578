"""Rekindle, a path tracer for the GPU and the CPU.

For example:

    import rekindle as rk

    result = rk.render(rk.load("cornell"), size=(640, 480), spp=64, aov=["z", "object"])
    result.image, result["z"], result["object"]   # NumPy arrays
    result.save("cornell.png")
"""

from . import _native
from ._camera import Camera
from ._comparison import Comparison, Lanes
from ._errors import DeviceError, Error, InputError, OptionError, RenderWarning
from ._files import bundled_scenes, read_image, write_image
from ._materials import Diffuse, Glass, Pbr, VertexColors
from ._media import Medium
from ._options import options
from ._parts import Light, Material, Object
from ._progress import Progress
from ._renderer import Renderer
from ._result import Result
from ._scene import Scene, load
from ._shortcuts import compare, gpu_count, release_memory, render, render_views

__version__: str = _native.version()

__all__ = [
    "Camera",
    "Comparison",
    "DeviceError",
    "Diffuse",
    "Error",
    "Glass",
    "InputError",
    "Lanes",
    "Light",
    "Material",
    "Medium",
    "Object",
    "OptionError",
    "Pbr",
    "Progress",
    "RenderWarning",
    "Renderer",
    "Result",
    "Scene",
    "VertexColors",
    "bundled_scenes",
    "compare",
    "gpu_count",
    "load",
    "options",
    "read_image",
    "release_memory",
    "render",
    "render_views",
    "write_image",
]

# So that tracebacks and help() give the names that users type.
for _error in (Error, OptionError, InputError, DeviceError, RenderWarning):
    _error.__module__ = __name__
