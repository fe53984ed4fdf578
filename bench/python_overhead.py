"""Prints what a render from Python costs beside the rendering: `python_overhead.py [DEVICE]`.

The image is one pixel with one sample, and the time that its report gives is taken out. What is
left is Python's share together with the library's own fixed costs, so it is an upper bound.
"""

import statistics
import sys
import time

import rekindle as rk


def main(device: str) -> None:
    scene = rk.load("cornell")
    camera = rk.Camera.look_at((0, 1, 3.8), (0, 1, 0))
    whole, beside = [], []
    for seed in range(2000):
        start = time.perf_counter()
        result = rk.render(scene, camera, size=(1, 1), spp=1, seed=seed, device=device, threads=1)
        assert result.image.shape == (1, 1, 3)
        whole.append(time.perf_counter() - start)
        beside.append(whole[-1] - result.report["runs"][0]["seconds"])
    print(
        f"{result.report['device']['name']}: the median call takes "
        f"{1000 * statistics.median(whole):.3f} ms, of which "
        f"{1000 * statistics.median(beside):.3f} ms are not rendering"
    )


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "auto")
