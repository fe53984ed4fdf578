"""What the files of a data set mean."""

import json
import math
from itertools import permutations, product

from nerfstudio_reading import blender_data, nerfstudio_data
from program import grey_pfm, read_pfm

from assets import SMALL, STEP, DatasetTest, Point, read_png

QUICK = "--spp 1 --max-depth 1 --device cpu"


#: The step's boxes, once it is normalized.
BOXES = {
    name: [[(v - c) / 8 for v, c in zip(end, (104, 3, 2), strict=True)] for end in ends]
    for name, ends in STEP.items()
}


def distance_to_box(point: Point, name: str) -> float:
    return abs(max(max(a - p, p - b) for p, a, b in zip(point, *BOXES[name], strict=True)))


def is_hidden(point: Point, eye: list[float]) -> bool:
    """Whether the line between them passes through a box, a depth's rounding below its surface."""
    for low, high in BOXES.values():
        spans = [
            sorted(((a + 1e-3 - p) / (e - p), (b - 1e-3 - p) / (e - p)))
            for p, e, a, b in zip(point, eye, low, high, strict=True)
        ]
        if max(0, *(enter for enter, _ in spans)) < min(leave for _, leave in spans):
            return True
    return False


class Conventions(DatasetTest):
    def test_depths_masks_and_positions_describe_the_normalized_model(self) -> None:
        layers = "--aov z,position,object,material --format png,pfm"
        self.succeed(f"dataset step.obj -o data --size 40x30 --cameras 4 {layers} {QUICK}")
        listed = self.json("data/step/transforms.json")
        cameras = nerfstudio_data(self.folder / "data/step")
        for camera, frame in zip(cameras, listed["frames"], strict=True):
            self.assertEqual(read_png(camera.image).channels, 4)
            depths = camera.depths()
            positions = read_pfm(camera.image.with_suffix(".position.pfm"))[2]
            self.assertGreater(sum(z > 0 for z in depths), 40)
            for layer in ("object", "material"):
                mask = read_png(self.folder / "data/step" / frame[f"{layer}_file_path"])
                self.assertEqual((mask.bits, mask.channels), (16, 1))
                for i, (z, number) in enumerate(zip(depths, mask.values, strict=True)):
                    self.assertEqual(z == 0, number == 0)
                    point = camera.unproject(i % 40, i // 40, z) if z else (0, 0, 0)
                    self.assertLess(math.dist(point, positions[3 * i : 3 * i + 3]), 6e-4)
                    if z:
                        name = listed[f"{layer}_names"][str(number)]
                        self.assertLess(distance_to_box(point, name), 6e-4)

    def test_one_views_depth_projects_into_anothers(self) -> None:
        self.succeed(f"dataset step.obj -o data --size 96x96 --cameras 6 --aov z {QUICK}")
        views = [(one, one.depths()) for one in nerfstudio_data(self.folder / "data/step")]
        shared = 0
        for (source, depths), (target, its_depths) in permutations(views, 2):
            for i, z in enumerate(depths):
                if z == 0:
                    continue
                point = source.unproject(i % 96, i // 96, z)
                x, y, expected = target.project(point)
                left, top = math.floor(x - 0.5), math.floor(y - 0.5)
                around = [its_depths[(top + b) * 96 + left + a] for a, b in product((0, 1), (0, 1))]
                if min(around) == 0 or max(around) - min(around) > 0.03:
                    continue  # an outline
                # A ridge or a crease may lie between the four pixels, which are 0.019 apart.
                self.assertLess(min(around), expected + 0.015)
                if not is_hidden(point, [row[3] for row in target.to_world[:3]]):
                    self.assertGreater(max(around), expected - 0.03)
                    shared += min(around) - 0.001 <= expected <= max(around) + 0.001
        self.assertGreater(shared, 4000)

    def test_both_parsers_read_the_same_splits(self) -> None:
        self.succeed(f"dataset step.obj -o data --size 12x8 --splits 11,2,3 --aov z {QUICK}")
        folder, places = self.folder / "data/step", set()
        for split, count in (("train", 11), ("val", 2), ("test", 3)):
            cameras = sorted(blender_data(folder, split), key=lambda one: one.image)
            self.assertEqual(len(cameras), count)
            self.assertEqual(cameras[0].image, folder / split / "r_0.png")
            for one, same in zip(cameras, nerfstudio_data(folder, split), strict=True):
                self.assertEqual((one.image, one.to_world), (same.image, same.to_world))
                self.assertEqual((one.cx, one.cy), (same.cx, same.cy))
                self.assertAlmostEqual(one.fy, same.fy)
                self.assertTrue(any(same.depths()))
                places.add(str(one.to_world))
        self.assertEqual(len(places), 16)

    def test_layouts_spread_the_cameras_and_show_the_whole_box(self) -> None:
        for layout, mean in (("sphere", 0), ("upper", 0.5), ("ring", math.sin(math.pi / 9))):
            options = f"--layout {layout} --cameras 30 --size 2x3 --fov 60"
            self.succeed(f"dataset step.obj -o {layout} {options} {QUICK}")
            cameras = nerfstudio_data(self.folder / layout / "step")
            backs = [[row[2] for row in one.to_world[:3]] for one in cameras]
            centre = [sum(axis) / 30 for axis in zip(*backs, strict=True)]
            self.assertLess(math.dist(centre, (0, mean, 0)), 0.06)
            for one, (a, b, c) in product(cameras, product((-0.5, 0.5), repeat=3)):
                x, y, _ = one.project((a, b, c))
                self.assertTrue(0 <= x <= 2 and 0 <= y <= 3)
                self.assertEqual(one.to_world[1][0], 0, "the horizon is level")
                self.assertGreater(one.to_world[1][1], 0)

    def test_render_makes_the_same_images_from_the_list(self) -> None:
        self.write("sky.pfm", b"PF\n2 1\n-1.0\n" + grey_pfm(2)[-12:] + grey_pfm(0.1)[-12:])
        both = "--env sky.pfm --env-strength 2 --exposure auto --aov z,object --spp 3 --device cpu"
        self.succeed(f"dataset step.obj -o data --size 14x9 --cameras 2 --spin-env {both}")
        turn = self.json("data/step/transforms.json")["env_rotation"]
        same = f"--normalize --transparent --env-rotation {turn!r} {both}"
        self.succeed(f"render step.obj --views data/step/transforms.json -o views {same}")
        for name in ("view_0000.png", "view_0001.png", "view_0001.z.png", "view_0001.object.png"):
            self.assertEqual(self.read(f"views/{name}"), self.read(f"data/step/{name}"))
        frames = self.json("views/transforms.json")["frames"]
        self.assertEqual(frames[1]["depth_file_path"], "./view_0001.z.png")

    def test_the_seed_picks_the_cameras_and_the_skies(self) -> None:
        towers = self.towers(8)
        self.write("bright.pfm", grey_pfm(1))
        self.write("dark.pfm", grey_pfm(0))
        chosen = []
        for seed in (0, 1):
            skies = f"--env bright.pfm dark.pfm --seed {seed}"
            self.succeed(f"dataset {' '.join(towers)} -o {seed} {skies} {SMALL}")
            lists = [self.json(f"{seed}/tower{i}/transforms.json") for i in range(8)]
            for i, listed in enumerate(lists):
                image = read_png(self.folder / f"{seed}/tower{i}/view_0000.png")
                self.assertEqual(any(image.values[::4]), listed["env"] == "bright.pfm")
            chosen += lists
        self.assertEqual({listed["env"] for listed in chosen}, {"bright.pfm", "dark.pfm"})
        self.assertEqual(len({str(listed["frames"]) for listed in chosen}), 16)

    def test_all_views_have_one_automatic_exposure(self) -> None:
        self.write("sky.pfm", grey_pfm(100))
        light = "--env sky.pfm --size 16x16 --spp 4 --device cpu"
        self.succeed(f"dataset step.obj -o auto --cameras 4 --exposure auto {light}")
        stops = self.json("auto/step/transforms.json")["exposure"]
        # Red has a luminance of 0.25 under a sky of 1, and that is to become 0.18.
        self.assertAlmostEqual(stops, math.log2(0.18 / 25), delta=0.4)
        self.succeed(f"dataset step.obj -o fixed --cameras 4 --exposure {stops!r} {light}")
        for name in (f"step/view_000{i}.png" for i in range(4)):
            self.assertEqual(self.read(f"auto/{name}"), self.read(f"fixed/{name}"))

        turntable = f"render step.obj --turntable 4 --transparent {light} --format png,pfm"
        self.succeed(f"{turntable} --exposure auto -o turns")
        gains = []
        for view in (self.folder / f"turns/view_000{i}.png" for i in range(4)):
            codes, linear = read_png(view).values, read_pfm(view.with_suffix(".pfm"))[2]
            solid = [i for i in range(256) if codes[4 * i + 3] == 255 and codes[4 * i] < 255]
            shown = sum(((codes[4 * i] / 255 + 0.055) / 1.055) ** 2.4 for i in solid)
            gains.append(shown / sum(linear[3 * i] for i in solid))
        self.assertLess(max(gains) / min(gains), 1.015)
        whole = self.tree("turns")
        (self.folder / "turns/view_0002.png").unlink()
        self.succeed(f"{turntable} --exposure auto -o turns")
        self.assertEqual(self.read("turns/view_0002.png"), whole["view_0002.png"])

    def test_a_depth_that_a_png_cannot_hold_is_named(self) -> None:
        far = "--look-at 104,1,100,104,1,0 --fov 1 --size 2x2 --aov z,object"
        report = self.report(f"render step.obj {far} {QUICK} -o far.pfm")
        self.assertEqual([round(z, 4) for z in read_pfm(self.folder / "far.z.pfm")[2]], [96] * 12)
        self.assertEqual(report["object_names"], {"1": "red"})
        self.assertIn("4 pixels are 0", self.succeed(f"render step.obj {far} {QUICK} -o far.png"))

    def test_lenses_that_views_cannot_give_are_named(self) -> None:
        frames = '"fl_x": 9, "frames": [{"transform_matrix": [[1,0,0,0],[0,1,0,0],[0,0,1,9]]}]'
        command = f"render step.obj --views in.json --size 2x2 -o views {QUICK}"
        for keys, name in (
            ('"camera_model": "EQUIRECTANGULAR"', "EQUIRECTANGULAR"),
            ('"latlong": true', "latlong"),
            ('"is_fisheye": 1', "is_fisheye"),
        ):
            self.write("in.json", f"{{{keys}, {frames}}}")
            self.refuse(3, command, name)
        self.write("in.json", f'{{"distortion_params": [0, 0.1], "k1": 0, "k6": 1, {frames}}}')
        self.assertIn("(distortion_params, k6) is left out", self.succeed(command))

    def test_numbers_that_python_writes_matter_only_where_they_are_used(self) -> None:
        pose = [[1, 0, 0, 104], [0, 1, 0, 3], [0, 0, 1, 20]]
        frame = {"file_path": 'NaN "Infinity', "transform_matrix": pose}
        clean = {"camera_angle_x": 0.7, "frames": [frame]}
        unused = {"sharpness": math.nan, "range": [-math.inf, math.inf]}
        command = f"render step.obj --views in.json --size 4x4 {QUICK}"
        self.write("in.json", json.dumps(clean))
        self.succeed(f"{command} -o clean")
        self.write("in.json", '// 5" wide\n/* 3" high */' + json.dumps(unused | clean))
        self.succeed(f"{command} -o same")
        self.assertEqual(self.tree("same"), self.tree("clean"))
        self.assertIn('NaN "Infinity.png', self.tree("same"))
        self.write("in.json", json.dumps(clean | {"cx": math.nan}))
        self.refuse(3, f"{command} -o bad", "cx is not a number")
