"""No file is destroyed, and no failure is silent."""

import json
import signal

from program import CORNELL, ProgramTest

COMPARE = "compare cornell --size 8x8 --spp 1 --repeats 1 --device cpu --threads 1"
REDUCTIONS = "reductions --max-size 32 --device cpu --threads 1"
LIMITED = """sh -c 'ulimit -f 20; exec "$0" "$@"'"""


def redirected(redirection: str) -> str:
    return f"""sh -c 'exec "$0" "$@" {redirection}'"""


class Outputs(ProgramTest):
    def test_none_replaces_a_checkpoint(self) -> None:
        for part in (1, 2):
            self.succeed(f"{CORNELL} --spp 4 --part {part}/2 --checkpoint part-{part}.ckpt")
        saved = self.read("part-1.ckpt")
        for name in ("a.png", "b.depth.png", "report/steps.csv", "times/reductions.csv"):
            self.write(name, saved)
        (self.folder / "link.json").symlink_to("part-1.ckpt")
        for command in (
            "merge --report part-1.ckpt part-2.ckpt -o out.exr",
            "merge part-2.ckpt -o a.png",
            f"{CORNELL} --spp 1 --report link.json",
            f"{CORNELL} --spp 1 -o a.png",
            f"{CORNELL} --spp 1 --aov depth -o b.png",
            f"{CORNELL} --spp 1 --turntable 1 --report part-1.ckpt -o report",
            f"{COMPARE} -o report",
            f"{REDUCTIONS} -o times",
            "diff missing.pfm missing.pfm -o a.png",
            "view --screenshot a.png",
        ):
            with self.subTest(command):
                self.refuse(2, command, "is a checkpoint, and would be overwritten")

    def test_each_is_tried_and_each_failure_is_named(self) -> None:
        render = "render cornell --size 48x48 --spp 8 --device cpu"
        self.succeed(f"{render} --checkpoint whole.ckpt")
        for command in (render, "merge whole.ckpt"):
            with self.subTest(command):
                outputs = "--checkpoint f.ckpt --report f.json --aov samples -o f.exr f.pfm f.png"
                _, err = self.finish(self.start(f"{command} {outputs}", LIMITED), 1)
                for name in ("f.exr", "f.pfm", "f.samples.pfm", "f.ckpt"):
                    self.assertIn(f"cannot write {name}", err)
                written = sorted(self.folder.glob("f.*"))
                self.assertEqual([f.name for f in written], ["f.json", "f.png", "f.samples.png"])
                for file in written:
                    file.unlink()

    def test_a_measurement_outlives_the_files_that_fail(self) -> None:
        for folder, command in (("report", COMPARE), ("times", REDUCTIONS)):
            with self.subTest(command):
                self.succeed(f"{command} -o {folder}")
                files = sorted(f for f in (self.folder / folder).rglob("*") if f.is_file())
                plots = [f for f in files if f.suffix == ".svg" and f.stem != "utilization"]
                blocked = [plots[0], plots[-1]]
                for file in files:
                    file.unlink()
                for file in blocked:
                    file.mkdir()
                out, err = self.finish(self.start(f"{command} -o {folder} --json"), 1)
                self.assertEqual(json.loads(out)["schema"], 1)
                self.assertEqual([f for f in files if not f.is_file()], blocked)
                for file in blocked:
                    self.assertEqual(err.count(f"{file.name}: it is a folder"), 1)

    def test_a_view_that_fails_leaves_the_others_listed_and_reported(self) -> None:
        command = f"{CORNELL} --spp 1 --turntable 3 --format png,pfm -o views --report r.json"
        self.succeed(command)
        for name in ("view_0001.png", "view_0002.png", "transforms.json"):
            (self.folder / "views" / name).unlink()
        (self.folder / "views/view_0002.png").mkdir()
        _, err = self.finish(self.start(command), 1)
        self.assertIn("view_0002.png: it is a folder", err)
        self.assertEqual(len(json.loads(self.read("views/transforms.json"))["frames"]), 2)
        self.assertEqual(json.loads(self.read("r.json"))["views"]["finished"], 2)

    def test_a_difference_that_cannot_be_saved_is_still_measured(self) -> None:
        self.succeed("render cornell --size 48x48 --spp 1 --device cpu -o a.pfm")
        out, err = self.finish(self.start("diff a.pfm a.pfm -o d.pfm --json", LIMITED), 1)
        self.assertIn("cannot write d.pfm", err)
        self.assertTrue(json.loads(out)["identical"])

    def test_a_report_on_a_stream_spares_the_log_behind_it(self) -> None:
        self.write("log", "earlier\n")
        self.succeed(f"{CORNELL} --spp 1 --report /dev/stdout", redirected(">>log"))
        first, report = self.read("log").split(b"\n", 1)
        self.assertEqual((first, json.loads(report)["schema"]), (b"earlier", 1))


class Streams(ProgramTest):
    def test_the_exit_code_outlives_stderr(self) -> None:
        self.succeed(f"{CORNELL} --spp 1 -o whole.pfm")
        for redirection in ("2>&-", "2>/dev/full", "<&- >&- 2>&-"):
            for code, command in (
                (0, f"{CORNELL} --spp 1 --fixed-k 3 -o a.pfm"),
                (1, f"{CORNELL} -o missing/a.pfm"),
                (2, "render --nonsense"),
                (3, "render missing.xml -o a.pfm"),
                (4, "render cornell --device cuda:99 -o a.pfm"),
            ):
                with self.subTest(redirection=redirection, command=command):
                    self.finish(self.start(command, redirected(redirection)), code)
            self.assertEqual(self.read("a.pfm"), self.read("whole.pfm"))

    def test_a_stdout_that_fails_is_an_error(self) -> None:
        for redirection in (">&-", ">/dev/full"):
            for command in ("info cornell", "--help"):
                self.refuse(1, command, "cannot write to standard output", redirected(redirection))


class Folders(ProgramTest):
    def test_a_second_run_is_refused_until_the_first_is_killed(self) -> None:
        first = self.start(f"{CORNELL} --spp 1000000 --turntable 2 -o views")
        self.wait_until(first, (self.folder / "views/rekindle-views.txt").exists)
        second = f"{CORNELL} --spp 1 --turntable 2 -o views"
        for command in (second, f"{COMPARE} -o views", f"{REDUCTIONS} -o views"):
            self.refuse(1, command, "another run is rendering into views")
        first.kill()
        self.finish(first, -signal.SIGKILL)
        self.succeed(second)
        names = sorted(file.name for file in (self.folder / "views").iterdir())
        self.assertEqual(
            names, ["rekindle-views.txt", "transforms.json", "view_0000.png", "view_0001.png"]
        )
