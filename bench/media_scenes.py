"""Three scenes of media that both Rekindle and Mitsuba read, made from the bundled ones."""

import gzip
import struct
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
from agreement import ROOT

NAMES = ("fog", "smoke", "cloud")
SMOKE_VOXELS = 96

FOG = """
<medium type="homogeneous" id="fog">
    <float name="sigma_t" value="0.5"/>
    <float name="albedo" value="0.9"/>
    <phase type="hg"><float name="g" value="0.3"/></phase>
</medium>"""
FOG_BOUNDARY = """
<shape type="rectangle">
    <transform name="to_world"><translate y="1" z="1"/></transform>
    <bsdf type="null"/>
    <ref id="fog" name="interior"/>
</shape>"""
SMOKE = """
<shape type="cube">
    <transform name="to_world"><scale value="0.7"/><translate y="0.71"/></transform>
    <bsdf type="null"/>
    <medium type="heterogeneous" name="interior">
        <volume type="gridvolume" name="sigma_t">
            <string name="filename" value="smoke.vol"/>
            <transform name="to_world">
                <scale value="1.4"/><translate x="-0.7" y="0.01" z="-0.7"/>
            </transform>
        </volume>
        <float name="scale" value="30"/>
        <float name="albedo" value="0.7"/>
    </medium>
</shape>"""


def plume() -> bytes:
    """A .vol file of smoke that winds upwards, widening and thinning."""
    z, y, x = (np.indices((SMOKE_VOXELS,) * 3) + 0.5) / SMOKE_VOXELS
    random = np.random.default_rng(1)
    for waves in (5, 11, 23):  # each step folds the last one's eddies
        a, b, c = random.uniform(0, 2 * np.pi, 3)
        swirl = 0.5 * y / waves
        x = x + swirl * np.sin(waves * (y + z) + a)
        z = z + swirl * np.sin(waves * (y - x) + b)
        y = y + swirl * np.sin(waves * (x + z) + c)
    spread = np.hypot(x - 0.5, z - 0.5) / (0.06 + 0.25 * y**2)
    density = np.maximum(1 - spread**2, 0) * np.clip(1 - y, 0, 1)
    header = b"VOL\3" + struct.pack("<5i6f", 1, *density.shape, 1, 0, 0, 0, 1, 1, 1)
    return header + bytes(density.astype("<f4"))


def room_with(*parts: str, blocks: bool) -> str:
    room = ET.parse(ROOT / "scenes/cornell.xml").getroot()
    for block in [] if blocks else room.findall("shape[@type='cube']"):
        room.remove(block)
    room.extend(map(ET.fromstring, parts))
    return ET.tostring(room, encoding="unicode").replace('"path"', '"volpath"')


def write_scenes(folder: Path) -> list[Path]:
    (folder / "smoke.vol").write_bytes(plume())
    cloud = gzip.decompress((ROOT / "scenes/meshes/cloud.vol.gz").read_bytes())
    (folder / "cloud.vol").write_bytes(cloud)  # Mitsuba reads no gzip
    texts = {
        "fog": room_with(FOG, FOG_BOUNDARY, blocks=True),
        "smoke": room_with(SMOKE, blocks=False),
        "cloud": (ROOT / "scenes/cloud.xml")
        .read_text()
        .replace("meshes/cloud.vol.gz", "cloud.vol"),
    }
    for name, text in texts.items():
        (folder / f"{name}.xml").write_text(text)
    return [folder / f"{name}.xml" for name in NAMES]
