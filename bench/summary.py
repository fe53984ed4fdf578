"""The summary and the Markdown tables, both computed from the rows of the results."""

import statistics
from collections.abc import Callable
from contextlib import suppress
from typing import Any

Row = dict[str, Any]
Figure = Callable[[Row], Any]


def at(path: str, unit: float | None = None) -> Figure:
    """The value under a path of keys such as "rekindle.long.spp", in the unit if there is one."""

    def figure(row: Row) -> Any:
        value: Any = row
        for key in path.split("."):
            value = value[key]
        return value if unit is None else value / unit

    return figure


def rate(path: str) -> Figure:
    return at(f"{path}.paths_per_second", 1e6)


def over(numerator: Figure, denominator: Figure) -> Figure:
    return lambda row: numerator(row) / denominator(row)


MITSUBA_TIME = at("mitsuba.to_error.seconds", 1e-3)
REKINDLE_TIME = at("rekindle.to_error.seconds", 1e-3)

# Each ratio's section of the results, and its value in one scene's row there.
RATIOS: dict[str, tuple[str, Figure]] = {
    "regen_vs_fixed_k": ("schedulers", over(rate("default"), rate("fixed-k"))),
    "paths_per_second_vs_mitsuba": ("gpu", over(rate("rekindle.long"), rate("mitsuba.fastest"))),
    "time_to_error_vs_mitsuba": ("gpu", over(MITSUBA_TIME, REKINDLE_TIME)),
    "cpu_vs_mitsuba_scalar": ("cpu", over(rate("rekindle"), rate("scalar_rgb"))),
    "cpu_vs_mitsuba_llvm": ("cpu", over(rate("rekindle"), rate("llvm_ad_rgb"))),
    "wavefront_regen_vs_fixed_k": ("schedulers", over(rate("regen"), rate("fixed-k"))),
    "persistent_vs_megakernel": ("schedulers", over(rate("persistent"), rate("megakernel"))),
}


def ratio(name: str) -> Figure:
    return RATIOS[name][1]


TABLES: dict[tuple[str, str], dict[str, Figure]] = {
    ("gpu", "Million paths per second"): {
        "Rekindle": rate("rekindle.long"),
        "Mitsuba": rate("mitsuba.fastest"),
        "its sampler": at("mitsuba.fastest.sampler"),
        "its samples a launch": at("mitsuba.fastest.spp"),
        "ratio": ratio("paths_per_second_vs_mitsuba"),
    },
    ("gpu", "Time to error"): {
        "error": at("target_error"),
        "Rekindle, samples": at("rekindle.to_error.spp"),
        "bracketed": at("rekindle.to_error.bracketed"),
        "Rekindle, ms": REKINDLE_TIME,
        "Mitsuba, samples": at("mitsuba.to_error.spp"),
        "Mitsuba, ms": MITSUBA_TIME,
        "its sampler": at("mitsuba.to_error.sampler"),
        "ratio": ratio("time_to_error_vs_mitsuba"),
    },
    ("gpu", "Seconds to the first image"): {
        "Rekindle": at("rekindle.first_image_seconds"),
        "Mitsuba, kernels cached": at("mitsuba.first_image_seconds"),
    },
    ("startup", "Start-up, in seconds"): {
        "Rekindle": at("rekindle_seconds"),
        "Mitsuba, compiling": at("mitsuba_cold_seconds"),
    },
    ("schedulers", "Schedulers, in million paths per second"): {
        **{f"`{name}`": rate(name) for name in ("fixed-k", "regen", "megakernel", "persistent")},
        "K": at("fixed-k.fixed_k"),
        "best pool": at("fixed-k.pool"),
        "default / `fixed-k`": ratio("regen_vs_fixed_k"),
        "`regen` / `fixed-k`": ratio("wavefront_regen_vs_fixed_k"),
        "`persistent` / `megakernel`": ratio("persistent_vs_megakernel"),
    },
    ("cpu", "CPU, in million paths per second"): {
        "Rekindle": rate("rekindle"),
        "`scalar_rgb`": rate("scalar_rgb"),
        "`llvm_ad_rgb`": rate("llvm_ad_rgb"),
        "over scalar": ratio("cpu_vs_mitsuba_scalar"),
        "over LLVM": ratio("cpu_vs_mitsuba_llvm"),
    },
}


def value_in(row: Row, figure: Figure) -> Any:
    with suppress(KeyError):
        return figure(row)
    return None


def summarize(rows: Row) -> Row:
    """Geometric means. One is null unless every scene has it: a failure must not raise a mean."""
    summary: Row = {}
    for name, (section, figure) in RATIOS.items():
        values = [value_in(row, figure) for row in rows.get(section, {}).values()]
        summary[name] = statistics.geometric_mean(values) if values and all(values) else None
    rays = at("schedulers.conference.default.rays_per_second", 1e9)
    return summary | {"conference_grays_per_second": value_in(rows, rays)}


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
    text = "not measured" if value is None else " ".join(str(value).split())
    return "".join(f"\\{letter}" if letter in "\\|*<[`" else letter for letter in text)


def table(title: str, header: list[str], lines: list[list[Any]]) -> str:
    cells = [header, ["---"] * len(header), *([cell(value) for value in line] for line in lines)]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in cells)


def failures(row: Row, where: str = "") -> list[list[Any]]:
    found = [[f"{where}{what}", reason] for what, reason in row.get("failures", {}).items()]
    for key, value in row.items():
        if isinstance(value, dict):
            found += failures(value, f"{where}{key}, ")
    return found


def markdown(results: Row) -> str:
    rows = results["rows"]
    machine = results["hardware"] | results["versions"]
    tables = [
        table("Machine", ["part", "value"], [list(item) for item in machine.items()]),
        table("Summary", ["figure", "value"], [list(item) for item in summarize(rows).items()]),
    ]
    for (section, title), columns in TABLES.items():
        lines = [
            [name, *(value_in(row, figure) for figure in columns.values())]
            for name, row in rows.get(section, {}).items()
        ]
        if lines:
            tables.append(table(title, ["scene", *columns], lines))
    if failed := failures(rows):
        tables.append(table("Failures", ["measurement", "reason"], failed))
    return "\n".join(tables)
