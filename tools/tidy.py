"""Runs clang-tidy: `tidy.py BUILD [FILE...]`, on those files or else on all that the build has.

Most of its time goes to the headers, so a full run takes each module as one unit, as the build
does. The files are pasted together, not included, since some checks look only at the main file.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GCC_ONLY = ("--param=", "-fno-tree-")


@dataclass
class Unit:
    sources: list[Path]
    flags: list[str]
    folder: Path


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        if file.suffix == ".cu":
            continue
        sources = [file]
        if file.parent.name == "Unity":
            sources = [Path(name) for name in re.findall(r'#include "(.*)"', file.read_text())]
        words = shlex.split(entry["command"])
        flags = [word for word in words[1 : words.index("-o")] if not word.startswith(GCC_ONLY)]
        units.append(Unit(sources, flags, Path(entry["directory"])))
    return units


def paste(sources: list[Path], into: Path) -> list[str]:
    """Returns the file and the line that each of its lines came from."""
    lines, places = [], []
    earlier: set[str] = set()
    for source in sources:
        own = source.read_text().split("\n")
        for number, line in enumerate(own, 1):
            repeated = line.startswith("#include") and line in earlier
            lines.append(line + "  // NOLINT(readability-duplicate-include)" * repeated)
            places.append(f"{source}:{number}")
        earlier.update(own)
    into.parent.mkdir(exist_ok=True)
    into.write_text("\n".join(lines))
    return places


def check(unit: Unit) -> bool:
    file, places = unit.sources[0], []
    if len(unit.sources) > 1:
        file = unit.folder / "tidy" / ("-".join(file.parent.relative_to(ROOT).parts) + ".cpp")
        places = paste(unit.sources, file)
    command = ["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(file), "--"]
    done = subprocess.run(
        [*command, "-x", "c++", *unit.flags], cwd=unit.folder, capture_output=True, text=True
    )
    text = done.stdout + done.stderr * (done.returncode != 0)
    if places:
        text = re.sub(re.escape(f"{file}:") + r"(\d+)", lambda m: places[int(m[1]) - 1], text)
    print(text, end="", flush=True)
    return done.returncode == 0


def unit_for(file: Path, units: list[Unit]) -> Unit:
    """The file alone, with the flags of the nearest source that the build has."""

    def nearness(unit: Unit) -> int:
        return max(len(os.path.commonpath([file, source])) for source in unit.sources)

    nearest = max(units, key=nearness)
    header = ["-Wno-pragma-once-outside-header", "-Wno-unused-const-variable"]
    return Unit([file], nearest.flags + header * (file.suffix == ".h"), nearest.folder)


def main(build: Path, files: list[Path]) -> int:
    units = read_units(build)
    built = {source for unit in units for source in unit.sources}
    for file in files or [*ROOT.glob("src/**/*.cpp"), *ROOT.glob("tests/**/*.cpp")]:
        if file.suffix == ".cpp" and file not in built:
            print(f"dev: clang-tidy skips {file}, which this build lacks", file=sys.stderr)
    if files:
        units = [unit_for(file, units) for file in files if file.suffix == ".h" or file in built]
    units.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(check, units))) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
