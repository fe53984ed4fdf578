"""The bytes of small renders, under every kernel variant and scheduler.

If a change is meant to give samples other values, raise `estimator_version`, and record the new
bytes with `RECORD=1 ./dev test -R Released.images`.
"""

import hashlib
import json
import os
import shlex
import zlib
from pathlib import Path

from program import ROOT, ProgramTest

PINS = Path(__file__).with_name("images.json")
SMALL = "--size 24x16 --spp 6 --threads 1"
SCENES = {
    **{name: name for name in ("cornell", "furnace", "meeting-room", "showcase")},
    **{file.stem: shlex.quote(str(file)) for file in sorted(ROOT.glob("tests/scenes/*.xml"))},
    "obj": shlex.quote(str(ROOT / "tests/scenes/parts/gem.obj")),
    "ply": shlex.quote(str(ROOT / "tests/scenes/parts/painted.ply")),
}
#: Diffuse triangles, textures and gloss, layers, instances, and the principled material.
ONE_OF_EACH_VARIANT = ("cornell", "plastics", "meeting-room", "layers", "instances", "principled")
OTHER_SCHEDULERS = ("wait-all", "compact", "regen", "megakernel")
SKY = shlex.quote(str(ROOT / "tests/scenes/parts/sky.exr"))
OPTIONS = {
    "guided": "cornell --guide on --spp 20",
    "guided layers": f"{SCENES['layers']} --guide on",
    "fixed-k": "cornell --scheduler fixed-k",
    "sampling": "cornell --sampler independent --filter tent --seed 7 --clamp 2 --crop 3,2,9,7",
    "depths": "cornell --max-depth 4 --roulette-depth off --albedo-scale 1.25",
    "lens": "cornell --look-at 0.1,1,3,0,1,0 --fov 50 --aperture 0.05 --focus 3",
    "adaptive": "cornell --adaptive --spp 48",
    "part": "cornell --part 2/3",
    "defined": "furnace -D albedo=0.3",
    "sky": f"{SCENES['obj']} --env {SKY} --transparent --aov all",
    "finished": f"{SCENES['dielectrics']} --denoiser stencil --tonemap filmic --exposure auto",
    "layers-of-image": f"{SCENES['layers']} --aov all --tonemap equalize",
}


class Images(ProgramTest):
    def digest(self, arguments: str, device: str) -> dict[str, str]:
        """PNG files stand for their pixels, whatever version of zlib packed them."""
        for file in self.files():
            file.unlink()
        self.succeed(f"render {SMALL} {arguments} --device {device} --checkpoint c -o i.pfm i.png")
        facts = self.report("info c")["checkpoint"]
        digests = {"identity": facts["hash"], "estimators": str(facts["estimators"])}
        for suffix in (".pfm", ".png"):
            files = sorted(self.folder.glob("*" + suffix))
            content = b"".join(png_rows(file.read_bytes()) for file in files)
            digests[suffix] = hashlib.sha256(content).hexdigest()[:16]
        return digests

    def check(self, device: str) -> None:
        cases = {f"scene {name}": scene for name, scene in SCENES.items()} | OPTIONS
        found = {name: self.digest(arguments, device) for name, arguments in cases.items()}
        if os.environ.get("RECORD") and device == "cpu":
            PINS.write_text(json.dumps(found, indent=1) + "\n")
        pinned = json.loads(PINS.read_text())
        self.maxDiff = None
        self.assertEqual(found, pinned)
        for name in ONE_OF_EACH_VARIANT:
            for scheduler in OTHER_SCHEDULERS:
                with self.subTest(scene=name, scheduler=scheduler):
                    digests = self.digest(f"{SCENES[name]} --scheduler {scheduler}", device)
                    self.assertEqual(digests, pinned[f"scene {name}"])

    def test_on_the_cpu(self) -> None:
        self.check("cpu")

    def test_on_the_gpu(self) -> None:
        self.require_gpu()
        self.check("cuda")


def png_rows(file: bytes) -> bytes:
    """The filtered rows of a PNG file, or any other file as it is."""
    if not file.startswith(b"\x89PNG"):
        return file
    data, at = b"", 8
    while at < len(file):
        size = int.from_bytes(file[at : at + 4])
        if file[at + 4 : at + 8] == b"IDAT":
            data += file[at + 8 : at + 8 + size]
        at += size + 12
    return zlib.decompress(data)
