import unittest

from program import CORNELL, ROOT, ProgramTest, images
from test_ranks import MPIEXEC, ranks

GUIDED = f"{CORNELL} --guide on"
#: A corner of an image that is large enough for `--guide auto`.
LARGE = "render cornell --size 512x512 --crop 200,300,6,4 --device cpu"
RELEASED = ROOT / "tests/resume/version-1"


class GuidedRenders(ProgramTest):
    def test_resuming_gives_the_plain_files(self):
        for options in ("--aov length", "--adaptive"):
            with self.subTest(options):
                command = f"{GUIDED} {options}"
                self.succeed(f"{command} --spp 70 {images('plain')} --checkpoint p")
                for spp in (5, 16, 41, 70, 70):
                    self.succeed(f"{command} --spp {spp} --checkpoint c --resume {images('steps')}")
                self.assert_same_images("steps", "plain")
                self.assertEqual(self.read("c"), self.read("p"))
                for name in "cp":
                    (self.folder / name).unlink()

    def test_a_short_run_gains_samples_and_a_finished_one_learns_nothing(self):
        self.succeed(f"{GUIDED} --spp 256 --checkpoint c")
        finished = self.first_run(f"{GUIDED} --spp 256 --checkpoint c --resume")
        self.assertEqual(finished["guide"]["pilot_paths"], 0)
        brief = self.first_run(f"{GUIDED} --spp 9999 --time 0.02 --checkpoint c --resume")
        self.assertGreater(brief["spp"], 256)

    def test_parts_merge_into_the_plain_files(self):
        self.succeed(f"{GUIDED} --spp 39 {images('plain')}")
        for index in (1, 2, 3):
            self.succeed(f"{GUIDED} --spp 39 --part {index}/3 --checkpoint {index}")
        self.succeed(f"merge 3 1 2 {images('merged')}")
        self.assert_same_images("merged", "plain")

    @unittest.skipUnless(MPIEXEC, "this build has no MPI")
    def test_ranks_give_the_plain_files(self):
        self.succeed(f"{GUIDED} --spp 35 {images('plain')}")
        self.succeed(f"{GUIDED} --spp 35 --mpi {images('team')}", ranks(2))
        self.assert_same_images("team", "plain")

    def test_it_moves_between_the_gpu_and_the_cpu(self):
        self.require_gpu()
        self.succeed(f"{GUIDED} --spp 70 {images('plain')}")
        self.succeed(f"{GUIDED} --spp 20 --checkpoint c --device cuda")
        self.succeed(f"{GUIDED} --spp 70 --checkpoint c --resume {images('steps')}")
        self.assert_same_images("steps", "plain")

    def test_the_report_says_what_was_learned(self):
        report = self.report(f"{GUIDED} --spp 2")
        self.assertEqual(report["settings"]["guide"], "on")
        self.assertGreater(report["runs"][0]["guide"]["cells"], 20)
        self.assertIsNone(self.first_run(f"{CORNELL} --spp 2")["guide"])
        self.refuse(2, f"{CORNELL} --guide maybe -o a.png", "auto, on, off")

    def test_a_checkpoint_does_not_change_its_guide(self):
        self.succeed(f"{GUIDED} --spp 2 --checkpoint on")
        self.refuse(3, f"{CORNELL} --guide off --checkpoint on --resume", "--guide is on")
        self.refuse(3, f"{GUIDED} --roulette-depth 3 --checkpoint on --resume", "--guide is on")
        self.succeed(f"{CORNELL} --spp 2 --guide off --checkpoint off")
        self.refuse(3, f"{GUIDED} --checkpoint off --resume", "--guide is not set")


class ReleasedCheckpoints(ProgramTest):
    """large-part-1-of-2.ckpt is of `LARGE --spp 4 --part 1/2`, from before there was a guide."""

    def setUp(self):
        super().setUp()
        self.write("old", (RELEASED / "large-part-1-of-2.ckpt").read_bytes())

    def test_they_resume_with_no_guide(self):
        run = self.first_run(
            f"{LARGE} --spp 8 --part 1/2 --checkpoint old --resume {images('old')}"
        )
        self.assertEqual((run["resumed_spp"], run["spp"], run["guide"]), (2, 4, None))
        self.succeed(f"{LARGE} --spp 8 --part 1/2 --guide off {images('plain')}")
        self.assert_same_images("old", "plain")

    def test_their_parts_merge_with_guided_ones(self):
        self.assertTrue(self.first_run(f"{LARGE} --spp 4 --part 2/2 --checkpoint new")["guide"])
        self.assertIn("only some of the parts", self.succeed("merge old new --checkpoint a"))
        self.assertEqual(self.report("merge new old --checkpoint b")["gaps"], [])
        self.assertEqual(self.read("a"), self.read("b"))
