"""The package on a GPU. This file needs no other, so it can be copied to such a machine.

python -m pytest -rs test_gpu.py
"""

import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import rekindle as rk

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
pytestmark = pytest.mark.skipif(rk.gpu_count() == 0, reason="there is no GPU")

EVERY_LAYER = "all,z,position,object,material"
LAYERS: dict[str, Any] = {"size": (67, 45), "spp": 8, "aov": EVERY_LAYER, "transparent": True}


def run_program(code: str, folder: Path) -> str:
    (folder / "program.py").write_text(code)
    done = subprocess.run(
        [sys.executable, "program.py"], cwd=folder, capture_output=True, text=True, timeout=200
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("scene", rk.bundled_scenes())
def test_the_gpu_gives_the_bytes_of_the_cpu_and_the_command(scene: str, tmp_path: Path) -> None:
    gpu, cpu = (rk.render(scene, device=device, **LAYERS) for device in ("auto", "cpu"))
    assert gpu.report["device"]["backend"] == "cuda"
    for layer in cpu:
        assert np.array_equal(gpu[layer], cpu[layer]), layer
    gpu.save(tmp_path / "python.exr")
    flags = [
        "--size=67x45",
        "--spp=8",
        f"--aov={EVERY_LAYER}",
        "--transparent",
        "-o",
        "command.exr",
    ]
    subprocess.run(
        [sys.executable, "-m", "rekindle", "render", scene, *flags], cwd=tmp_path, check=True
    )
    assert (tmp_path / "python.exr").read_bytes() == (tmp_path / "command.exr").read_bytes()


def test_edits_give_the_bytes_of_the_cpu() -> None:
    scene = rk.load("cornell")
    ball = scene.add_sphere((0, 1.4, 0), 0.3, rk.Pbr((0.9, 0.6, 0.2), metallic=1))
    for step in range(4):
        ball.transform = [(1, 0, 0, step / 8), (0, 1, 0, 0), (0, 0, 1, 0)]
        ball.material.roughness = 0.1 + step / 8
        gpu, cpu = (rk.render(scene, device=device, **LAYERS) for device in ("cuda", "cpu"))
        assert np.array_equal(gpu.image, cpu.image)
        assert np.array_equal(gpu["object"], cpu["object"]) and ball.id in gpu["object"]


def test_torch_shares_the_memory_which_outlives_the_result() -> None:
    torch = pytest.importorskip("torch")
    expected = rk.render("cornell", device="cpu", **LAYERS)
    result = rk.render("cornell", device="cuda", **LAYERS)
    tensors = {layer: torch.from_dlpack(result.on_device(layer)) for layer in result}
    assert torch.from_dlpack(result.on_device()).data_ptr() == tensors["colour"].data_ptr()
    assert tensors["object"].dtype == torch.uint32
    del result
    rk.release_memory()
    gc.collect()
    rk.render("cornell", device="cuda", seed=9, **LAYERS)
    for layer, tensor in tensors.items():
        assert tensor.is_cuda and np.array_equal(tensor.cpu().numpy(), expected[layer]), layer


def test_the_host_has_no_copy_until_it_asks() -> None:
    """A change that is made on the GPU shows in the first download."""
    torch = pytest.importorskip("torch")
    result = rk.render("cornell", device="cuda", size=(64, 64), spp=1)
    torch.from_dlpack(result.on_device()).fill_(7)
    torch.cuda.synchronize()
    assert (result.image == 7).all()


def test_jax_shares_the_memory() -> None:
    jax = pytest.importorskip("jax")
    result = rk.render("cornell", device="cuda", **LAYERS)
    for layer in result:
        array, again = (jax.numpy.from_dlpack(result.on_device(layer)) for _ in range(2))
        assert {device.platform for device in array.devices()} == {"gpu"}
        assert array.unsafe_buffer_pointer() == again.unsafe_buffer_pointer()
        assert np.array_equal(array, result[layer]), layer


def test_dropped_results_give_their_memory_back() -> None:
    torch = pytest.importorskip("torch")
    scene = rk.load("cornell")

    def free_after(renders: int) -> int:
        for _ in range(renders):
            result = rk.render(scene, device="cuda", size=(1024, 1024), spp=1)
            assert torch.from_dlpack(result.on_device()).sum() > 0
        return int(torch.cuda.mem_get_info()[0])

    assert free_after(3) - free_after(100) < 50 << 20  # they would hold 1,200 MiB


def test_results_are_read_and_dropped_while_other_threads_render() -> None:
    scene = rk.load("cornell")

    def render(seed: int, device: str = "cuda") -> rk.Result:
        return rk.render(scene, device=device, size=(48, 48), spp=4, seed=seed)

    with ThreadPoolExecutor(4) as pool:
        for seed, result in enumerate(pool.map(render, range(24))):
            assert np.array_equal(result.image, render(seed, "cpu").image)


def test_ctrl_c(tmp_path: Path) -> None:
    code = """
import os, signal, threading, rekindle as rk
signal.signal(signal.SIGINT, signal.default_int_handler)
scene = rk.load("cornell")
rk.render(scene, device="cuda", spp=1)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    rk.render(scene, device="cuda", spp=2**24)
except KeyboardInterrupt as stop:
    print(stop.result.report["runs"][0]["stopped_by"], stop.result.image.any())
"""
    assert run_program(code, tmp_path) == "interrupted True\n"


LOADER = """
import sys, numpy as np, torch, rekindle as rk

class Views(torch.utils.data.Dataset):
    def __init__(self, device):
        self.device = device
    def __len__(self):
        return 4
    def __getitem__(self, seed):
        return rk.render("cornell", size=(32, 32), spp=4, seed=seed, device=self.device).image

def load(device, method):
    loader = torch.utils.data.DataLoader(
        Views(device), num_workers=2, multiprocessing_context=method, timeout=120)
    return torch.cat(list(loader)).numpy()

def refusal(device):
    try:
        load(device, "fork")
    except rk.DeviceError as error:
        return "forked" in str(error) and "spawn" in str(error)

if __name__ == "__main__":
"""


def test_data_loaders_after_the_parent_has_rendered(tmp_path: Path) -> None:
    pytest.importorskip("torch")
    main = """
    expected = [Views("cuda")[seed] for seed in range(4)]
    print(np.array_equal(load("cuda", "spawn"), expected))
    print(np.array_equal(load("cpu", "fork"), expected))
    print(refusal("cuda"), refusal("auto"), np.array_equal(Views("cuda")[0], expected[0]))
"""
    assert run_program(LOADER + main, tmp_path).split() == ["True"] * 5


def test_a_fork_after_torch_has_used_cuda_is_explained(tmp_path: Path) -> None:
    pytest.importorskip("torch")
    main = """
    torch.ones(1, device="cuda")
    print(refusal("cuda"), refusal("auto"))
"""
    assert run_program(LOADER + main, tmp_path).split() == ["True"] * 2


def test_an_inherited_result_is_refused(tmp_path: Path) -> None:
    code = """
import os, rekindle as rk
result = rk.render("cornell", device="cuda", size=(8, 8), spp=1)
if os.fork() == 0:
    try:
        result.image
    except rk.DeviceError as error:
        print("spawn" in str(error))
else:
    print(os.wait()[1], result.image.any())
"""
    assert run_program(code, tmp_path).split() == ["True", "0", "True"]
