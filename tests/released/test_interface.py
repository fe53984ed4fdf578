"""Every flag and report key that has been released. More may be added, and none may go.

`RECORD=1 ./dev test -R Released.interface` adds the new ones to the list.
"""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from program import ProgramTest

PINS = Path(__file__).with_name("interface.json")
COMMANDS = ("render", "merge", "compare", "view", "info", "diff", "reductions")
CORNELL = "cornell --size 16x12 --spp 4 --device cpu --threads 1"
#: In this order, since some read what others wrote.
REPORTS = {
    "render": f"render {CORNELL} --scheduler fixed-k --checkpoint a.ckpt -o a.pfm",
    "views": f"render {CORNELL} --turntable 2 -o views",
    "merge": "merge a.ckpt",
    "compare": f"compare {CORNELL} --repeats 1 --albedo-scale 0.5 -o report",
    "diff": "diff a.pfm a.pfm",
    "reductions": "reductions --device cpu --threads 1 --max-size 1024",
    "info": "info",
    "info scene": "info cornell",
    "info checkpoint": "info a.ckpt",
}


def keys_of(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from keys_of(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys_of(inner, path + "[]")


class Interface(ProgramTest):
    def flags_of(self, command: str) -> set[str]:
        """A flag that takes a value ends in "="."""
        text = self.finish(self.start(f"{command} --help"))[0]
        lines = re.findall(r"^  (-[-\w,]+)( [^ ])?", text, re.MULTILINE)
        return {flag + "=" * bool(value) for flags, value in lines for flag in flags.split(",")}

    def test_nothing_has_gone(self) -> None:
        found = {f"flags of {command}": self.flags_of(command) for command in COMMANDS}
        for name, arguments in REPORTS.items():
            found[f"keys of {name}"] = set(keys_of(self.report(arguments)))
        pinned = json.loads(PINS.read_text())
        if os.environ.get("RECORD"):
            pinned = {name: sorted({*pinned.get(name, ()), *found[name]}) for name in found}
            PINS.write_text(json.dumps(pinned, indent=1) + "\n")
        self.assertEqual(found.keys(), pinned.keys())
        for name, released in pinned.items():
            with self.subTest(name):
                self.assertEqual(set(released) - found[name], set())
