"""The benchmark's error measures, on images whose noise is known."""

import sys
import unittest
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))

from noise import DARK, LUMINANCE, Image, LuminanceReference, Reference


class Noise(unittest.TestCase):
    def setUp(self) -> None:
        self.random = np.random.default_rng(1)
        self.reference = Reference(self.image(1, 0.02), self.image(1, 0.02))

    def image(self, mean: float, deviation: float) -> Image:
        return self.random.normal(mean, deviation, (200, 200, 3))

    def assert_error(self, measured: float, mean_square: float) -> None:
        self.assertAlmostEqual(measured * (1 + DARK) / mean_square, 1, delta=0.02)

    def test_the_noise_of_the_reference_is_left_out(self) -> None:
        self.assert_error(self.reference.error([self.image(1, 0.02)]), 0.02**2)
        self.assert_error(self.reference.residual(), 0.02**2 / 2)

    def test_bias_counts_in_the_error_but_not_between_seeds(self) -> None:
        images = [self.image(1.1, 0.05) for _ in range(3)]
        self.assert_error(self.reference.error(images), 0.05**2 + 0.1**2)
        self.assert_error(self.reference.variance(images), 0.05**2)

    def test_luminance_is_weighted_over_lit_pixels_with_a_tenth_of_the_median(self) -> None:
        first, second, image = (self.image(1, 0.05) for _ in range(3))
        for one in (first, second, image):
            one[:50] = 0
        error = LuminanceReference(first, second).error([image @ LUMINANCE])
        self.assertAlmostEqual(error * 1.1**2 / (0.05**2 * LUMINANCE @ LUMINANCE), 1, delta=0.04)
