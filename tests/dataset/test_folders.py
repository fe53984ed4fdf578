"""Bad assets, second runs, and files that must not be lost."""

import signal

from program import grey_pfm

from assets import COLOURS, SMALL, STEP, DatasetTest, boxes_obj

STEP_COMMAND = f"dataset step.obj -o data {SMALL}"


class Folders(DatasetTest):
    def test_a_bad_asset_is_recorded_and_the_rest_go_on(self) -> None:
        self.write("broken.glb", b"glTF\2\0\0\0")
        self.write("dot.obj", "v 1 1 1\nf 1 1 1\n")
        command = f"dataset broken.glb step.obj missing.obj dot.obj -o data {SMALL}"
        _, err = self.finish(self.start(command), 3)
        self.assertIn("3 failed", err)
        lines = self.index("data")
        self.assertEqual(lines[3], {"asset": "step.obj", "folder": "step", "status": "done"})
        for line in lines[:3]:
            self.assertEqual(line["status"], "failed")
            self.assertIn(line["asset"], line["error"])
        self.assertEqual(
            {p.name for p in (self.folder / "data").iterdir()}, {"index.jsonl", "step"}
        )

        for name in ("dot.obj", "missing.obj"):
            self.write(name, boxes_obj(STEP))
        self.succeed(command.replace("broken.glb", ""))
        statuses = [line["status"] for line in self.index("data")]
        self.assertEqual(statuses, ["failed", "done", "done", "done"])

    def test_only_what_is_missing_or_stale_is_rendered(self) -> None:
        self.write("sky.pfm", grey_pfm(1))
        command = f"{STEP_COMMAND} --env sky.pfm --aov z"
        self.assertEqual(self.counts(command)["rendered_views"], 3)
        whole = self.tree("data")
        self.assertEqual(self.counts(f"{command} --threads 1 --scheduler regen")["skipped"], 1)
        for name, views in (("view_0001.z.png", 1), ("transforms.json", 0)):
            (self.folder / "data/step" / name).unlink()
            self.assertEqual(self.counts(command)["rendered_views"], views)
            self.assertEqual(self.tree("data"), whole)
        self.write("colours.mtl", COLOURS.replace("0.8", "0.7"))
        self.assertEqual(self.counts(command)["rendered_views"], 3)
        self.write("sky.pfm", grey_pfm(2))
        self.assertEqual(self.counts(command)["rendered_views"], 3)
        self.assertEqual(self.counts(f"{command} --spp 3")["rendered_views"], 3)

    def test_equal_stems_get_folders_of_their_own(self) -> None:
        assets = ["a/model.obj", "b/model.obj", "b/MODEL.obj", "...obj", "index.jsonl.obj"]
        for name in assets:
            self.write(name, boxes_obj(STEP))
        self.succeed(f"dataset a/model.obj -o data {SMALL}")
        first = self.tree("data/model")
        self.succeed(f"dataset b/model.obj -o data {SMALL}")
        counts = self.counts(f"dataset {' '.join(assets)} ./a/model.obj -o data {SMALL}")
        self.assertEqual((counts["count"], counts["skipped"]), (5, 2))
        self.assertEqual(self.tree("data/model"), first)
        folders = [line["folder"] for line in self.index("data")]
        self.assertEqual(len({folder.lower() for folder in folders}), 5)
        for folder in folders:
            self.assertEqual((self.folder / "data" / folder).resolve().parent.name, "data")
            self.assertEqual(len(self.json(f"data/{folder}/transforms.json")["frames"]), 3)

    def test_a_list_as_people_save_it(self) -> None:
        self.towers(1)
        self.write("lists/my tower.obj", boxes_obj(STEP))
        self.write("lists/all.txt", '\ufeff# mine\r\n\r\n  step.obj \r\n"my tower.obj"\r\n')
        self.succeed(f"dataset tower0.obj --list lists/all.txt -o data {SMALL}")
        assets = [line["asset"] for line in self.index("data")]
        self.assertEqual(assets, ["lists/my tower.obj", "step.obj", "tower0.obj"])

    def test_bad_requests_change_nothing(self) -> None:
        self.write("all.txt", "step.obj\n")
        self.write("empty.txt", "# none\n")
        self.write("sky.exr", "no image")
        for code, arguments, cause in (
            (2, "--shard 0/2", "--shard"),
            (2, "--splits 1,1,1", "--cameras or --splits"),
            (2, "--cameras 0", "--cameras"),
            (2, "--size 32768x32768", "limit"),
            (2, "--report step.obj", "is one of the inputs"),
            (2, "--list all.txt --report all.txt", "is one of the inputs"),
            (2, "--report data/index.jsonl", "named twice"),
            (3, "--list empty.txt", "names no asset"),
            (3, "--env nowhere.exr", "nowhere.exr"),
            (3, "--env sky.exr", "sky.exr"),
            (4, "--device cuda:99", "CUDA"),
        ):
            with self.subTest(arguments):
                self.refuse(code, f"{STEP_COMMAND} {arguments}", cause)
        self.write("data/index.jsonl", '{"mine": 1}\n')
        self.refuse(2, STEP_COMMAND, "is not the index of a data set")

    def test_files_from_elsewhere_and_edits_stay(self) -> None:
        self.write("data/step/view_0001.png", "a photograph")
        self.assertIn("move it away", self.finish(self.start(STEP_COMMAND), 3)[1])
        self.assertEqual(self.tree("data/step"), {"view_0001.png": b"a photograph"})
        (self.folder / "data/step/view_0001.png").unlink()
        self.succeed(STEP_COMMAND)

        edited = self.read("data/step/transforms.json").replace(b"{", b'{"aabb_scale": 2,', 1)
        self.write("data/step/transforms.json", edited)
        (self.folder / "data/step/view_0001.png").unlink()
        self.succeed(STEP_COMMAND)
        self.assertIn("was edited", self.finish(self.start(f"{STEP_COMMAND} --seed 1"), 3)[1])
        self.assertEqual(self.read("data/step/transforms.json"), edited)

    def test_a_file_that_cannot_be_written_ends_the_run(self) -> None:
        limited = """sh -c 'ulimit -f 4; exec "$0" "$@"'"""
        command = f"dataset {' '.join(self.towers(3))} -o data {SMALL} --size 24x24 --format pfm"
        self.assertIn("cannot write", self.finish(self.start(command, limited), 1)[1])
        self.assertEqual(self.index("data"), [])
        self.finish(self.start(f"{command} --report failed.json", limited), 1)
        self.assertEqual(self.json("failed.json")["dataset"]["done"], 0)
        self.assertEqual(self.counts(command)["rendered_views"], 9)

    def test_a_report_replaces_only_a_report(self) -> None:
        self.refuse(2, f"{STEP_COMMAND} --report colours.mtl", "colours.mtl is no report")
        self.assertEqual(self.read("colours.mtl").decode(), COLOURS)
        for _ in range(2):
            self.succeed(f"{STEP_COMMAND} --report report.json")
        self.assertEqual(self.json("report.json")["dataset"]["skipped"], 1)

    def test_a_second_run_is_refused_but_another_shard_is_not(self) -> None:
        command = f"dataset {' '.join(self.towers(2))} -o data {SMALL}"
        for first_shard, refused in (("", ("", "2/2")), ("--shard 1/2", ("", "1/2", "1/3"))):
            first = self.start(f"{command} {first_shard} --spp 1000000 --threads 1")
            self.wait_until(first, (self.folder / "data/tower0/rekindle-views.txt").exists)
            for shard in refused:
                second = self.start(f"{command} --shard {shard or '1/1'}")
                self.assertIn("another run is rendering into data", self.finish(second, 1)[1])
            if first_shard:
                self.succeed(f"{command} --shard 2/2")
            first.kill()
            self.finish(first, -signal.SIGKILL)
            (self.folder / "data/tower0/rekindle-views.txt").unlink()
        self.succeed(f"{command} --shard 1/2")
        self.assertEqual(list((self.folder / "data").rglob(".*")), [])

    def test_an_interrupt_writes_no_half_finished_view(self) -> None:
        process = self.start(f"{STEP_COMMAND} --spp 1000000")
        self.wait_until(process, (self.folder / "data/step/rekindle-views.txt").exists)
        process.send_signal(signal.SIGINT)
        self.assertIn("the same command goes on", self.finish(process, 130)[1])
        self.assertEqual(list(self.tree("data/step")), ["rekindle-views.txt"])
