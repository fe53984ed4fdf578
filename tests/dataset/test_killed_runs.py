"""Kills `dataset` at seeded moments, and runs the same command again.

REKINDLE_KILLS sets how many kills there are, and REKINDLE_KILL_DEVICE the device.
"""

import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

from program import PATIENCE

from assets import SMALL, DatasetTest

KILLS = int(os.environ.get("REKINDLE_KILLS", "16"))
DEVICE = os.environ.get("REKINDLE_KILL_DEVICE", "cpu")


class KilledRuns(DatasetTest):
    def finished_images(self) -> dict[Path, int]:
        """The inode of each image that a record lists as finished, with all its layers."""
        inodes = {}
        for record in (self.folder / "data").glob("*/rekindle-views.txt"):
            lines = [line.split(" ", 1) for line in record.read_text().splitlines()[1:]]
            for name, source in {name: source for source, name in lines}.items():
                if source != "claimed" and name.endswith(".png"):
                    inodes[record.parent / name] = (record.parent / name).stat().st_ino
        return inodes

    def kill_after(self, command: str, changes: int, seconds: float) -> bool:
        """Waits until the records have changed that often. Returns whether it was still running."""
        process, last = self.start(command), None
        deadline = time.monotonic() + PATIENCE
        while changes > 0 and process.poll() is None:
            self.assertLess(time.monotonic(), deadline)
            now = [file.stat().st_size for file in self.folder.glob("data/*/rekindle-views.txt")]
            changes -= now != last
            last = now
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.kill()
        _, err = process.communicate()
        self.assertIn(process.returncode, (0, -signal.SIGKILL), err)
        return process.returncode != 0

    def test_it_does_only_what_is_missing_and_gives_the_same_files(self) -> None:
        options = SMALL.replace("--cameras 3", "--splits 2,1,1")
        assets = f"{' '.join(self.towers(3))} {options} --aov z --exposure auto --device {DEVICE}"
        chance = random.Random(15)
        expected = {}
        for shard in ("1/1", "1/2"):
            self.succeed(f"dataset {assets} --shard {shard} -o data")
            expected[shard] = self.tree("data")
            shutil.rmtree(self.folder / "data")

        kills = 0
        while kills < KILLS:
            shard = chance.choice(list(expected))
            command = f"dataset {assets} --shard {shard} -o data"
            kept: dict[Path, int] = {}
            while kills < KILLS and self.kill_after(
                command, chance.randrange(12), chance.random() * 0.004
            ):
                kills += 1
                for image, inode in self.finished_images().items():
                    self.assertEqual(kept.setdefault(image, inode), inode, "it was rendered twice")
                for name, content in self.tree("data").items():
                    if name.endswith((".png", ".json")):
                        self.assertEqual(content, expected[shard][name], name)
            self.succeed(command)
            self.assertEqual(self.finished_images() | kept, self.finished_images())
            self.assertEqual(self.tree("data"), expected[shard])
            shutil.rmtree(self.folder / "data")
