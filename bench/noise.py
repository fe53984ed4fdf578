"""Relative mean squared error of a set of renders that differ only in their seeds."""

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float64]

DARK = 0.01  # added to the squared reference, so that black pixels do not decide the error
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


class Reference:
    """Two renders with many samples, whose seeds no other render uses."""

    def __init__(self, first: Image, second: Image) -> None:
        self.first = first
        self.second = second
        self.weight = 1 / (((first + second) / 2) ** 2 + DARK)

    def error(self, images: list[Image]) -> float:
        """Variance plus squared bias. The halves' noises are independent, so the product of the
        differences from them has neither in its expectation."""
        products = [(image - self.first) * (image - self.second) for image in images]
        return float(np.mean(np.multiply(products, self.weight)))

    def variance(self, images: list[Image]) -> float:
        """The error that is left if every systematic difference is forgiven."""
        return float(np.mean(np.var(images, axis=0, ddof=1) * self.weight))

    def residual(self) -> float:
        """The error of the halves' mean."""
        return float(np.mean((self.first - self.second) ** 2 / 4 * self.weight))

    def brightness(self, images: list[Image]) -> float:
        """The images' mean over the reference's."""
        return float(2 * np.mean(images) / (self.first.mean() + self.second.mean()))


class LuminanceReference(Reference):
    """The same, weighted as Rekindle's `noise` is: the root of an error compares with a noise."""

    def __init__(self, first: Image, second: Image) -> None:
        super().__init__(first @ LUMINANCE, second @ LUMINANCE)
        level = (self.first + self.second) / 2
        lit = level > 0
        self.weight = lit / lit.mean() / (level + 0.1 * np.median(level[lit])) ** 2
