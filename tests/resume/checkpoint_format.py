"""A second reader of checkpoints, which follows the table in docs/checkpoints.md."""

import io
import struct
import zlib


def resealed(data: bytes) -> bytes:
    """With the checksum of its other bytes."""
    return data[:-8] + struct.pack("<Q", zlib.crc32(data[:-8]))


def unpack(data: bytes, count: int) -> list[int]:
    stream = io.BytesIO(data)
    values: list[int] = []
    while first := stream.read(1):
        width = first[0]
        mask = int.from_bytes(stream.read(8), "little") if width else 0
        values += [
            int.from_bytes(stream.read(width * (mask >> i & 1)), "little") for i in range(64)
        ]
    return values[:count]


class Checkpoint:
    def __init__(self, data: bytes) -> None:
        assert data[:24] == b"REKINDLE" + struct.pack("<QQ", 1, len(data))
        assert data == resealed(data)
        stream = io.BytesIO(data[24:-8])

        def number() -> int:
            return int.from_bytes(stream.read(8), "little")

        def text() -> bytes:
            return stream.read(number())

        self.estimators = [number() for _ in range(number())]
        self.scene, self.seed = text(), number()
        self.identity = {text(): text() for _ in range(number())}
        self.shares = [(number(), number(), number()) for _ in range(number())]
        self.samples = sum(samples for _, _, samples in self.shares)
        self.goal_spp, self.goal_noise, self.noise = struct.unpack("<Qdd", stream.read(24))
        self.width, self.height, self.rejected, self.weighed_at = (number() for _ in range(4))
        tiles = -(-self.width // 8) * -(-self.height // 8)
        self.weights, self.tile_samples = unpack(text(), tiles), unpack(text(), tiles)
        self.planes = [unpack(text(), 3 * self.width * self.height) for _ in range(8)]
        self.coverage = unpack(text(), self.width * self.height)
        assert not stream.read()

    def mean(self, x: int, y: int, channel: int) -> float:
        place = 3 * (y * self.width + x) + channel
        total = sum(plane[place] << 32 * (i % 4) for i, plane in enumerate(self.planes))
        return total / 2**64 / self.tile_samples[y // 8 * -(-self.width // 8) + x // 8]
