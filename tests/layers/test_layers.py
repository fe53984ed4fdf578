"""What each module may include and do. docs/architecture.md has the same table."""

import re
import unittest
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

#: A module of the library may also use whatever these may use.
LIBRARY = {
    "core": [],
    "device": ["core"],
    "parallel": ["device"],
    "transport": ["core"],
    "film": ["parallel"],
    "scene": ["transport", "device"],
    "import": ["scene"],
    "schedule": ["transport", "film"],
    "replay": ["scene", "film"],
    "guide": ["schedule"],
    "options": ["schedule"],
    "render": ["options", "replay", "guide"],
    "output": ["render"],
    "plot": [],
    "report": ["output", "plot"],
    "dataset": ["import", "report"],
    "api": ["dataset"],
}
#: Beside the installed headers and their own. None of these leads to the renderer's insides.
FRONT_ENDS = {
    "flags": ["plot/escape.h", "plot/numbers.h", "core/stopwatch.h"],
    "cli": ["flags/"],
    "mpi": ["flags/", "cli/render_command.h", "cli/dataset_command.h"],
    "python": [],
    "viewer": ["flags/", "plot/", "core/stopwatch.h"],
}


def sources(folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".h", ".cpp", ".cu", ".cuh"):
            yield path.relative_to(ROOT), path.read_text()


def beneath(module: str) -> set[str]:
    return {module}.union(*map(beneath, LIBRARY[module]))


class Layers(unittest.TestCase):
    def check_includes(self, folder: Path, allowed: list[str]) -> None:
        for path, text in sources(folder):
            for header in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
                self.assertTrue(header.startswith(("rekindle/", *allowed)), f"{path}: {header}")

    def test_every_folder_is_listed(self) -> None:
        self.assertEqual({path.name for path in (ROOT / "src").iterdir()}, {*LIBRARY, *FRONT_ENDS})

    def test_installed_headers_stand_alone(self) -> None:
        self.check_includes(ROOT / "include", [])
        for path, text in sources(ROOT / "include"):
            self.assertNotRegex(text, r"#include <.*[./]", path)

    def test_modules_use_only_those_beneath_them(self) -> None:
        for module in LIBRARY:
            self.check_includes(ROOT / "src" / module, [name + "/" for name in beneath(module)])

    def test_front_ends_are_clients(self) -> None:
        for module, allowed in FRONT_ENDS.items():
            self.check_includes(ROOT / "src" / module, [module + "/", *allowed])

    def test_the_library_neither_prints_nor_exits_nor_names_a_flag(self) -> None:
        forbidden = (
            r"\b(stderr|stdout|std::cout|std::cerr|fmt::print|_?[eE]xit\(|signal\(|sigaction)"
            r"|/proc/self"
        )
        #: Checkpoints store the flags' names, and the report's style sheet has variables.
        spells_dashes = ("identity.cpp", "page_style.h")
        for module in LIBRARY:
            for path, text in sources(ROOT / "src" / module):
                code = re.sub(r"//.*", "", text).replace(".exit(", "").replace("t exit(", "")
                self.assertIsNone(re.search(forbidden, code), path)
                if path.name not in spells_dashes:
                    self.assertEqual(
                        re.findall(r'"[^"\n]*(?:--[a-z]{2}|-D )[^"\n]*"', code), [], path
                    )
