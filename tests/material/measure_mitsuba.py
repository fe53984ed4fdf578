"""Prints mitsuba_figures.inc: what Mitsuba 3.9.1 gives for the materials of catalogue.cpp."""

from typing import Any

import mitsuba as mi
import numpy as np

Plugin = dict[str, Any]

# The same directions, in the same order, as in mitsuba_test.cpp.
VIEWERS = [(0.5, 0.1, 0.8), (-0.9, 0.3, 0.1), (0.9, -0.3, 0.3), (0.2, -0.5, -0.8)]
LIGHTS = [(-0.4, 0.3, 0.9), (0.8, 0.1, 0.3), (-0.3, -0.2, -0.9)]
SAMPLES = 20_000


def rgb(*value: float) -> Plugin:
    return {"type": "rgb", "value": value}


def speckles(low: int, raw: bool) -> Plugin:
    values = [low + (i * i * 37 + i * 11) % (256 - low) for i in range(36)]
    bitmap = mi.Bitmap(np.array(values, dtype=np.uint8).reshape(3, 4, 3))
    to_uv = mi.ScalarTransform3f([[1.5, -0.5, 0.125], [0.25, 2, -3], [0, 0, 1]])
    return {"type": "bitmap", "bitmap": bitmap, "raw": raw, "to_uv": to_uv}


def principled(orange: Plugin, picture: Plugin, raw: Plugin, board: Plugin) -> dict[str, Plugin]:
    numbers = {
        "roughness": 0.6,
        "metallic": 0.2,
        "spec_trans": 0.4,
        "anisotropic": 0.3,
        "spec_tint": 0.7,
        "sheen": 0.9,
        "sheen_tint": 0.35,
        "flatness": 0.45,
        "clearcoat": 0.8,
        "clearcoat_gloss": 0.25,
    }
    textures = {name: (raw, board)[i % 2] for i, name in enumerate(numbers)}
    plain = {"type": "principled", "base_color": orange}
    return {
        "principled": plain,
        "principled_metal": {**plain, "metallic": 1.0, "anisotropic": 0.6},
        "principled_glass": {**plain, "spec_trans": 1.0},
        "principled_thinner_than_air": {**plain, "metallic": 0.5, "eta": 0.8, "clearcoat": 1.0},
        "principled_thin": {
            "type": "principledthin",
            "base_color": orange,
            "roughness": 0.6,
            "spec_trans": 0.5,
            "diff_trans": 0.8,
            "eta": 1.5,
            "anisotropic": 0.4,
            "spec_tint": 0.3,
            "sheen": 0.2,
        },
        "principled_everything": {**plain, **numbers},
        "principled_textured": {**plain, **textures, "base_color": picture},
    }


def materials() -> dict[str, Plugin]:
    orange, tint = rgb(0.8, 0.5, 0.2), rgb(0.9, 0.8, 0.7)
    picture, raw = speckles(0, raw=False), speckles(100, raw=True)
    board = {"type": "checkerboard", "color0": 0.25, "color1": 0.5}
    metal = {"eta": rgb(0.2, 0.92, 1.1), "k": rgb(3.9, 2.45, 2.14), "specular_reflectance": tint}
    coat = {"int_ior": 1.5, "ext_ior": 1.0, "specular_reflectance": tint}
    glass = coat | {"specular_transmittance": orange}
    plastic = coat | {"diffuse_reflectance": orange}
    varnish = coat | {"diffuse_reflectance": picture, "nonlinear": True}
    m: dict[str, Plugin] = {
        "diffuse": {"type": "diffuse", "reflectance": orange},
        "diffuse_bitmap": {"type": "diffuse", "reflectance": picture},
        "diffuse_board": {"type": "diffuse", "reflectance": board},
        "conductor": {"type": "conductor", **metal},
        "dielectric": {"type": "dielectric", **glass},
        "thin": {"type": "thindielectric", **glass},
        "plastic": {"type": "plastic", **plastic},
        "plastic_nonlinear": {"type": "plastic", **varnish, "int_ior": 1.9},
        "plastic_thinner_than_air": {"type": "plastic", **plastic, "int_ior": 0.8},
    }
    for name in ("beckmann", "ggx"):
        even = {"distribution": name, "alpha": 0.3}
        brushed = {"distribution": name, "alpha_u": 0.2, "alpha_v": 0.5}
        m[f"conductor_{name}"] = {"type": "roughconductor", **metal, **even}
        m[f"brushed_{name}"] = {"type": "roughconductor", **metal, **brushed}
        m[f"dielectric_{name}"] = {"type": "roughdielectric", **glass, **brushed}
        m[f"plastic_{name}"] = {"type": "roughplastic", **plastic, **even}
        m[f"varnish_{name}"] = {"type": "roughplastic", **varnish, **even, "alpha": 0.1}
    textures = {"eta": raw, "k": board, "specular_reflectance": picture}
    m["conductor_textured"] = m["brushed_ggx"] | textures | {"alpha_u": board, "alpha_v": raw}
    m |= principled(orange, picture, raw, board)

    bump = {"type": "bumpmap", "map": raw, "scale": 0.4}
    normal = {"type": "normalmap", "normalmap": raw}
    uncorrected = {"flip_invalid_normals": False, "use_shadowing_function": False}
    m["two_sided"] = {"type": "twosided", "a": m["plastic_ggx"]}
    m["two_faced"] = {"type": "twosided", "a": m["diffuse"], "b": m["brushed_ggx"]}
    m["mask"] = {"type": "mask", "a": m["two_sided"], "opacity": board}
    m["blend"] = {
        "type": "blendbsdf",
        "a": m["diffuse"],
        "b": m["brushed_beckmann"],
        "weight": 0.25,
    }
    m["bump"] = {**bump, "a": m["plastic_ggx"]}
    m["bump_uncorrected"] = {**bump, "a": m["diffuse"], **uncorrected}
    m["bump_over_sides"] = {**bump, "a": m["two_sided"]}
    m["sides_over_bump"] = {"type": "twosided", "a": m["bump"]}
    m["normal"] = {**normal, "a": m["brushed_ggx"]}
    m["normal_uncorrected"] = {**normal, "a": m["diffuse"], **uncorrected}
    m["normal_over_glass"] = {**normal, "a": m["dielectric_ggx"]}
    return m


def unit(vector: tuple[float, float, float]) -> Any:
    return mi.Vector3f(np.array(vector) / np.linalg.norm(vector))


def slanted_point(viewer: tuple[float, float, float]) -> Any:
    point = mi.SurfaceInteraction3f()
    point.n, point.uv = unit((0.05, 0.3, 1)), (0.37, 0.58)
    point.dp_du, point.dp_dv = (2, 0.4, 0.1), (0.3, 1.2, -0.3)
    point.sh_frame.n = (0, 0.28, 0.96)
    point.initialize_sh_frame()
    point.wi = point.to_local(unit(viewer))
    return point


def grey(colour: Any) -> float:
    """One number that changes if any channel does, or if two are swapped."""
    return float(colour[0] + 2 * colour[1] + 4 * colour[2]) / 7


def figures(bsdf: Any, point: Any) -> list[float]:
    """The value for each light, and then the mean weight of a sample."""
    context = mi.BSDFContext()
    values = [grey(bsdf.eval(context, point, point.to_local(unit(light)))) for light in LIGHTS]
    total = 0.0
    for i in range(SAMPLES):
        u = mi.Point2f(i * 0.7548776662466927 % 1, i * 0.5698402909980532 % 1)
        total += grey(bsdf.sample(context, point, (i + 0.5) / SAMPLES, u)[1])
    return [*values, total / SAMPLES]


def main() -> None:
    mi.set_variant("scalar_rgb")
    print("// Printed by measure_mitsuba.py.")
    for name, plugin in materials().items():
        bsdf = mi.load_dict(plugin)
        rows = [figures(bsdf, slanted_point(viewer)) for viewer in VIEWERS]
        numbers = ", ".join(f"{number:.5g}" for row in rows for number in row)
        print(f'{{"{name}", {{{numbers}}}}},')


if __name__ == "__main__":
    main()
