"""Holds one scene in one of Mitsuba's variants, and renders it on request.

Requests and replies are lines of JSON on stdin and stdout. See run_mitsuba.py.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import drjit as dr
import mitsuba as mi
from workload import Row, Workload


class Renderer:
    def __init__(self, work: Workload) -> None:
        self.work = work
        # The steps of `mi.load_file`, taken singly to keep the camera's properties.
        mi.file_resolver().prepend(str(Path(work.path).resolve().parent))
        config = mi.parser.ParserConfig(mi.variant())
        config.merge_equivalent = config.merge_meshes = config.parallel = True
        config.unused_properties = mi.LogLevel.Warn  # older files have some that it dropped
        state = mi.parser.parse_file(config, work.path)
        mi.parser.transform_all(config, state)
        camera = next(node.props for node in state.nodes if node.type == mi.ObjectType.Sensor)
        self.camera = {"type": camera.plugin_name()} | {
            key: value
            for key, value in camera.items()
            if not isinstance(value, mi.Properties.ResolvedReference)
        }
        self.scene = mi.parser.instantiate(config, state)

    def sensor(self, sampler: str, spp: int) -> Any:
        film = {"type": "hdrfilm", "width": self.work.width, "height": self.work.height}
        film["filter"] = {"type": self.work.filter}
        parts = {"film": film, "sampler": {"type": sampler, "sample_count": spp}}
        if medium := self.scene.sensors()[0].get_medium():
            parts["medium"] = medium
        return mi.load_dict(self.camera | parts, parallel=False)

    def render(
        self, sampler: str, spp: int, seed: int, output: str, roulette_depth: int | None, kind: str
    ) -> Row:
        """One launch. `seconds` is the time in kernels, so it has no tracing or compiling in it."""
        sensor = self.sensor(sampler, spp)
        depth = roulette_depth or self.work.roulette_depth
        integrator = mi.load_dict(
            {
                "type": kind or self.work.integrator,
                "max_depth": self.work.max_depth,
                "rr_depth": depth,
            }
        )
        dr.sync_thread()
        with dr.scoped_set_flag(dr.JitFlag.KernelHistory):
            start = time.perf_counter()
            image = integrator.render(self.scene, sensor, seed=seed)
            dr.eval(image)
            dr.sync_thread()
            wall_seconds = time.perf_counter() - start
        kernels = dr.kernel_history()
        seconds = wall_seconds
        if not mi.variant().startswith("scalar"):
            seconds = min(seconds, sum(kernel["execution_time"] for kernel in kernels) / 1000)

        if output.endswith(".png"):
            mi.util.write_bitmap(output, image, write_async=False)
        elif output:
            mi.Bitmap(image).write(output)
        spp = sensor.sampler().sample_count()  # some samplers round it up
        return {
            "sampler": sampler,
            "spp": spp,
            "seconds": seconds,
            "paths_per_second": self.work.width * self.work.height * spp / seconds,
            "wall_seconds": wall_seconds,
            "compile_seconds": sum(kernel.get("backend_time", 0) for kernel in kernels) / 1000,
        }


def main() -> None:
    # Mitsuba logs to stdout, so that goes to stderr and the replies keep the pipe.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    request = json.loads(sys.stdin.readline())
    mi.set_variant(request["variant"])
    dr.set_thread_count(max(request["threads"], 2))  # with one, Mitsuba hangs on an EXR file
    renderer = Renderer(Workload(**request["work"]))
    loaded = {"variant": mi.variant()}
    if mi.variant().startswith("llvm"):
        loaded["llvm"] = ".".join(map(str, dr.detail.llvm_version()))
    print(json.dumps(loaded), file=replies, flush=True)
    for line in sys.stdin:
        print(json.dumps(renderer.render(**json.loads(line))), file=replies, flush=True)


if __name__ == "__main__":
    main()
