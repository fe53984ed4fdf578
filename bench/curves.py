"""Interpolation and searches, for figures that are too costly to measure everywhere."""

import math
from collections.abc import Callable, Iterable, Sequence

LADDER_STEP = 4


def log_log(points: Iterable[tuple[float, float]], x: float) -> float:
    """The power law through the points on either side of `x`, or through the two at its end."""
    ordered = sorted(points)
    if ordered[0][0] <= 0 or min(y for _, y in ordered) <= 0 or x <= 0:
        raise ValueError(f"no power law gives a value at {x} from {ordered}")
    right = min(max(sum(px < x for px, _ in ordered), 1), len(ordered) - 1)
    (x0, y0), (x1, y1) = ordered[right - 1], ordered[right]
    return y0 * math.pow(y1 / y0, math.log(x / x0) / math.log(x1 / x0))


def bracket(
    error_at: Callable[[int], float], target: float, start: int, limit: int
) -> dict[int, float]:
    """Errors by sample count, in steps from `start` until they lie on both sides of `target`.

    The steps also end where the next would be under 1 or over `limit`.
    """
    errors = {start: error_at(start)}
    too_noisy = errors[start] > target
    spp = start
    while (errors[spp] > target) == too_noisy:
        spp = spp * LADDER_STEP if too_noisy else spp // LADDER_STEP
        if not 1 <= spp <= limit:
            break
        errors[spp] = error_at(spp)
    return errors


def climb(rate_at: Callable[[int], float], choices: Sequence[int], first: Iterable[int]) -> int:
    """Measures the choices in `first`, then the best one's neighbours, until it has beaten both."""
    rates: dict[int, float] = {}
    untried = list(first)
    while untried:
        rates |= {choice: rate_at(choice) for choice in untried}
        best = max(rates, key=lambda choice: rates[choice])
        index = choices.index(best)
        untried = [near for near in choices[max(index - 1, 0) : index + 2] if near not in rates]
    return best
