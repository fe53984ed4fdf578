"""Scenes from arrays, against closed forms."""

import pickle
from typing import Any

import numpy as np
import pytest
import rekindle as rk
from scenery import AFAR, FACES, FRONT, PARTS, SQUARE, UVS, moved, render, square_under_sky


def mean_colour(scene: rk.Scene, camera: rk.Camera = FRONT) -> np.ndarray:
    return np.asarray(render(scene, camera, spp=64, filter="box").image.mean(axis=(0, 1)))


@pytest.mark.parametrize("side", [1, -1])
def test_a_diffuse_plane_under_a_white_sky_shows_its_albedo(side: int) -> None:
    scene = square_under_sky(rk.Diffuse((0.8, 0.4, 0.1)))
    camera = rk.Camera.look_at((0, 0, side), (0, 0, 0), fov=80, size=(8, 8))
    assert mean_colour(scene, camera) == pytest.approx([0.8, 0.4, 0.1], rel=0.02)


def test_lights() -> None:
    scene = rk.Scene()
    square = scene.add_mesh(SQUARE, FACES, rk.Diffuse(0.5))
    sun = scene.add_directional_light((0, 0, -1), irradiance=(np.pi, 2 * np.pi, 0))
    assert mean_colour(scene) == pytest.approx([0.5, 1, 0], rel=1e-4)
    scene.remove(sun)
    lamp = scene.add_point_light((0, 0, 100), intensity=1e4 * np.pi)
    assert mean_colour(scene) == pytest.approx([0.5] * 3, rel=1e-3)
    assert scene.lights == [lamp]
    scene.remove(lamp)
    square.emission = (1, 2, 3)
    assert mean_colour(scene) == pytest.approx(square.emission, rel=1e-4)


def test_pbr_keeps_white_light_and_a_solid_absorbs_it() -> None:
    scene = rk.Scene()
    scene.set_sky(1)
    layers = rk.Pbr(1, 0.5, 0.8, clearcoat=1, sheen=1, anisotropy=0.5, diffuse_transmission=0.5)
    square = scene.add_mesh(SQUARE, FACES, layers)
    assert mean_colour(scene) == pytest.approx([1] * 3, rel=0.03)
    square.material = rk.Pbr((1, 0.5, 0), 0, 0, transmission=1, thin=True, ior=1)
    assert mean_colour(scene) == pytest.approx([1, 0.5, 0], rel=0.01)
    scene.remove(square)
    tinted = rk.Pbr(1, 0, 0, transmission=1, attenuation_color=(1, 0.5, 0.1))
    scene.add_sphere(radius=0.5, material=tinted)
    red, green, blue = mean_colour(scene)
    assert red == pytest.approx(1, rel=0.03) and red > green > blue


def test_glass_loses_no_light_and_a_mask_lets_it_through() -> None:
    scene = rk.Scene()
    scene.set_sky(0.25, strength=2)
    ball = scene.add_sphere(radius=0.5, material=rk.Glass())
    assert mean_colour(scene) == pytest.approx([0.5] * 3, rel=0.02)
    scene.remove(ball)
    square = scene.add_mesh(SQUARE, FACES, rk.Pbr(0, metallic=1, opacity=0.75))
    assert mean_colour(scene) == pytest.approx([0.125] * 3, rel=0.06)
    square.material = rk.Pbr((0.9, 0.5, 0.1), metallic=1, roughness=0)
    assert mean_colour(scene) == pytest.approx([0.45, 0.25, 0.05], rel=0.02)
    scene.set_sky(None)
    assert not mean_colour(scene).any()


def test_textures_have_their_top_row_first() -> None:
    codes = np.zeros((32, 32, 3), np.uint8)
    codes[:16, :16, 0] = codes[:16, 16:, 1] = codes[16:, :16, 2] = 188
    linear = np.where(codes > 0, ((188 / 255 + 0.055) / 1.055) ** 2.4, 0)
    rk.write_image("texture.png", linear)
    for texture in (codes, linear, np.dstack([linear, linear[..., :1]]), "texture.png"):
        albedo = render(square_under_sky(rk.Diffuse(texture), uvs=UVS), FRONT, aov="albedo")
        assert albedo["albedo"][2::3, 2::3] == pytest.approx(linear[8::16, 8::16], abs=0.03)


def test_vertex_colours_normals_and_normal_maps() -> None:
    tilted = np.array([0.6, 0, 0.8])
    scene = square_under_sky(colors=[(0.2, 0.4, 0.6)] * 4, normals=[tilted] * 4)
    result = render(scene, FRONT, aov=["albedo", "normal"])
    assert result["albedo"][4, 4] == pytest.approx([0.2, 0.4, 0.6], abs=1e-5)
    assert result["normal"][4, 4] == pytest.approx(tilted, abs=1e-5)

    upward = np.array([0, 0.6, 0.8])
    scene = square_under_sky(rk.Pbr(normal_map=[[upward / 2 + 0.5]]), uvs=UVS, smooth=True)
    assert render(scene, FRONT, aov="normal")["normal"][4, 4] == pytest.approx(upward, abs=1e-4)


def layouts(array: np.ndarray) -> list[Any]:
    wide = np.repeat(np.repeat(array, 2, axis=0), 3, axis=1)
    unaligned = np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    backward = array[::-1].copy()[::-1]
    return [array, np.asfortranarray(array), wide[::2, ::3], backward, unaligned, array.tolist()]


@pytest.mark.parametrize(
    "dtype", ["f2", "f4", "f8", ">f8", "g", "i1", "i2", ">i4", "i8", "u1", "u8"]
)
def test_any_dtype_and_stride(dtype: str) -> None:
    def image(vertices: Any, faces: Any, uvs: Any) -> np.ndarray:
        scene = rk.Scene()
        scene.add_mesh(vertices, faces, rk.Diffuse(np.eye(3) / 2), uvs=uvs)
        scene.set_sky(1)
        return render(scene, AFAR, spp=1).image

    expected = image(SQUARE + 1, FACES, UVS)
    assert expected.std() > 0
    typed = (layouts(array.astype(dtype)) for array in (SQUARE + 1, FACES, UVS))
    for arrays in zip(*typed, strict=True):
        assert np.array_equal(image(*arrays), expected)


def test_models_are_combined_under_their_own_ids() -> None:
    scene = square_under_sky(name="wall")
    (wall,) = scene.objects
    left = scene.add(PARTS / "gem.obj", moved(-1, 0, 1), normalize=True)
    right = scene.add(rk.load(PARTS / "gem.obj", normalize=True))
    right.transform = moved(1, 0, 1)[:3]
    right.material = gold = scene.add_material(rk.Pbr((0.9, 0.6, 0.1), metallic=1))

    assert left.bounds is not None and scene.bounds is not None
    assert left.bounds.mean(axis=0) == pytest.approx([-1, 0, 1])
    assert np.ptp(left.bounds, axis=0).max() == pytest.approx(1)
    assert scene.bounds[0, 0] == left.bounds[0, 0]
    result = render(scene, AFAR, aov=["object", "material", "position"])
    assert result.names() == {wall.id: "wall", left.id: "gem", right.id: "gem"}
    assert np.all(result["position"][result["object"] == left.id][:, 0] < 0)
    assert np.array_equal(result["material"] == gold.id, result["object"] == right.id)

    left.visible = False
    scene.remove(right)
    assert scene.objects == [wall, left] and not left.visible
    assert {*render(scene, AFAR, aov="object")["object"].flat} == {0, wall.id}


def test_an_edited_scene_renders_as_on_a_new_renderer() -> None:
    random = np.random.default_rng(5)
    scene = square_under_sky()
    gem = scene.add(PARTS / "gem.obj", normalize=True)
    gem.material = rk.Pbr()
    last = render(scene, AFAR)
    kept = last.image.copy(), last
    for _ in range(6):
        gem.transform = matrix = moved(*random.uniform(0, 1, 3))
        gem.material.color = random.uniform(0, 1, 3)
        gem.material.roughness = roughness = random.uniform(0.1, 1)
        assert np.array_equal(gem.transform, matrix)
        assert gem.material.roughness == pytest.approx(roughness)
        result = render(scene, AFAR)
        assert np.array_equal(result.image, rk.Renderer("cpu").render(scene, AFAR, spp=4).image)
        assert not np.array_equal(result.image, last.image)
        last = result
    assert np.array_equal(np.from_dlpack(kept[1].on_device()), kept[0])


@pytest.mark.parametrize("seed", range(4))
def test_points_project_to_their_pixels_as_in_opencv(seed: int) -> None:
    random = np.random.default_rng(seed)
    fx, fy, cx, cy = random.uniform([15, 15, 8, 4], [25, 25, 14, 10])
    intrinsics = np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])
    turn = np.linalg.qr(random.normal(size=(3, 3)))[0]
    pose = np.column_stack([turn * np.linalg.det(turn), random.uniform(-1, 1, 3)])
    camera = rk.Camera.from_opencv(intrinsics, pose, (22, 14))
    scene = rk.Scene()
    scene.add_sphere((0.5, 0, 0), 5)

    result = render(scene, pickle.loads(pickle.dumps(camera)), aov=["position", "z"], spp=1)
    seen = (result["position"] @ pose[:, :3].T + pose[:, 3]) @ intrinsics.T
    assert seen[..., 2] == pytest.approx(result["z"], rel=1e-4)
    pixels = np.dstack(np.meshgrid(range(22), range(14)))
    assert seen[..., :2] / seen[..., 2:] == pytest.approx(pixels, abs=1e-3)
    assert camera.intrinsics() == pytest.approx(intrinsics, abs=1e-4)
    assert camera.world_to_camera[:3] == pytest.approx(pose)


def test_other_cameras() -> None:
    scene = rk.load("cornell")
    own = scene.camera()
    assert own.camera_to_world == pytest.approx(moved(0, 1, 3.8))
    assert own.intrinsics((20, 10))[1, 1] == pytest.approx(5 / np.tan(np.radians(39 / 2)))
    views = [own, 0, rk.Camera.from_opengl(moved(0, 1, 3.8), fov=39), "auto"]
    options: dict[str, Any] = {"size": (8, 8), "spp": 2, "device": "cpu"}
    *same, unclipped, framed = rk.render_views(scene, views, **options)  # type: ignore[arg-type]
    expected = render(scene, **options).image
    assert all(np.array_equal(result.image, expected) for result in same)
    # The file's camera starts its rays at a clipping plane, which rounds the hits otherwise.
    assert unclipped.image == pytest.approx(expected, abs=1e-6)
    assert np.array_equal(framed.image, render(scene, scene.camera("auto"), **options).image)
    assert render(scene, FRONT, size=(3, 2)).image.shape == (2, 3, 3)


def test_alpha_pictures_and_shared_memory() -> None:
    result = render(square_under_sky(rk.Diffuse(0)), AFAR, transparent=True, aov="object")
    assert result.image.shape == result.picture().shape == (16, 24, 4)
    assert result.image[8, 12].tolist() == [0, 0, 0, 1] and not result.image[0, 0].any()
    assert result.picture()[8, 12].tolist() == [0, 0, 0, 255]
    result.save("image.png")
    with open("image.png", "rb") as file:
        assert result._repr_png_() == file.read()

    image, ids = result.image, result["object"]
    shared = [np.from_dlpack(result.on_device(layer)) for layer in ("colour", "colour", "object")]
    assert np.shares_memory(shared[0], shared[1])
    del result
    rk.release_memory()
    render("cornell", size=(24, 16), transparent=True, aov="object")
    assert np.array_equal(shared[0], image) and np.array_equal(shared[2], ids)
    assert shared[2].dtype == np.uint32
