"""Times the way to a clean image: against Mitsuba, against Cycles, and against `--guide off`.

docs/performance.md gives the method. The results join those of the other benchmarks after every
row, and replace only the rows that were run, unless the machine or the settings differ. The exit
code is 1 if any measurement failed.
"""

import argparse
import json
import math
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cycles_target
import media_scenes
import mitsuba as mi
import mitsuba_target
from agreement import PUBLIC_SCENES, ROOT
from contest import Contest
from speed import describe_machine
from summary import Figure, at, failures, over, table, value_in
from workload import (
    Row,
    Setup,
    Workload,
    read_workload,
    recording_failure,
    scene_file,
    write_results,
)

#: What measures each row of a section.
Measures = dict[str, Callable[[Row], None]]

SECTIONS = ("mitsuba", "media", "guide", "others", "cycles")
#: Mitsuba takes far longer over media, so those scenes have this share of the pixels.
MEDIA_SHARE = 1 / 36
SKY = "envmaps/sunset.exr"
#: Scenes and sizes that the guide was not tuned on: a file, its share of the pixels, and its sky.
OTHERS = {
    "meeting-room": ("meeting-room", 1, None),
    "showcase": ("showcase", 1, None),
    "water box": ("cornellbox-mcguire/CornellBox-Water.obj", 1, None),
    "mirror box": ("cornellbox-mcguire/CornellBox-Mirror.obj", 1, None),
    "a model under a sky": ("assets/DamagedHelmet/DamagedHelmet.glb", 1, SKY),
    "cornell, 512 pixels square": ("cornell", 0.2845, None),
    "cornell, 256 pixels square": ("cornell", 0.0711, None),
}
RATIO = over(at("peer.seconds"), at("rekindle.seconds"))
RACE = {
    "error": at("peer.trimmed"),
    "its seconds": at("peer.seconds"),
    "our samples": at("rekindle.spp"),
    "our seconds": at("rekindle.seconds"),
    "ratio": RATIO,
    "its untrimmed error": at("peer.whole"),
    "ours": at("rekindle.whole"),
    "its mean over ours": at("peer.brightness"),
    "difference of blocks": at("peer.block_difference"),
}
GAINS = {
    "guided": lambda row: row["few"]["default"]["guide"] is not None,
    "few samples": at("few.trimmed"),
    "many samples": at("many.trimmed"),
    "many, untrimmed": at("many.whole"),
}
CHOICES = {"its sampler": at("peer.sampler"), "its roulette depth": at("peer.roulette_depth")}
TABLES: dict[str, dict[str, Figure]] = {
    "mitsuba": CHOICES | RACE,
    "media": {"its integrator": at("peer.integrator")} | CHOICES | RACE,
    "cycles": RACE,
    "guide": GAINS,
    "others": GAINS,
}


def untrimmed_ratio(row: Row) -> float:
    """At those two times, the ratio of 1 / (time * untrimmed error)."""
    return float(RATIO(row) * row["peer"]["whole"] / row["rekindle"]["whole"])


def summarize(sections: Row) -> Row:
    """A figure is null unless every scene has it."""

    def across(names: str, figure: Figure, combine: Callable[[list[float]], float]) -> float | None:
        rows = [
            row for name in names.split() for row in sections.get(name, {}).get("rows", {}).values()
        ]
        values = [value_in(row, figure) for row in rows]
        return combine(values) if values and all(values) else None

    mean = statistics.geometric_mean
    return {
        "time_to_error_box_1024": across("mitsuba", RATIO, mean),
        "time_to_error_box_1024_worst": across("mitsuba", RATIO, min),
        "time_to_error_box_1024_untrimmed": across("mitsuba", untrimmed_ratio, mean),
        "media_time_to_error_vs_mitsuba": across("media", RATIO, mean),
        "time_to_error_vs_cycles": across("cycles", RATIO, mean),
        "guide_gain": across("guide", at("many.trimmed"), mean),
        "guide_gain_untrimmed": across("guide", at("many.whole"), mean),
        "guide_gain_worst": across(
            "guide others", lambda row: min(row["few"]["trimmed"], row["many"]["trimmed"]), min
        ),
    }


def markdown(sections: Row) -> str:
    tables = [table("Summary", ["figure", "value"], [list(i) for i in summarize(sections).items()])]
    for name, section in sections.items():
        columns = TABLES[name]
        lines = [
            [scene, *(value_in(row, figure) for figure in columns.values())]
            for scene, row in section["rows"].items()
        ]
        tables.append(table(name, ["scene", *columns], lines))
    if failed := failures(sections):
        tables.append(table("Failures", ["measurement", "reason"], failed))
    return "\n".join(tables)


def race(contest: Contest, peer: Callable[[Row], None], row: Row) -> None:
    peer(row.setdefault("peer", {}))
    row["rekindle"] = contest.time_to(row["peer"]["trimmed"], contest.setup.spp // 4)


def gains(contest: Contest, row: Row) -> None:
    row["few"] = contest.gain(max(contest.setup.spp // 32, 1))
    row["many"] = contest.gain(contest.setup.spp // 4)


def other_contests(setup: Setup, pixels: int) -> dict[str, Contest]:
    folder = Path(os.environ["REKINDLE_SCENES"])
    setup = replace(setup, reference_spp=setup.reference_spp // 4)
    contests = {}
    for name, (file, share, sky) in OTHERS.items():
        side = round(math.sqrt(pixels * share))
        work = Workload(
            name, str(folder / file) if "/" in file else file, side, side, -1, None, "box"
        )
        contests[name] = Contest(setup, work, ("--env", str(folder / sky)) if sky else ())
    return contests


def contests_on(setup: Setup, files: Iterable[Path], pixels: int) -> dict[str, Contest]:
    works = [read_workload(file, pixels, None) for file in files]
    return {work.name: Contest(setup, replace(work, filter="box")) for work in works}


def against_mitsuba(contests: dict[str, Contest], walks: list[mitsuba_target.Walk]) -> Measures:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for contest in contests.values():
            for job in mitsuba_target.preparations(contest, walks):
                pool.submit(job)  # one that fails will fail again in its row
    return {
        name: partial(race, contest, partial(mitsuba_target.measure, contest, walks))
        for name, contest in contests.items()
    }


def plan(setup: Setup, options: argparse.Namespace) -> dict[str, Callable[[], Measures]]:
    """For each section, what prepares it."""
    contests = contests_on(setup, map(scene_file, options.scenes), options.pixels)
    media_pixels = round(options.pixels * MEDIA_SHARE)
    files = [file for file in media_scenes.write_scenes(setup.folder) if file.stem in options.media]
    media = contests_on(setup, files, media_pixels)
    return {
        "mitsuba": partial(against_mitsuba, contests, mitsuba_target.SURFACE_WALKS),
        "media": partial(against_mitsuba, media, mitsuba_target.MEDIA_WALKS),
        "cycles": lambda: {
            name: partial(
                race, contest, partial(cycles_target.measure, contest, options.bpy_python)
            )
            for name, contest in contests.items()
            if name in cycles_target.SCENES
        },
        "guide": lambda: {name: partial(gains, contest) for name, contest in contests.items()},
        "others": lambda: {
            name: partial(gains, contest)
            for name, contest in other_contests(setup, options.pixels).items()
        },
    }


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--scenes", nargs="+", default=PUBLIC_SCENES, help="XML files or names in $REKINDLE_SCENES")
    add("--media", nargs="+", choices=media_scenes.NAMES, default=media_scenes.NAMES, help="scenes")
    add("--only", nargs="+", choices=SECTIONS, default=SECTIONS, help="sections, in this order")
    add("--out", type=Path, default=ROOT / "bench/results.json", help="the results")
    add("--tables", action="store_true", help="print --out as Markdown, and measure nothing")
    add("--rekindle", default="rekindle", help="the program to time")
    add("--bpy-python", default=sys.executable, help="a Python that can import bpy")
    add("--device", choices=("cuda", "cpu"), default="cuda", help="cpu tries it without a GPU")
    add("--pixels", type=int, default=1280 * 720, help="in an image of the scene's aspect")
    add("--spp", type=int, choices=(64, 256, 1024), default=1024, help="the peers', for the target")
    add("--seeds", type=int, choices=range(2, 65), default=4, metavar="N", help="for each error")
    options = parser.parse_args()
    if not options.tables and "REKINDLE_SCENES" not in os.environ:
        parser.error("set REKINDLE_SCENES to the folder of the public scenes")
    return options


def main() -> int:
    options = parse_options()
    results = json.loads(options.out.read_text()) if options.out.exists() else {"summary": {}}
    sections = results.setdefault("clean_image", {})
    if options.tables:
        print(markdown(sections), end="")
        return 0
    mi.set_variant("scalar_rgb")  # to read images and XML
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        setup = Setup(
            rekindle=options.rekindle,
            device=options.device,
            threads=len(os.sched_getaffinity(0)),
            spp=options.spp,
            reference_spp=4 * options.spp,
            seeds=options.seeds,
            timeout=600,
            folder=Path(folder),
        )
        settings = {name: getattr(options, name) for name in ("device", "pixels", "spp", "seeds")}
        preparations = plan(setup, options)
        for section in dict.fromkeys(options.only):
            measures = preparations[section]()
            conditions = describe_machine(setup) | {"settings": settings}
            earlier = sections.get(section, {})
            alike = all(earlier.get(key) == conditions[key] for key in ("hardware", "settings"))
            rows: Row = (earlier["rows"] if alike else {}) | {name: {} for name in measures}
            sections[section] = conditions | {"rows": rows}
            for name, measure in measures.items():
                with recording_failure(rows[name], "row"):
                    measure(rows[name])
                results["summary"] |= summarize(sections)
                write_results(options.out, results)
                print(f"{time.perf_counter() - start:4.0f} s  {section}: {name}", flush=True)
    print(f"\n{markdown(sections)}", end="")
    return 1 if failures(sections) else 0


if __name__ == "__main__":
    sys.exit(main())
