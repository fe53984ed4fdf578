"""Relative mean squared error of a set of renders that differ only in their seeds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float64]

DARK = 0.01  # added to the squared reference, so that black pixels do not decide the error
FIREFLY_SHARE = 1e-4


@dataclass(frozen=True)
class Error:
    """A mean over the pixels, without and with the worst `FIREFLY_SHARE` of them."""

    trimmed: float
    whole: float


def mean_error(per_channel: Image) -> Error:
    pixels = np.sort(per_channel.mean(axis=2), axis=None)
    kept = pixels.size - int(FIREFLY_SHARE * pixels.size)
    return Error(float(pixels[:kept].mean()), float(pixels.mean()))


class Reference:
    """Two renders with many samples, whose seeds no other render uses."""

    def __init__(self, first: Image, second: Image) -> None:
        self.first = first
        self.second = second
        self.weight = 1 / (((first + second) / 2) ** 2 + DARK)

    def error(self, images: list[Image]) -> Error:
        """Variance plus squared bias. The halves' noises are independent, so the product of the
        differences from them has neither in its expectation."""
        products = [(image - self.first) * (image - self.second) for image in images]
        return mean_error(np.mean(products, axis=0) * self.weight)

    def variance(self, images: list[Image]) -> Error:
        """The error that is left if every systematic difference is forgiven."""
        return mean_error(np.var(images, axis=0, ddof=1) * self.weight)

    def residual(self) -> Error:
        """The error of the halves' mean."""
        return mean_error((self.first - self.second) ** 2 / 4 * self.weight)

    def brightness(self, images: list[Image]) -> float:
        """The images' mean over the reference's."""
        return float(2 * np.mean(images) / (self.first.mean() + self.second.mean()))
