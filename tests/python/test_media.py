"""Media from arrays, against Beer's law."""

import numpy as np
import pytest
import rekindle as rk
from scenery import render

CAMERA = rk.Camera.look_at((0.5, 0.5, 50), (0.5, 0.5, 0), fov=1, size=(2, 2))


def passed(scene: rk.Scene) -> np.ndarray:
    return np.asarray(render(scene, CAMERA, spp=4096, filter="box").image)


def under_white_sky() -> rk.Scene:
    scene = rk.Scene()
    scene.set_sky(1)
    return scene


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_grid_has_z_first_and_x_last(mirrored: bool) -> None:
    grid = np.zeros((3, 64, 64, 3), np.float16)
    grid[:, 32:, :32] = (1, 2, 0)
    mirror = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 1], [0, 0, 0, 1]])
    scene = under_white_sky()
    scene.add_volume(rk.Medium(grid, albedo=0, transform=mirror if mirrored else None))
    expected = np.ones((2, 2, 3))
    expected[0, 0] = np.exp([-1, -2, 0])
    assert passed(scene) == pytest.approx(expected, abs=0.03)


def test_an_interior_keeps_the_fog_out() -> None:
    scene = under_white_sky()
    scene.add_sphere((0.5, 0.5, 0), 20, interior=rk.Medium(1 / 40, albedo=0))
    scene.add_sphere((0.5, 0.5, -50), 10, rk.Diffuse(0), emission=1)
    assert passed(scene) == pytest.approx(np.exp(-1), rel=1e-2)
    scene.set_fog(rk.Medium(1 / 50, albedo=0))
    assert passed(scene) == pytest.approx(np.exp(-2), rel=1e-2)
    scene.set_fog(None)
    assert passed(scene) == pytest.approx(np.exp(-1), rel=1e-2)


@pytest.mark.parametrize("extinction", [1e-4, np.full((2, 2, 2), 1e-4)])
def test_a_volume_may_stand_on_a_floor(extinction: np.ndarray | float) -> None:
    scene = under_white_sky()
    corners = [(-9, -9, 0), (9, -9, 0), (9, 9, 0), (-9, 9, 0)]
    scene.add_volume(rk.Medium(extinction, albedo=1))
    scene.add_mesh(corners, [(0, 1, 2), (0, 2, 3)], material=rk.Diffuse(0.2))
    assert passed(scene) == pytest.approx(0.2, abs=0.005)


def test_a_removed_model_gives_its_media_back() -> None:
    model, scene = rk.Scene(), under_white_sky()
    for number in range(600):
        model.add_sphere((9 + number, 0, 0), 0.4, interior=rk.Medium())
    for _ in range(3):
        scene.remove(scene.add(model))
    assert passed(scene) == pytest.approx(1)


def test_media_can_come_and_go_without_end() -> None:
    scene = under_white_sky()
    for _ in range(1100):
        scene.set_fog(rk.Medium(0))
        scene.remove(scene.add_volume(rk.Medium()))
    assert passed(scene) == pytest.approx(1)


@pytest.mark.parametrize(
    ("medium", "cause"),
    [
        (rk.Medium(np.ones((4, 4))), "`extinction` has shape"),
        (rk.Medium(albedo=np.full((1, 1, 1), 2)), "`albedo`.* from 0 to 1"),
        (rk.Medium(anisotropy=1), "`anisotropy`"),
        (rk.Medium(np.ones((0, 1, 1))), "voxels"),
        (0.5, "must be a Medium"),
    ],
)
def test_a_wrong_medium_is_named(medium: rk.Medium, cause: str) -> None:
    with pytest.raises(rk.InputError, match=cause):
        rk.Scene().add_volume(medium)
