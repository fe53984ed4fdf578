import json
import random
import shutil
import signal
import statistics
import struct
import time

from checkpoint_format import Checkpoint, resealed
from program import BALLS, CORNELL, PATIENCE, ROOT, ProgramTest, grey_pfm, images, read_pfm

RESUME = "--checkpoint c --resume"
PAUSING = "--checkpoint-every 1ms --scheduler regen --pool 256"


class Resuming(ProgramTest):
    def test_any_steps_give_the_plain_files(self) -> None:
        choices = random.Random(1)
        self.write("balls.xml", BALLS)
        balls = CORNELL.replace("cornell", "balls.xml")
        for command in (
            CORNELL,
            f"{CORNELL} --adaptive --crop 3,2,20,13",
            f"{CORNELL} --denoiser stencil --aov all --sampler independent",
            f"{balls} --transparent --adaptive",
        ):
            with self.subTest(command):
                (self.folder / "c").unlink(missing_ok=True)
                (self.folder / "p").unlink(missing_ok=True)
                plain = self.first_run(f"{command} --spp 70 --checkpoint p {images('plain')}")
                held = paths = 0
                for spp in sorted({32, 37, 70, *choices.sample(range(1, 70), 3)}):
                    scheduler = choices.choice(["regen", "compact", "megakernel", "persistent"])
                    run = self.first_run(
                        f"{command} --spp {spp} --scheduler {scheduler} {RESUME} {images('steps')}"
                    )
                    self.assertEqual((run["resumed_spp"], run["spp"]), (held, spp))
                    held, paths = spp, paths + run["paths"]
                self.assertEqual(paths, plain["paths"])
                self.assert_same_images("steps", "plain")
                self.assertEqual(self.read("c"), self.read("p"))

    def test_it_moves_between_the_gpu_and_the_cpu(self) -> None:
        self.require_gpu()
        command = f"{CORNELL} --adaptive --transparent"
        self.succeed(f"{command} --spp 70 {images('plain')}")
        for spp, device in ((21, "cuda"), (40, "cpu"), (53, "cuda"), (70, "cpu")):
            self.succeed(f"{command} --spp {spp} --device {device} {RESUME} {images('moved')}")
        self.assert_same_images("moved", "plain")

    def test_it_goes_on_to_a_lower_noise(self) -> None:
        self.succeed(f"{CORNELL} --noise 4% {images('plain')}")
        first = self.first_run(f"{CORNELL} --noise 10% {RESUME}")
        second = self.first_run(f"{CORNELL} --noise 4% {RESUME} {images('lower')}")
        self.assertGreater(second["spp"], first["spp"])
        self.assert_same_images("lower", "plain")

    def test_at_or_past_the_goal_it_only_writes_the_image(self) -> None:
        self.succeed(f"{CORNELL} --spp 21 {RESUME} {images('first')}")
        saved = self.read("c")
        for goal in ("--spp 21", "--spp 4", "--noise 90%"):
            run = self.first_run(f"{CORNELL} {goal} {RESUME} {images('again')}")
            self.assertEqual((run["paths"], run["spp"], run["resumed_spp"]), (0, 21, 21))
            self.assert_same_images("again", "first")
            self.assertEqual(self.read("c"), saved)

    def test_a_signal_saves_the_checkpoint_and_the_image(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1):
            (self.folder / "c").unlink(missing_ok=True)
            command = f"{CORNELL} --spp 9999999 {RESUME} {PAUSING} {images('cut')} --json"
            process = self.start(command, "env --default-signal")
            self.wait_until(process, (self.folder / "c").exists)
            process.send_signal(number)
            spp = json.loads(self.finish(process, 130)[0])["runs"][0]["spp"]
            self.assertEqual(Checkpoint(self.read("c")).samples, spp)
            self.succeed(f"{CORNELL} --spp {spp} {images('plain')}")
            self.assert_same_images("cut", "plain")

    def test_it_outlives_its_terminal(self) -> None:
        process = self.start(f"{CORNELL} --spp 9999999 {RESUME} {PAUSING} -o cut.png", "nohup")
        self.wait_until(process, (self.folder / "c").exists)
        assert process.stderr
        process.stderr.close()
        process.send_signal(signal.SIGHUP)
        for _ in range(3):
            held = self.read("c")
            self.wait_until(process, lambda: self.read("c") != held)  # noqa: B023
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 130)
        self.assertIn(self.folder / "cut.png", self.files())

    def test_a_run_spares_what_another_has_saved_meanwhile(self) -> None:
        def interrupt_after(other: bytes, code: int) -> str:
            (self.folder / "c").unlink(missing_ok=True)
            self.succeed(f"{CORNELL} --spp 2 {RESUME}")
            process = self.start(f"{CORNELL} --spp 9999999 {RESUME} --checkpoint-every 1h")
            assert process.stderr
            self.assertIn("resuming", process.stderr.readline())
            self.write("c", other)
            time.sleep(0.2)  # to have something to save
            process.send_signal(signal.SIGINT)
            return self.finish(process, code)[1]

        self.succeed(f"{CORNELL} --spp 2 --seed 1 --checkpoint other")
        self.assertIn("another run has written it", interrupt_after(self.read("other"), 1))
        self.assertEqual(self.read("c"), self.read("other"))
        self.succeed(f"{CORNELL} --spp 1 --checkpoint behind")
        interrupt_after(self.read("behind"), 130)
        self.assertGreater(Checkpoint(self.read("c")).samples, 1)

    def test_a_full_disk_leaves_the_last_checkpoint_and_still_gives_the_image(self) -> None:
        self.succeed(f"{CORNELL} --spp 4 {RESUME}")
        self.succeed(f"{CORNELL} --spp 40 -o plain.png")
        before = self.files()
        limit = f"prlimit --fsize={len(self.read('c')) // 2}"
        process = self.start(f"{CORNELL} --spp 40 {RESUME} {PAUSING} -o full.png", limit)
        self.assertIn("error: cannot write c: File too large", self.finish(process, 1)[1])
        self.assertEqual(self.files(), before | {self.folder / "full.png": self.read("plain.png")})


class Refusing(ProgramTest):
    def test_each_option_of_the_estimator_is_named(self) -> None:
        self.write("sky.pfm", grey_pfm(1))
        self.succeed(f"{CORNELL} --spp 2 {RESUME}")
        self.refuse(3, f"{CORNELL} {RESUME} --seed 1", "--seed is 0 in the checkpoint but 1 now")
        for option in (
            "--size 17x26",
            "--crop 0,0,5,5",
            "--sampler independent",
            "--filter box",
            "--max-depth 2",
            "--roulette-depth 9",
            "--clamp 3",
            "--transparent",
            "--adaptive",
            "--albedo-scale 0.5",
            "--env sky.pfm",
            "--fov 20",
            "--aperture 0.1",
        ):
            self.refuse(3, f"{CORNELL} {RESUME} -o x.png {option}", option.split()[0])
        self.refuse(3, f"{CORNELL} {RESUME} --look-at 0,1,9,0,1,0", "the camera's position")
        self.refuse(3, f"{CORNELL} {RESUME} --scheduler fixed-k --fixed-k 3", "fixed-k's K")
        self.refuse(3, f"{CORNELL} {RESUME} --part 1/2", "drop --part")
        self.succeed(f"{CORNELL} {RESUME} --spp 3 --threads 2 --pool 64 --time 1h --exposure 1")

    def test_the_scene_is_its_content_and_not_its_place(self) -> None:
        sky = '<emitter type="envmap"><string name="filename" value="maps/sky.pfm"/></emitter>'
        old_sky = next(line for line in BALLS.splitlines() if "constant" in line)
        self.write("a/scene.xml", BALLS.replace(old_sky, sky))
        self.write("a/maps/sky.pfm", grey_pfm(1))
        options = f"--size 8x8 --spp 2 {RESUME}"
        self.succeed(f"render a/scene.xml {options} -D red=2")
        (self.folder / "a").rename(self.folder / "b")
        (self.folder / "b/scene.xml").rename(self.folder / "b/z.xml")
        self.assertEqual(self.first_run(f"render b/z.xml {options} -D red=2")["resumed_spp"], 2)
        self.refuse(3, f"render b/z.xml {options} -D red=3", "-D red is 2 in the checkpoint but 3")
        self.write("b/maps/sky.pfm", grey_pfm(2))
        self.refuse(3, f"render b/z.xml {options} -D red=2", "the scene's content")

    def test_damage_is_found_wherever_it_is(self) -> None:
        self.succeed(f"{CORNELL} --spp 2 {RESUME}")
        whole = self.read("c")
        cases = [
            (b"", "empty"),
            (b"notes of mine", "not a checkpoint"),
            (whole[:12], "cut short"),
            (whole[:-1], "cut short"),
            (whole + b"\n", "damaged"),
            (resealed(whole[:8] + struct.pack("<Q", 2) + whole[16:]), "format version 2"),
        ]
        for place in random.Random(2).sample(range(24, len(whole)), 10):
            cases.append(
                (whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :], "checksum")
            )
        for data, cause in cases:
            self.write("c", data)
            self.refuse(3, f"{CORNELL} {RESUME} -o x.png", cause)
            self.refuse(3, "merge c -o x.png", cause)

    def test_nonsense_under_a_good_checksum_does_not_crash(self) -> None:
        command = f"{CORNELL} --size 9x2 --adaptive {RESUME}"
        self.succeed(f"{command} --spp 20")
        whole = self.read("c")
        shares = whole.index(struct.pack("<4Q", 1, 1, 0, 20))
        choices = random.Random(3)
        for place in choices.sample(range(shares, shares + 160), 60):
            self.write("c", resealed(whole[:place] + choices.randbytes(1) + whole[place + 1 :]))
            process = self.start(f"{command} --spp 40")
            process.communicate()
            self.assertIn(process.returncode, (0, 3), place)

    def test_options_that_would_lose_a_render(self) -> None:
        self.succeed(f"{CORNELL} --spp 2 --checkpoint c")
        self.refuse(2, f"{CORNELL} --checkpoint c", "add --resume")
        self.refuse(2, f"{CORNELL} {RESUME} --report c", "named twice")
        self.refuse(2, f"{CORNELL} --resume -o x.png", "need --checkpoint")
        self.refuse(1, f"{CORNELL} --checkpoint missing/c", "no folder")


class VersionOne(ProgramTest):
    """The files were written by the first release, and every later one must read them."""

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "tests/resume/version-1", self.folder, dirs_exist_ok=True)
        self.command = "render scene.xml --size 12x9 --seed 5 --device cpu --threads 1"

    def assert_furnace(self, name: str) -> None:
        self.assertAlmostEqual(statistics.mean(read_pfm(self.folder / name)[2]), 1, delta=0.03)

    def test_every_sum_is_read(self) -> None:
        for name in ("adaptive.ckpt", "part-2-of-3.ckpt"):
            stored = Checkpoint(self.read(name))
            self.succeed(f"merge {name} -o x.pfm")
            for index, value in enumerate(read_pfm(self.folder / "x.pfm")[2]):
                pixel, channel = divmod(index, 3)
                self.assertAlmostEqual(value, stored.mean(pixel % 12, pixel // 12, channel), 5)

    def test_info_describes_them(self) -> None:
        facts = self.report("info part-2-of-3.ckpt")["checkpoint"]
        self.assertEqual((facts["format"], facts["width"], facts["height"]), (1, 12, 9))
        self.assertEqual(facts["parts"], [{"part": "2/3", "spp": 8}])
        text, _ = self.finish(self.start("info adaptive.ckpt"))
        self.assertRegex(text, r"(?s)samples +21 a pixel.*--seed: 5")
        self.write("cut", self.read("adaptive.ckpt")[:999])
        self.refuse(3, "info cut", "cut short")

    def test_they_resume(self) -> None:
        for name, options, held, wanted in (
            ("adaptive.ckpt", "--adaptive --transparent --clamp 100 --spp 64", 21, 64),
            ("part-2-of-3.ckpt", "--part 2/3 --spp 192", 8, 64),
        ):
            run = self.first_run(f"{self.command} {options} --checkpoint {name} --resume -o x.pfm")
            self.assertEqual((run["resumed_spp"], run["spp"]), (held, wanted))
            self.assert_furnace("x.pfm")

    def test_an_older_estimator_resumes_with_a_note(self) -> None:
        data = self.read("part-2-of-3.ckpt")
        self.write("c", resealed(data[:32] + struct.pack("<Q", 0) + data[40:]))
        err = self.succeed(f"{self.command} --part 2/3 --spp 192 {RESUME} -o x.pfm")
        self.assertIn("bytes will differ from a fresh render's", err)
        self.assert_furnace("x.pfm")
        self.assertEqual(len(Checkpoint(self.read("c")).estimators), 2)

    def test_a_scene_that_now_has_a_light_tree_resumes_and_merges(self) -> None:
        command = "render lamps.xml --size 12x9 --device cpu --threads 1"
        part = "lamps-1-of-2.ckpt"
        self.succeed(f"{command} --part 2/2 --spp 64 --checkpoint new")
        self.assertEqual(Checkpoint(self.read(part)).estimators, [1])
        self.assertIn("from version 1 and 2", self.succeed(f"merge {part} new -o x.pfm"))
        self.assert_furnace("x.pfm")

        err = self.succeed(f"{command} --part 1/2 --spp 128 --checkpoint {part} --resume -o x.pfm")
        self.assertRegex(err, "(?s)at 32 samples.*bytes will differ")
        self.assert_furnace("x.pfm")
