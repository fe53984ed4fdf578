import json
import math
import signal
from typing import Any

from program import BALLS, ProgramTest, read_pfm

RENDER = "render balls.xml --device cpu --threads 1 --spp 16 --filter box"
CENTRES = ((0, 0, 0), (1, 0, 1), (0, 1, 0))
FROM_Z = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 6], [0, 0, 0, 1]]
FROM_X = [[0, 0, 1, 6], [0, 1, 0, 0.5], [-1, 0, 0, 0], [0, 0, 0, 1]]


def frames(*paths: str, **top: Any) -> str:
    listed = [{"file_path": path, "transform_matrix": FROM_Z} for path in paths]
    return json.dumps({"camera_angle_x": 0.7, "w": 8, "h": 6, "frames": listed} | top, indent=1)


class Views(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("balls.xml", BALLS)

    def names_in(self, folder: str) -> set[str]:
        root = self.folder / folder
        return {str(path.relative_to(root)) for path in self.files() if root in path.parents}

    def assert_balls_project(self, transforms: Any, folder: str) -> None:
        """Each ball must lie where NeRF's own camera model puts it."""
        for frame in transforms["frames"]:
            lens = transforms | frame
            width, height, values = read_pfm(self.folder / folder / frame["file_path"])
            self.assertEqual((width, height), (lens["w"], lens["h"]))
            rows = frame["transform_matrix"]
            for channel, centre in enumerate(CENTRES):
                x, y, z = (
                    sum(rows[i][axis] * (centre[i] - rows[i][3]) for i in range(3))
                    for axis in range(3)
                )
                lit = [(i, value) for i, value in enumerate(values[channel::3]) if value > 0.05]
                total = sum(value for _, value in lit)
                column = sum((i % width + 0.5) * value for i, value in lit) / total
                row = sum((i // width + 0.5) * value for i, value in lit) / total
                self.assertAlmostEqual(column, lens["cx"] + lens["fl_x"] * x / -z, delta=0.15)
                self.assertAlmostEqual(row, lens["cy"] - lens["fl_y"] * y / -z, delta=0.15)

    def test_cameras_follow_nerfs_conventions(self) -> None:
        own = {"w": 48, "h": 64, "fl_x": 70, "fl_y": 90, "cx": 30, "cy": 41}
        listed = [
            {"file_path": "a.pfm", "transform_matrix": FROM_Z},
            {"file_path": "b.pfm", "transform_matrix": FROM_X} | own,
        ]
        given = {"w": 64, "h": 48, "fl_x": 80, "fl_y": 75, "cx": 25.5, "cy": 28, "frames": listed}
        self.write("in.json", json.dumps(given))
        self.succeed(f"{RENDER} --views in.json -o out")
        self.assert_balls_project(given, "out")
        self.assert_balls_project(json.loads(self.read("out/transforms.json")), "out")
        self.succeed(f"{RENDER} --views in.json --size 96x128 -o large")
        self.assert_balls_project(json.loads(self.read("large/transforms.json")), "large")

    def test_an_angle_is_the_field_of_view_however_the_file_was_saved(self) -> None:
        frame = {"file_path": ".\\train\\r_0", "transform_matrix": FROM_Z}
        text = json.dumps({"camera_angle_x": math.pi / 4, "frames": [frame]}, indent=1)
        self.write("transforms_train.json", "\ufeff" + text.replace("\n", "\r\n"))
        self.succeed(f"{RENDER} --size 30x20 --views transforms_train.json -o out")
        self.succeed(f"{RENDER} --size 30x20 --fov 45 --look-at 0,0,6,0,0,0 -o plain.png")
        self.assertEqual(self.read("out/train/r_0.png"), self.read("plain.png"))
        written = json.loads(self.read("out/transforms_train.json"))
        self.assertEqual(written["frames"], [frame | {"file_path": "./train/r_0"}])
        self.assertAlmostEqual(written["camera_angle_x"], math.pi / 4)

    def test_a_turntable_circles_its_target_and_reads_back(self) -> None:
        self.succeed(
            f"{RENDER} --size 96x72 --look-at 0,3,6,0,0.5,0 --turntable 4 --format pfm -o a"
        )
        written = json.loads(self.read("a/transforms.json"))
        self.assert_balls_project(written, "a")
        eyes = ((0, 3, 6), (6, 3, 0), (0, 3, -6), (-6, 3, 0))
        for frame, eye in zip(written["frames"], eyes, strict=True):
            position = [row[3] for row in frame["transform_matrix"][:3]]
            self.assertLess(math.dist(position, eye), 1e-9)
        self.succeed(f"{RENDER} --views a/transforms.json -o b")
        for name in self.names_in("a") - {"rekindle-views.txt"}:
            self.assertEqual(self.read(f"a/{name}"), self.read(f"b/{name}"), name)
        self.assertEqual(self.report(f"{RENDER} --views a/transforms.json -o a")["runs"], [])

    def test_a_turntable_keeps_z_up(self) -> None:
        self.succeed(f"{RENDER} --size 4x4 --look-at 0,-3,5,0,0,0,0,0,1 --turntable 3 -o a")
        for frame in json.loads(self.read("a/transforms.json"))["frames"]:
            self.assertAlmostEqual(frame["transform_matrix"][2][3], 5)

    def test_only_finished_views_are_skipped(self) -> None:
        command = f"{RENDER} --size 8x8 --turntable 3 -o out"

        def rendered(options: str = "") -> list[str]:
            return [run["view"][-1] for run in self.report(f"{command} {options}")["runs"]]

        self.assertEqual(rendered(), ["0", "1", "2"])
        before = self.files()
        self.assertEqual(rendered("--scheduler regen"), [])
        (self.folder / "out/view_0001.png").unlink()
        self.assertEqual(rendered(), ["1"])
        self.assertEqual(self.read("out/view_0001.png"), before[self.folder / "out/view_0001.png"])
        for change in ("--spp 17", "--spp 17 --exposure 1", "-D red=2"):
            self.assertEqual(rendered(change), ["0", "1", "2"])

    def test_an_interrupt_lists_the_finished_views_alone(self) -> None:
        process = self.start(f"{RENDER} --size 64x64 --turntable 2000 -o out")
        self.wait_until(process, (self.folder / "out/view_0001.png").exists)
        process.send_signal(signal.SIGINT)
        self.finish(process, 130)
        listed = {
            f["file_path"][2:] for f in json.loads(self.read("out/transforms.json"))["frames"]
        }
        self.assertEqual(listed, {name for name in self.names_in("out") if name.endswith(".png")})

    def test_a_kill_leaves_a_list_and_a_mistaken_command_spoils_nothing(self) -> None:
        command = f"{RENDER} --size 8x8 --turntable 3 -o out"
        self.succeed(command)
        listed = self.read("out/transforms.json")
        self.finish(self.start(f"{command} --seed 1 --report missing/r.json"), 1)
        mistaken = self.start(f"{command} --spp 9999999 --size 800x800")
        assert mistaken.stderr
        self.assertIn("replacing 3 views", mistaken.stderr.readline())
        mistaken.kill()
        self.assertEqual(self.read("out/transforms.json"), listed)
        self.assertEqual(self.report(command)["views"]["skipped"], 3)

        process = self.start(f"{RENDER} --size 64x64 --turntable 2000 -o long")
        self.wait_until(process, (self.folder / "long/view_0001.png").exists)
        process.kill()
        first = json.loads(self.read("long/transforms.json"))["frames"][0]
        self.assertEqual(first["file_path"], "./view_0000.png")

    def test_edits_to_the_list_are_kept(self) -> None:
        command = f"{RENDER} --size 8x8 --turntable 2 -o out"
        self.succeed(command)
        edited = json.dumps(json.loads(self.read("out/transforms.json")) | {"aabb_scale": 4})
        self.write("out/transforms.json", edited)
        self.succeed(command)
        self.assertEqual(self.read("out/transforms.json").decode(), edited)
        self.refuse(2, f"{command} --spp 17", "out/transforms.json was edited")
        (self.folder / "out/transforms.json").unlink()
        self.assertEqual(self.report(command)["runs"], [])
        self.assertEqual(len(json.loads(self.read("out/transforms.json"))["frames"]), 2)

    def test_pixels_without_a_size_are_a_warning(self) -> None:
        self.write("in.json", frames("a", w=None, h=None, fl_x=9))
        self.assertIn("no w and h", self.succeed(f"{RENDER} --size 8x6 --views in.json -o out"))
        self.write("in.json", frames("a", fl_x=9))
        self.assertNotIn("warning", self.succeed(f"{RENDER} --views in.json -o out"))

    def test_paths_stay_in_the_folder(self) -> None:
        paths = ("../up", f"{self.folder}/absolute.png", "C:\\photos\\c.JPG", "a/../../d", "e/f.5")
        self.write("in.json", frames(*paths))
        self.assertIn("last part", self.succeed(f"{RENDER} --views in.json -o out"))
        made = {"up.png", "absolute.png", "c.png", "d.png", "e/f.5.png"}
        made |= {"transforms.json", "rekindle-views.txt"}
        self.assertEqual(self.names_in("."), {f"out/{n}" for n in made} | {"balls.xml", "in.json"})

    def test_nothing_is_overwritten(self) -> None:
        command = f"{RENDER} --views in.json -o out"
        for paths in (("a", "./a.png"), ("a.jpg", "../a"), ("a", "a.png/b")):
            self.write("in.json", frames(*paths))
            self.refuse(3, command, "frames[0] and frames[1] would both write a.png")
        self.write("in.json", frames("a", "a.depth"))
        self.refuse(3, f"{command} --aov depth", "both write a.depth.png")
        self.write("out/a.png", "a photograph")
        self.refuse(2, command, "out/a.png exists")
        (self.folder / "out/link").symlink_to(self.folder / "elsewhere")
        self.write("in.json", frames("link/b"))
        self.refuse(1, command, "it is a link")

        self.write("own/transforms.json", frames("a"))
        self.refuse(2, f"{RENDER} --turntable 2 -o own", "own/transforms.json exists")
        self.succeed(f"{RENDER} --views own/transforms.json --size 4x3 -o own")
        self.assertEqual(json.loads(self.read("own/transforms_rendered.json"))["w"], 4)
        self.assertEqual(self.read("own/transforms.json").decode(), frames("a"))

    def test_bad_files_and_options_are_explained(self) -> None:
        def with_matrix(rows: Any) -> str:
            return frames(frames=[{"transform_matrix": rows}])

        for text, cause in (
            ('{"frames": [\n}', "line 2"),
            ("[]", "frames"),
            (frames(), "frames"),
            (frames("a", camera_angle_x=40), "radians"),
            (frames("a", camera_angle_x=None), "camera_angle_x or fl_x"),
            (frames("a", w=1e6), "w is not a number from 1 to 32768"),
            (frames("a", camera_model="OPENCV_FISHEYE"), "pinhole"),
            (frames("a", is_fisheye=True), "pinhole"),
            (frames("a", "b\n"), "frames[1]: its file_path"),
            (with_matrix([1, 2]), "four rows of four numbers"),
            (with_matrix(list(zip(*FROM_Z, strict=True))), "transposed"),
            (with_matrix([[0] * 4] * 3), "perpendicular"),
        ):
            self.write("in.json", text)
            self.refuse(3, f"{RENDER} --views in.json -o out", cause)
        for options in ("-o a.png", "-o a --checkpoint c", "-o a --crop 0,0,1,1", "-o a --views b"):
            self.refuse(2, f"{RENDER} --turntable 2 {options}", "--turntable")
