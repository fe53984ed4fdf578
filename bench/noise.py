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


def trimmed_error(image: Image, reference: Image) -> float:
    """Against a far better reference, without the worst 0.1% of pixels."""
    squares = np.mean((image - reference) ** 2 / (reference**2 + DARK), axis=-1).ravel()
    return float(np.sort(squares)[: squares.size - squares.size // 1000].mean())


def relative_errors(images: list[Image], reference: Image) -> dict[str, float]:
    """The mean error of renders with different seeds: whole, and without each one's worst 0.1% of
    pixels.

    One factor of each square is the difference from the other renders' mean. So the reference's own
    noise, and whatever the renderer systematically does otherwise, count against nobody.
    """
    weight = 1 / (reference**2 + DARK)
    total = np.sum(images, axis=0)
    whole, trimmed = [], []
    for image in images:
        others = (total - image) / (len(images) - 1)
        errors = np.mean((image - reference) * (image - others) * weight, axis=-1).ravel()
        squares = np.mean((image - reference) ** 2 * weight, axis=-1).ravel()
        kept = squares.size - squares.size // 1000
        whole.append(errors.mean())
        trimmed.append(errors[np.argpartition(squares, kept - 1)[:kept]].mean())
    return {"trimmed": float(np.mean(trimmed)), "whole": float(np.mean(whole))}


class LuminanceReference(Reference):
    """The same, weighted as Rekindle's `noise` is: the root of an error compares with a noise."""

    def __init__(self, first: Image, second: Image) -> None:
        super().__init__(first @ LUMINANCE, second @ LUMINANCE)
        level = (self.first + self.second) / 2
        lit = level > 0
        self.weight = lit / lit.mean() / (level + 0.1 * np.median(level[lit])) ** 2
