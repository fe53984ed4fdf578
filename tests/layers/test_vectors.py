"""The compiler has made vectors of the CPU's stages, by the rules in schedule/stream/eight.h.

A stage that was left as a loop has the divisions and roots of single lanes.
"""

import os
import re
import subprocess
import unittest

STAGES = [
    "start_eight(",
    "begin_eight(",
    "measure_eight(",
    "sample_eight_lamps<",
    *(
        f"EightHits<rekindle::{material}>::{stage}"
        for material, features in (("Diffuse", 0), ("Conductor", 6), ("Plastic", 6))
        for stage in ("interact(", "make_queries(", "add_candidates<", f"bounce<{features}u>(")
    ),
]


class Vectors(unittest.TestCase):
    def test_no_stage_divides_lane_by_lane(self):
        command = ["objdump", "--disassemble", "--demangle", *os.environ["OBJECTS"].split(";")]
        listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        functions = re.findall(r"^[0-9a-f]+ <(.*)>:\n((?:.+\n)+)", listing, re.MULTILINE)
        for stage in STAGES:
            with self.subTest(stage):
                bodies = [body for name, body in functions if stage in name]
                self.assertTrue(bodies)
                for body in bodies:
                    self.assertNotRegex(body, r"vdivss|vsqrtss")
                    self.assertRegex(body, r"vdivps|vsqrtps|vblendvps|vpblendvb")
