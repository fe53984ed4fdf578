"""An asset's files depend neither on the order, the shard, the ranks nor the device."""

import unittest

from program import ROOT, grey_pfm
from test_ranks import MPIEXEC, ranks

from assets import SMALL, DatasetTest

LAYERS = "--aov z,object,normal --format png,exr --exposure auto --env a.pfm b.pfm --spin-env"


class Sharing(DatasetTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.pfm", grey_pfm(1))
        self.write("b.pfm", grey_pfm(3))
        self.assets = [*self.towers(3), "step.obj", str(ROOT / "tests/scenes/textures.xml")]
        self.succeed(self.command("plain", "--threads 1"))

    def command(self, folder: str, more: str = "") -> str:
        return f"dataset {' '.join(self.assets)} -o {folder} {SMALL} {LAYERS} {more}"

    def test_any_order_and_any_company(self) -> None:
        self.assets.reverse()
        self.succeed(self.command("reversed", "--threads 16 --scheduler regen"))
        self.assertEqual(self.tree("reversed"), self.tree("plain"))
        self.assets = ["tower1.obj"]
        self.succeed(self.command("alone"))
        self.assertEqual(self.tree("alone/tower1"), self.tree("plain/tower1"))

    def test_shards_share_a_folder_at_once(self) -> None:
        running = []
        for shard in (1, 2, 3):
            running.append(self.start(self.command("data", f"--shard {shard}/3")))
            self.assets.reverse()
        for process in running:
            self.finish(process)
        self.assertEqual(self.tree("data", indexes=False), self.tree("plain", indexes=False))
        self.assertEqual(self.index("data"), self.index("plain"))
        self.assertEqual(self.read("data/index-3-of-3.jsonl").count(b"\n"), 1)

        self.assertEqual(self.counts(self.command("data", "--shard 1/2"))["skipped"], 3)
        self.assertEqual(self.index("data"), self.index("plain"))
        self.assertEqual(self.counts(self.command("data"))["skipped"], 5)
        self.assertEqual(self.tree("data"), self.tree("plain"))

    @unittest.skipUnless(MPIEXEC, "this build has no MPI")
    def test_ranks_take_each_asset_once(self) -> None:
        counts = self.counts(self.command("team", "--mpi"), ranks(3))
        self.assertEqual(self.tree("team"), self.tree("plain"))
        self.assertEqual((len(counts["rank_assets"]), sum(counts["rank_assets"])), (3, 5))
        self.assertEqual(counts["rendered_views"], 15)
        self.assets.append("missing.obj")
        _, err = self.finish(self.start(self.command("team", "--mpi"), ranks(2)), 3)
        self.assertIn("5 were finished before; 1 failed", err)

    def test_the_gpu_gives_the_cpus_files(self) -> None:
        self.require_gpu()
        self.succeed(self.command("gpu", "--device cuda --threads 16"))
        self.assertEqual(self.tree("gpu"), self.tree("plain"))
