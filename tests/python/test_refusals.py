"""Bad input gets an error that names the cause, and no file is lost."""

import os
import pickle
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import rekindle as rk
from scenery import AFAR, FACES, PARTS, SQUARE, moved, render, run_script, square_under_sky

K = np.array([[10, 0, 4], [0, 10, 4], [0, 0, 1]])


def mesh(**changes: Any) -> Callable[[Any], object]:
    return lambda scene: scene.add_mesh(**{"vertices": SQUARE, "faces": FACES} | changes)


BAD_EDITS: dict[str, Callable[[Any], object]] = {
    "`vertices` has shape (4, 2), but must have shape (n, 3)": mesh(vertices=SQUARE[:, :2]),
    "`vertices` has shape (12,)": mesh(vertices=SQUARE.ravel()),
    "`vertices` is not an array": mesh(vertices=[(0, 0, 0), (1, 1)]),
    "`vertices` must be real numbers": mesh(vertices=SQUARE * 1j),
    "`vertices`[0, 2] is nan": mesh(vertices=SQUARE + np.array([0, 0, np.nan])),
    "`faces` has shape (1, 4)": mesh(faces=[(0, 1, 2, 3)]),
    "`faces`[1, 2] is 4, but must be from 0 to 3": mesh(faces=FACES + 1),
    "`faces`[0, 0] is -1": mesh(faces=FACES - 1),
    "`faces`[0, 0] is 4294967296": mesh(faces=FACES + 2**32),
    "`faces`[0, 1] is 0.5": mesh(faces=FACES / 2),
    "`normals` has shape (3, 3), but must have shape (4, 3)": mesh(normals=np.eye(3)),
    "`normals`[0, 0] is -1e+300": mesh(normals=SQUARE * 1e300),
    "`uvs` has shape (4, 3)": mesh(uvs=SQUARE),
    "`colors`[0, 0] is 255.0": mesh(colors=np.full((4, 3), 255)),
    "`emission` is -1.0": mesh(emission=-1),
    "`material` is 3": mesh(material=3),
    "`material` belongs to another scene": mesh(material=rk.Scene().add_material(rk.Diffuse())),
    "`color`[0] is 255.0": mesh(material=rk.Diffuse((255, 0, 0))),
    "`base_color` has shape (2, 2, 5)": mesh(material=rk.Pbr(np.zeros((2, 2, 5)))),
    "`base_color` is an image of int64": mesh(material=rk.Pbr(np.zeros((2, 2), np.int64))),
    "`roughness` has shape (3,), but must be one": mesh(material=rk.Pbr(roughness=(0, 0, 0))),
    "`ior` is 0.0": mesh(material=rk.Glass(ior=0)),
    "missing.png": mesh(material=rk.Diffuse("missing.png")),
    "`radius` is -1.0": lambda scene: scene.add_sphere(radius=-1),
    "`sky` has shape (2,)": lambda scene: scene.set_sky((1, 1)),
    "`sky`[0, 0, 0] is inf": lambda scene: scene.set_sky(np.full((2, 4, 3), np.inf)),
    "`strength` is -1.0": lambda scene: scene.set_sky(1, strength=-1),
    "missing.glb": lambda scene: scene.add("missing.glb"),
    "`transform` has shape (3, 3)": lambda scene: scene.add(scene, np.eye(3)),
    "is it transposed?": lambda scene: setattr(scene.objects[0], "transform", moved(1, 0, 0).T),
    "no object or light of this": lambda scene: scene.remove(square_under_sky().objects[0]),
    "`eye` has shape (2,)": lambda _: rk.Camera.look_at((0, 1), (0, 0, 0)),
    "`fov` is 180": lambda _: rk.Camera.look_at((0, 0, 1), (0, 0, 0), fov=180),
    "target": lambda _: rk.Camera.look_at((0, 0, 1), (0, 0, 1)),
    "`K` must be": lambda _: rk.Camera.from_opencv(K.T, np.eye(4), (8, 8)),
    "`world_to_camera` must turn": lambda _: rk.Camera.from_opencv(K, np.zeros((3, 4)), (8, 8)),
    "`size` is (8, 0)": lambda _: rk.Camera.from_opencv(K, np.eye(4), (8, 0)),
}


@pytest.mark.parametrize("message", BAD_EDITS)
def test_a_bad_argument_is_named_and_changes_nothing(message: str) -> None:
    scene = square_under_sky()
    before = render(scene, AFAR).image
    with pytest.raises(rk.InputError, match=re.escape(message)):
        BAD_EDITS[message](scene)
    assert np.array_equal(render(scene, AFAR).image, before)


BAD_OPTIONS: dict[str, Callable[[Any], object]] = {
    "`spp`: '0'": lambda scene: render(scene, spp=0),
    "`spp`: '2.5'": lambda scene: render(scene, spp=2.5),
    "`spp`: 'true'": lambda scene: render(scene, spp=True),
    "`size`: '4x4x4'": lambda scene: render(scene, size=(4, 4, 4)),
    "`seed` takes no object": lambda scene: render(scene, seed=object()),
    "did you mean `max_depth`?": lambda scene: render(scene, maxdepth=2),
    "`normalize` applies while a file is read": lambda scene: render(scene, normalize=True),
    "`normalize` needs a file": lambda scene: scene.add(scene, normalize=True),
    "`spp` is no part of a scene": lambda _: rk.load("cornell", spp=4),
    "`turntable` is for the `rekindle` command": lambda scene: render(scene, turntable=4),
    "no camera 'side'": lambda scene: render(scene, "side"),
    "no z layer; ask for it with `aov`": lambda scene: render(scene)["z"],
    "unknown device 'tpu'": lambda scene: render(scene, device="tpu"),
    "`device` is chosen when": lambda scene: rk.Renderer("cpu").render(scene, device="cpu"),
    "`checkpoint` is for one image": lambda scene: rk.render_views(scene, [], checkpoint="a"),
    "`aov` has no meaning for a comparison": lambda scene: rk.compare(scene, aov="z"),
    "is not the name of a file": lambda scene: render(scene).save("a.png\0.exr"),
    "a.jpg": lambda scene: render(scene).save("a.jpg"),
}


@pytest.mark.parametrize("message", BAD_OPTIONS)
def test_a_bad_option_is_named(message: str) -> None:
    with pytest.raises(rk.OptionError, match=re.escape(message)):
        BAD_OPTIONS[message](square_under_sky())
    assert not os.listdir()


def test_errors_are_one_family_and_cross_processes() -> None:
    with pytest.raises(rk.DeviceError) as caught:
        render("cornell", device="cuda:99")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, rk.DeviceError) and copy.args == caught.value.args
    assert all(issubclass(kind, rk.Error) for kind in (rk.InputError, rk.OptionError, type(copy)))
    with pytest.raises(TypeError, match="load or build it in the process"):
        pickle.dumps(rk.Scene())


def test_handles_do_not_fail_in_silence() -> None:
    scene = square_under_sky()
    square: Any = scene.objects[0]
    with pytest.raises(ValueError, match="read-only"):
        square.transform[0, 3] = 1
    with pytest.raises(AttributeError):
        square.visibel = False
    scene.remove(square)
    with pytest.raises(rk.InputError, match=f"no object {square.id}"):
        square.visible = True


def textured_model() -> str:
    Path("model.mtl").write_text("newmtl paint\nmap_Kd read.png\n")
    Path("model.obj").write_text("mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n")
    with open("model.obj", "a") as file:
        file.write("usemtl paint\nf 1/1 2/1 3/1\n")
    return "model.obj"


@pytest.mark.parametrize("way", ["load", "env", "add", "set_sky", "texture"])
def test_no_output_replaces_a_file_that_was_read(way: str) -> None:
    shutil.copy(PARTS / "colours.png", "read.png")
    scene = square_under_sky()
    render(scene)
    if way == "load":
        scene = rk.load(textured_model())
    elif way == "env":
        scene = rk.load("cornell", env="read.png")
    elif way == "add":
        scene.add(textured_model())
    elif way == "set_sky":
        scene.set_sky("read.png")
    else:
        scene.add_sphere(material=rk.Diffuse("read.png"))
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    os.symlink("../read.png", "image.z.png")
    for output in ("../read.png", "image.png"):
        with pytest.raises(rk.OptionError, match="would be overwritten"):
            render(scene, aov="z").save(output)
    with pytest.raises(rk.OptionError):
        render(scene, checkpoint="../read.png")
    assert Path("../read.png").read_bytes() == (PARTS / "colours.png").read_bytes()


def test_no_output_replaces_a_checkpoint_or_another_output() -> None:
    result = render("cornell", checkpoint="saved.exr", aov="z")
    saved = Path("saved.exr").read_bytes()
    for replace in (
        lambda: result.save("saved.exr"),
        lambda: rk.write_image("saved.exr", result.image),
        lambda: render("cornell", checkpoint="saved.exr"),
    ):
        with pytest.raises(rk.OptionError, match=r"saved\.exr"):
            replace()
    assert Path("saved.exr").read_bytes() == saved
    with pytest.raises(rk.OptionError, match=r"a\.z\.pfm is named twice"):
        result.save("a.pfm", "a.z.pfm")
    assert np.array_equal(rk.read_image("a.z.pfm")[..., 0], result["z"])


def test_every_output_is_tried_and_every_failure_named() -> None:
    with pytest.raises(rk.Error, match=r"one/a\.png.*two/b\.exr"):
        render("cornell").save("one/a.png", "good.png", "two/b.exr")
    assert os.listdir() == ["good.png"]
    with pytest.raises(rk.Error, match=r"one/a\.ckpt"):
        render("cornell", checkpoint="one/a.ckpt", spp=2**24)  # before the work, or never


def test_a_checkpoint_that_does_not_fit_is_named_and_the_image_is_kept() -> None:
    done = run_script("""
import resource, rekindle as rk
resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))
result = rk.render("cornell", size=(32, 32), spp=2, device="cpu", checkpoint="big.ckpt")
result.save("big.pfm", "small.png")
""")
    assert done.returncode == 1
    assert re.search(r"script\.py:4: RenderWarning: .*big\.ckpt", done.stderr)
    assert re.search(r"rekindle\.Error: .*big\.pfm", done.stderr)
    assert sorted(os.listdir()) == ["script.py", "small.png"]


def test_warnings_come_once_and_stay_with_the_result() -> None:
    Path("model.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")
    with pytest.warns(rk.RenderWarning) as issued:
        scene = rk.load("model.obj")
        result = render(scene, bias=0.1)
    assert [str(warning.message) for warning in issued] == result.warnings
    assert "gone.mtl" in scene.warnings[0] and "`bias`" in result.warnings[-1]
    assert {warning.filename for warning in issued} == {__file__, render.__code__.co_filename}


def test_names_that_are_not_plain_text() -> None:
    name = os.fsdecode(b"caf\xe9 \x1b[2J")
    shutil.copy(PARTS / "gem.obj", name + ".obj")
    result = render(Path(name + ".obj"))
    result.save(name + ".png")
    assert b"caf\xe9 \x1b[2J.png" in os.listdir(b".")
    assert "caf" in result.report["scene"]["name"]
    with pytest.raises(rk.InputError) as caught:
        rk.load(name + ".ply")
    assert str(caught.value).isprintable() and r"\x1b[2J.ply" in str(caught.value)
