"""Renders a data set on a Ray cluster, with a shard of the assets in each task.

    python ray_dataset.py assets.txt data --cameras 24 --spp 64 --aov z

assets.txt names an asset on each line, and all else goes to `rekindle dataset`. Every node must see
the assets and the folder at the same paths. It joins the cluster that RAY_ADDRESS names, or else
starts one on this machine. The files are those that one `rekindle dataset` would write, and after a
failure the same command does only what is missing.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import ray

#: With more shards than workers, a worker that gets quick assets takes on more.
SHARDS_FOR_EACH_WORKER = 8


def render_shard(arguments: list[str], shard: str, folder: Path) -> tuple[int, str]:
    """Ray shows a task only its own GPU, so the command's default device is the right one."""
    command = [sys.executable, "-m", "rekindle", "dataset", *arguments, "--shard", shard]
    done = subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("list", type=Path)
    parser.add_argument("folder")
    parser.add_argument("options", nargs=argparse.REMAINDER)
    given = parser.parse_args()
    lines = given.list.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    count = sum(line.strip()[:1] not in ("", "#") for line in lines)
    arguments = ["--list", str(given.list), "-o", given.folder, *given.options]

    ray.init(include_dashboard=False)
    # A worker is a GPU with its share of the cores, which load and save. Without one, it is a core.
    gpus, cores = (int(ray.cluster_resources().get(kind, 0)) for kind in ("GPU", "CPU"))
    workers = gpus or cores
    task = ray.remote(num_gpus=min(gpus, 1), num_cpus=min(cores // workers, 8))(render_shard)
    shards = min(count, SHARDS_FOR_EACH_WORKER * workers)
    running = [task.remote(arguments, f"{i + 1}/{shards}", Path.cwd()) for i in range(shards)]
    worst = 0
    while running:
        finished, running = ray.wait(running)
        code, messages = ray.get(finished[0])
        print(messages, end="", file=sys.stderr)
        worst = max(worst, abs(code))
    return worst


if __name__ == "__main__":
    sys.exit(main())
