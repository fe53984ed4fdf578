"""The benchmark's interpolation, searches and summary."""

import sys
import unittest
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))

from curves import bracket, climb, log_log
from summary import markdown, summarize


def cpu_row(ours: float, theirs: float) -> dict[str, Any]:
    return {"rekindle": {"paths_per_second": ours}, "scalar_rgb": {"paths_per_second": theirs}}


class Curves(unittest.TestCase):
    def test_the_samples_for_an_error_follow_from_a_power_law(self) -> None:
        for spp in (1.5, 20, 64, 100, 1000):
            errors = bracket(lambda n: 3 * n**-1.3, 3 * spp**-1.3, 64, 1024)
            self.assertTrue(min(errors) <= spp <= max(errors))
            points = [(error, n) for n, error in errors.items()]
            self.assertAlmostEqual(log_log(points, 3 * spp**-1.3), spp)

    def test_interpolation_uses_the_nearest_points(self) -> None:
        points = [(16, 64), (1, 1), (4, 4)]
        for x, y in ((0.5, 0.5), (2, 2), (8, 16), (32, 256)):
            self.assertAlmostEqual(log_log(points, x), y)

    def test_an_error_out_of_reach_ends_the_steps(self) -> None:
        self.assertEqual(list(bracket(lambda n: 1 + 1 / n, 0.5, 64, 1024)), [64, 256, 1024])
        self.assertEqual(list(bracket(lambda n: 1 / n, 2, 64, 1024)), [64, 16, 4, 1])

    def test_a_climb_finds_the_peak_from_every_start(self) -> None:
        rates = {10: 1.0, 20: 2.0, 30: 3.0, 40: 5.0, 50: 4.0}
        for start in rates:
            self.assertEqual(climb(rates.__getitem__, list(rates), [start]), 40)


class Summary(unittest.TestCase):
    def test_the_mean_is_geometric(self) -> None:
        summary = summarize({"cpu": {"a": cpu_row(8, 1), "b": cpu_row(1, 2)}})
        self.assertAlmostEqual(summary["cpu_vs_mitsuba_scalar"], 2)
        self.assertIsNone(summary["cpu_vs_mitsuba_llvm"])

    def test_a_failure_voids_the_mean_and_is_printed(self) -> None:
        rows = {"cpu": {"a": cpu_row(8, 1), "b": {"failures": {"scalar_rgb": "one | two"}}}}
        self.assertIsNone(summarize(rows)["cpu_vs_mitsuba_scalar"])
        tables = markdown({"hardware": {}, "versions": {}, "rows": rows})
        self.assertIn(r"| cpu, b, scalar_rgb | one \| two |", tables)
