import random
import signal

from checkpoint_format import Checkpoint
from program import BALLS, CORNELL, ProgramTest, images


class Parts(ProgramTest):
    def part(self, index: int, count: int, spp: int, command: str = CORNELL) -> str:
        name = f"{index}-of-{count}"
        self.succeed(f"{command} --spp {spp} --part {index}/{count} --checkpoint {name} --resume")
        return name

    def test_they_merge_in_any_order_into_the_plain_files(self) -> None:
        self.write("balls.xml", BALLS)
        transparent = CORNELL.replace("cornell", "balls.xml") + " --transparent"
        look = "--aov variance,samples --exposure auto"
        for count, spp, command in ((2, 16, CORNELL), (3, 23, transparent), (5, 5, CORNELL)):
            with self.subTest(count=count, spp=spp):
                self.succeed(
                    f"{command} --spp {spp} {look} {images('plain')} --checkpoint p{count}"
                )
                names = [self.part(i + 1, count, spp, command) for i in range(count)]
                random.Random(count).shuffle(names)
                merge = f"merge {' '.join(names)} {look} {images('merged')} --checkpoint m{count}"
                self.assertEqual(self.report(merge)["gaps"], [])
                self.assert_same_images("merged", "plain")
                self.assertEqual(self.read(f"m{count}"), self.read(f"p{count}"))

    def test_they_can_be_extended_and_split_unevenly(self) -> None:
        self.succeed(f"{CORNELL} --spp 29 {images('plain')}")
        for spp in (7, 29):
            names = [self.part(1, 2, spp), self.part(2, 4, spp), self.part(4, 4, spp)]
        self.succeed(f"merge {images('merged')} {' '.join(names)}")
        self.assert_same_images("merged", "plain")

    def test_gaps_are_named_and_can_be_filled_later(self) -> None:
        names = f"{self.part(1, 4, 32)} {self.part(4, 4, 16)}"
        self.assertEqual(
            self.report(f"merge {names} --checkpoint some")["gaps"],
            ["part 4/4 has only 4 of its 8 samples a pixel", "parts 2/4, 3/4 are missing"],
        )
        self.refuse(3, f"{CORNELL} --checkpoint some --resume", "left gaps")

        self.succeed(f"merge 1-of-4 {self.part(3, 4, 32)} --checkpoint half")
        self.assertIn("part 2/4 is missing", self.succeed("merge half 4-of-4 -o x.png"))
        self.assertIn(
            "missing: 2, 3, 6, 7", self.succeed(f"merge half {self.part(8, 8, 32)} --json")
        )
        self.succeed(f"merge half {self.part(2, 2, 32)} --checkpoint all")
        self.succeed(f"{CORNELL} --spp 40 --checkpoint all --resume {images('extended')}")
        self.succeed(f"{CORNELL} --spp 40 {images('plain')}")
        self.assert_same_images("extended", "plain")

    def test_a_part_that_ran_out_of_time_is_a_gap(self) -> None:
        self.part(1, 2, 9999998, f"{CORNELL} --time 50ms")
        self.assertIn("of its 5000000 samples", self.report("merge 1-of-2")["gaps"][0])

    def test_an_interrupted_part_ends_between_blocks(self) -> None:
        command = f"{CORNELL} --spp 9999999 --scheduler regen --pool 256 --checkpoint-every 1ms"
        for index in range(1, 9):
            process = self.start(f"{command} --part {index}/8 --checkpoint {index}")
            self.wait_until(process, (self.folder / str(index)).exists)
            process.send_signal(signal.SIGTERM)
            self.finish(process, 130)
            self.assertEqual(Checkpoint(self.read(str(index))).samples % 2, 0)
        self.assertEqual(len(self.report("merge 1 2 3 4 5 6 7 8")["gaps"]), 8)

    def test_refusals(self) -> None:
        first = self.part(1, 2, 5)
        self.refuse(3, f"merge {first} {first} -o x.png", "overlaps")
        self.refuse(3, f"merge {first} {self.part(3, 4, 8)} -o x.png", "both hold sample 4")
        self.refuse(3, f"merge {first} {self.part(2, 2, 7)} -o x.png", "an even --spp")
        other = self.part(2, 4, 8, f"{CORNELL} --seed 3")
        self.refuse(3, f"merge {first} {other} -o x.png", "--seed is 3 here but 0 in 1-of-2")
        self.refuse(3, f"merge {self.part(9, 9, 4)} -o x.png", "no samples")
        self.refuse(3, "merge absent -o x.png", "absent: cannot be read")
        self.refuse(2, f"merge {first}", "a file to write")
        self.refuse(2, f"merge {first} -o all.ckpt", "use --checkpoint")
        self.refuse(2, f"merge {first} --checkpoint {first}", "named twice")
        self.refuse(2, f"merge {first} --checkpoint {other}", "would be lost")
        self.refuse(3, f"{CORNELL} --part 2/2 --checkpoint {first} --resume", "--part 1/2")
        for wrong in ("0/4", "5/4", "1/0", "3", "1/2 --noise 1%", "1/2 --adaptive"):
            self.refuse(2, f"{CORNELL} --checkpoint new --part {wrong}", "--part")
