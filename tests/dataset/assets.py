"""Small assets, and readers for what a data set holds."""

import json
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from program import ProgramTest

SMALL = "--size 12x10 --spp 2 --cameras 3 --device cpu --threads 2"
CORNERS = [(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)]
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
COLOURS = "newmtl red\nKd 0.8 0.1 0.1\nnewmtl blue\nKd 0.1 0.1 0.8\n"

Point = tuple[float, float, float]
#: A red slab with a blue block on one end, far from the origin. Its box is 8 by 6 by 4.
STEP: dict[str, tuple[Point, Point]] = {
    "red": ((100, 0, 0), (108, 2, 4)),
    "blue": ((100, 2, 0), (103, 6, 3)),
}


def boxes_obj(boxes: dict[str, tuple[Point, Point]]) -> str:
    lines = ["mtllib colours.mtl"]
    for name, ends in boxes.items():
        lines += [f"v {ends[x][0]} {ends[y][1]} {ends[z][2]}" for x, y, z in CORNERS]
        lines += [f"usemtl {name}"]
        lines += ["f " + " ".join(str(corner - 8) for corner in face) for face in FACES]
    return "\n".join(lines) + "\n"


@dataclass
class Png:
    width: int
    height: int
    bits: int
    channels: int
    values: list[int]

    def at(self, x: int, y: int, channel: int = 0) -> int:
        return self.values[(y * self.width + x) * self.channels + channel]


def read_png(path: Path) -> Png:
    """Checks each chunk's sum. It knows the one filter that Rekindle uses."""
    data, offset, chunks = path.read_bytes(), 8, dict[bytes, bytes]()
    while offset < len(data):
        end = offset + 8 + int.from_bytes(data[offset : offset + 4])
        kind = data[offset + 4 : offset + 8]
        assert zlib.crc32(data[offset + 4 : end]) == int.from_bytes(data[end : end + 4])
        chunks[kind] = chunks.get(kind, b"") + data[offset + 8 : end]
        offset = end + 4
    width, height, bits, colour = struct.unpack(">IIBB", chunks[b"IHDR"][:10])
    channels = {0: 1, 2: 3, 6: 4}[colour]
    step = channels * bits // 8
    stride = width * step
    rows, above, plain = zlib.decompress(chunks[b"IDAT"]), bytearray(stride), bytearray()
    for start in range(0, len(rows), stride + 1):
        assert rows[start] == 3
        row = bytearray(rows[start + 1 : start + 1 + stride])
        for i in range(stride):
            row[i] = (row[i] + ((row[i - step] if i >= step else 0) + above[i]) // 2) % 256
        plain += row
        above = row
    values = struct.unpack(f">{width * height * channels}{'H' if bits == 16 else 'B'}", plain)
    return Png(width, height, bits, channels, list(values))


class DatasetTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("colours.mtl", COLOURS)
        self.write("step.obj", boxes_obj(STEP))

    def towers(self, count: int) -> list[str]:
        names = [f"tower{i}.obj" for i in range(count)]
        for i, name in enumerate(names):
            self.write(name, boxes_obj({"red": ((0, 0, 0), (2, 1 + i, 3))}))
        return names

    def json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def tree(self, name: str, indexes: bool = True) -> dict[str, bytes | None]:
        """Every file and folder, hidden ones too."""
        root = self.folder / name
        return {
            str(path.relative_to(root)): path.read_bytes() if path.is_file() else None
            for path in root.rglob("*")
            if indexes or not path.match("index*.jsonl")
        }

    def index(self, name: str) -> list[dict[str, str]]:
        files = (self.folder / name).glob("index*.jsonl")
        lines = [json.loads(line) for file in files for line in file.read_text().splitlines()]
        return sorted(lines, key=lambda line: line["folder"])

    def counts(self, arguments: str, launcher: str = "") -> Any:
        return self.report(arguments, launcher)["dataset"]
