"""Threads, signals, terminals and worker processes."""

import contextlib
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import types
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest
import rekindle as rk
from scenery import AFAR, render, run_script, square_under_sky

#: Hours of work, so a test that does not stop it hangs.
ENDLESS: dict[str, Any] = {"size": (64, 64), "spp": 2**24}


class EnoughError(Exception):
    pass


def test_other_threads_run_during_a_render_but_may_not_edit() -> None:
    """With no `progress`, the render calls no Python, which would also let other threads run."""
    scene, renderer = square_under_sky(), rk.Renderer("cpu", threads=1)
    refused = []

    def meddle() -> None:
        with contextlib.suppress(rk.Error):
            while True:
                scene.set_sky(1)
        for step in (lambda: scene.set_sky(2), lambda: renderer.render(scene, AFAR)):
            with pytest.raises(rk.Error) as caught:
                step()
            refused.append(str(caught.value))
        assert render(scene, AFAR).image.max() < 1.5

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
        meddling = pool.submit(meddle)
        meddling.add_done_callback(lambda _: os.kill(os.getpid(), signal.SIGINT))
        renderer.render(scene, progress=False, **ENDLESS)
    signal.signal(signal.SIGINT, before)
    meddling.result()
    assert "being rendered" in refused[0] and "busy" in refused[1]
    scene.set_sky(2)
    assert renderer.render(scene, AFAR, spp=1).image[0, 0, 0] == 2


def test_threads_share_a_scene() -> None:
    scene = rk.load("cornell")
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda seed: render(scene, seed=seed), range(9)))
    for seed, result in enumerate(results):
        assert np.array_equal(result.image, render(scene, seed=seed).image)


def test_a_progress_function_may_stop_a_render() -> None:
    seen = []

    def watch(progress: rk.Progress) -> None:
        seen.append(progress)
        if len(seen) == 3:
            raise EnoughError

    with pytest.raises(EnoughError) as caught:
        render("cornell", progress=watch, **ENDLESS)
    assert len(seen) == 3 and seen[2].stage.startswith("CPU") and 0 < (seen[2].done or 0) < 1
    partial = vars(caught.value)["result"]
    samples = partial.report["runs"][0]["spp"]
    assert np.array_equal(partial.image, render("cornell", size=(64, 64), spp=samples).image)


def test_a_terminal_shows_progress_and_ctrl_c_saves_the_checkpoint() -> None:
    code = f"""
import signal, rekindle as rk
signal.signal(signal.SIGINT, signal.default_int_handler)
rk.render("cornell", device="cpu", checkpoint="a.ckpt", **{ENDLESS})
"""
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, "-c", code], stderr=theirs) as process:
        os.close(theirs)
        try:
            shown = b""
            while b"left" not in shown:
                shown += os.read(ours, 1000)
            process.send_signal(signal.SIGINT)
            assert process.wait(120) == -signal.SIGINT
        finally:
            process.kill()
            os.close(ours)
    assert shown.startswith(b"\rCPU (") and b"%" in shown
    resumed = render(
        "cornell", size=(64, 64), spp=None, time=0.01, checkpoint="a.ckpt", resume=True
    )
    assert resumed.report["runs"][0]["resumed_spp"] > 0


def test_a_notebook_shows_progress_and_a_pipe_does_not(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("rekindle._progress._Bar.DELAY", 0)
    render("cornell")
    assert capsys.readouterr() == ("", "")
    monkeypatch.setitem(sys.modules, "ipykernel", types.ModuleType("ipykernel"))
    render("cornell")
    shown = capsys.readouterr().out
    assert shown.startswith("\rCPU (") and shown.endswith(" \r") and "\x1b" not in shown
    render("cornell", progress=False)
    assert capsys.readouterr() == ("", "")


def test_python_exits_while_a_daemon_thread_renders() -> None:
    done = run_script(f"""
import threading, time, rekindle as rk

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)

scene = rk.load("cornell")
options = {ENDLESS | {"device": "cpu"}}
threading.Thread(target=rk.render, args=[scene], kwargs=options, daemon=True).start()
try:
    while True:
        scene.add_material(rk.Diffuse())
        time.sleep(0.01)
except rk.Error:
    rk.slow_exit = SlowExit()
""")
    assert (done.returncode, done.stderr) == (0, "")


def work(seed: int) -> np.ndarray:
    return render("cornell", seed=seed, threads=2).image


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_workers_render_after_their_parent_has(method: str) -> None:
    expected = [work(seed) for seed in range(3)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert np.array_equal(pool.map_async(work, range(3)).get(120), expected)
    assert np.array_equal(work(0), expected[0])


def test_forked_cuda_is_explained(monkeypatch: pytest.MonkeyPatch) -> None:
    """test_gpu.py does this with a real GPU and a real fork."""
    rk.release_memory()
    monkeypatch.setattr("rekindle._renderer.Cuda.started_by", os.getppid())
    with pytest.raises(rk.DeviceError, match=r"forked.*spawn"):
        render("cornell", device="auto")
    assert render("cornell", device="cpu").image.any()
