import json
import os
import shlex
import signal
import unittest

from checkpoint_format import Checkpoint
from program import BALLS, CORNELL, REKINDLE, ROOT, ProgramTest, images

MPIEXEC = os.environ.get("MPIEXEC", "")
MPI = f"{CORNELL} --mpi"


def ranks(count: int) -> str:
    return shlex.join([str(ROOT / "tools/local-mpi"), MPIEXEC, "-n", str(count)])


def after_a_rank_with(arguments: str) -> str:
    """A launcher whose rank 0 has these arguments, and whose rank 1 has the test's."""
    return f"{ranks(1)} {shlex.quote(REKINDLE)} {arguments} : -n 1"


@unittest.skipUnless(MPIEXEC, "this build has no MPI")
class Ranks(ProgramTest):
    def test_they_give_the_plain_files_and_report(self) -> None:
        self.write("balls.xml", BALLS)
        balls = CORNELL.replace("cornell", "balls.xml")
        for count, command in (
            (2, f"{CORNELL} --spp 21 --denoiser stencil --aov all"),
            (2, f"{CORNELL} --noise 5% --adaptive"),
            (3, f"{balls} --spp 9 --transparent"),
            (3, f"{CORNELL} --spp 4 --size 2x1"),
        ):
            with self.subTest(command):
                plain = self.first_run(f"{command} {images('plain')}")
                team = self.first_run(f"{command} --mpi {images('team')}", ranks(count))
                self.assert_same_images("team", "plain")
                for key in ("spp", "paths", "rays", "noise", "stopped_by"):
                    self.assertEqual(team[key], plain[key], key)
                self.assertEqual(len(team["rank_paths"]), count)
                self.assertEqual(sum(team["rank_paths"]), plain["paths"])
                self.assertLess(max(team["rank_paths"]), 0.6 * plain["paths"])

    def test_ranks_on_the_gpu_give_the_cpus_files(self) -> None:
        self.require_gpu()
        command = f"{CORNELL} --spp 40 --adaptive --transparent"
        self.succeed(f"{command} {images('plain')}")
        self.succeed(f"{command} --mpi --device cuda {images('team')}", ranks(2))
        self.assert_same_images("team", "plain")

    def test_a_checkpoint_resumes_with_any_number_of_them(self) -> None:
        self.write("balls.xml", BALLS)
        command = CORNELL.replace("cornell", "balls.xml") + " --adaptive --transparent"
        self.succeed(f"{command} --spp 70 {images('plain')} --checkpoint p")
        steps = f"{command} --checkpoint c --resume {images('steps')}"
        self.succeed(f"{steps} --spp 19 --mpi", ranks(2))
        self.succeed(f"{steps} --spp 37")
        self.assertEqual(self.first_run(f"{steps} --spp 70 --mpi", ranks(3))["resumed_spp"], 37)
        self.assert_same_images("steps", "plain")
        self.assertEqual(self.read("c"), self.read("p"))

    def test_they_warn_if_each_renders_alone(self) -> None:
        command = f"{CORNELL} --spp 2 --json"
        self.assertIn("one of 2 processes", self.succeed(command, ranks(2)))
        self.assertNotIn("warning", self.succeed(f"{command} --mpi", ranks(2)))

    def test_they_agree_on_when_the_time_is_up(self) -> None:
        run = self.first_run(f"{MPI} --time 200ms {images('team')}", ranks(2))
        self.assertEqual(run["stopped_by"], "time")
        self.succeed(f"{CORNELL} --spp {run['spp']} {images('plain')}")
        self.assert_same_images("team", "plain")

    def test_a_signal_to_one_rank_stops_and_saves_all(self) -> None:
        tell_pid = "sh -c 'echo $$ > pid; exec \"$@\"' sh"
        command = f"{MPI} --spp 9999999 --checkpoint c --checkpoint-every 1ms --report r.json"
        command += f" {images('cut')}"
        process = self.start(command, f"{after_a_rank_with(command)} {tell_pid}")
        self.wait_until(process, (self.folder / "c").exists)
        os.kill(int(self.read("pid")), signal.SIGTERM)
        self.finish(process, 130)
        spp = json.loads(self.read("r.json"))["runs"][0]["spp"]
        self.assertEqual(Checkpoint(self.read("c")).samples, spp)
        self.succeed(f"{CORNELL} --spp {spp} {images('plain')}")
        self.assert_same_images("cut", "plain")

    def test_the_launcher_passes_on_a_request_to_stop(self) -> None:
        command = f"{MPI} --spp 9999999 --checkpoint c --checkpoint-every 1ms --json"
        process = self.start(command, ranks(2))
        self.wait_until(process, (self.folder / "c").exists)
        process.send_signal(signal.SIGUSR1)
        self.assertIn('"stopped_by": "interrupted"', self.finish(process, 130)[0])

    def test_one_ranks_error_ends_the_job(self) -> None:
        command = f"{MPI} --spp 9999999 -o x.png"
        first = after_a_rank_with(command)
        self.refuse(3, command.replace("cornell", "absent.xml"), "rank 1: absent.xml", first)
        self.refuse(4, f"{command} --device cuda:99", "rank 1: ", first)
        self.refuse(3, f"{command} --seed 1", "not those of rank 0", first)
        self.refuse(1, f"{command} missing/x.png", "rank 0: cannot write missing/x.png", ranks(2))

    def test_they_render_views_together(self) -> None:
        command = f"{CORNELL} --spp 3 --turntable 3 --format exr"
        self.succeed(f"{command} -o plain")
        self.succeed(f"{command} -o team --mpi", ranks(2))
        (self.folder / "team/view_0001.exr").unlink()
        self.assertEqual(len(self.report(f"{command} -o team --mpi", ranks(2))["runs"]), 1)
        for name in ("view_0000.exr", "view_0001.exr", "view_0002.exr", "transforms.json"):
            self.assertEqual(self.read(f"team/{name}"), self.read(f"plain/{name}"))
