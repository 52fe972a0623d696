"""Whole programs, each in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import cv2
import pytest
from binding import IS_EMULATED, needs_own_classes

pytestmark = needs_own_classes

SCRIPT = """
import sys
import numpy as np
from cv2.cuda import resize
import cv2

image = cv2.cuda_GpuMat(np.full((4, 6), 9, np.uint8))
try:
    resize(image, (0, 0))
except cv2.error as error:
    print(error.code, end=" ")
print(__name__, sys.argv[1:], resize(image, (3, 1)).download().tolist())
"""


def python(*arguments, cwd=None, **variables):
    command = [sys.executable, *map(str, arguments)]
    environment = {**os.environ, **variables}
    return subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=600, check=False
    )


def test_an_unedited_script_runs(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    for target in (["script.py"], ["-m", "script"]):
        result = python("-m", "warpcv", *target, "-h", "2", cwd=tmp_path)
        assert re.fullmatch(r"-\d+ __main__ \['-h', '2'\] \[\[9, 9, 9\]\]\n", result.stdout), result
    assert "no file" in python("-m", "warpcv", "missing.py", cwd=tmp_path).stderr


SPAWNING_SCRIPT = """
import multiprocessing
import cv2
from cv2.cuda import resize

def resized(size):
    return resize(cv2.cuda_GpuMat(4, 6, cv2.CV_8U), size).size()

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply(resized, [(3, 2)]))
        try:
            pool.apply(resized, [(0, 0)])
        except cv2.error as error:
            print(error.func)
"""


def test_spawned_processes_have_warpcv_and_send_back_its_errors(tmp_path):
    (tmp_path / "script.py").write_text(SPAWNING_SCRIPT)
    result = python("-m", "warpcv", tmp_path / "script.py")
    assert result.stdout == "(3, 2)\nwarpcv::resize\n", result


@pytest.mark.parametrize("imports", ["warpcv", "cv2, warpcv", "warpcv, cv2"])
def test_cv2_is_optional_and_is_left_alone(imports):
    program = f"""
import sys, numpy, {imports}
assert warpcv.flip(numpy.eye(2), 0).tolist() == [[0, 1], [1, 0]]
assert warpcv.GpuMat(1, 1, warpcv.CV_32FC2).download().shape == (1, 1, 2)
if {"cv2" in imports}:
    assert not hasattr(cv2.cuda, "flip") and cv2.flip(numpy.eye(2), 0)[0, 1] == 1
else:
    assert "cv2" not in sys.modules
"""
    result = python("-c", program)
    assert (result.returncode, result.stderr) == (0, "")


DAEMON_SCRIPT = """
import threading, numpy, warpcv
image, started = warpcv.GpuMat(numpy.ones((40, 60), numpy.uint8)), threading.Event()

def frames():
    while True:
        warpcv.bitwise_not(warpcv.add(image, image)).download()
        started.set()

threading.Thread(target=frames, daemon=True).start()
started.wait()
"""


def test_a_program_may_end_while_a_daemon_thread_makes_calls():
    for _ in range(3):
        result = python("-c", DAEMON_SCRIPT)
        assert (result.returncode, result.stderr) == (0, "")


def test_without_a_gpu_a_call_says_so():
    real_library = {"LD_LIBRARY_PATH": ""} if IS_EMULATED else {}
    program = Path(__file__).parents[1] / "package" / "wheel_call.py"
    result = python(program, CUDA_VISIBLE_DEVICES="", **real_library)
    assert result.returncode == 0 and "there is no GPU" in result.stdout, result


@pytest.mark.parametrize(
    ("module", "count"),
    [("core", 9), ("cudaarithm", 5), ("cudafilters", 2), ("cudaimgproc", 3), ("cudawarping", 2)],
)
def test_opencvs_own_tests_unedited(module, count):
    if "WARPCV_OPENCV_SOURCE" not in os.environ:
        pytest.skip("WARPCV_OPENCV_SOURCE does not name OpenCV's source")
    source = Path(os.environ["WARPCV_OPENCV_SOURCE"])
    framework = source / "opencv/modules/python/test"
    tests = source / f"opencv_contrib/modules/{module}/misc/python/test/test_{module}.py"
    path = os.pathsep.join([str(framework), os.environ.get("PYTHONPATH", "")])
    script = framework / "test_cuda.py" if module == "core" else tests
    report = python("-m", "warpcv", script, PYTHONPATH=path).stderr
    assert f"Ran {count} tests" in report
    if module == "cudaimgproc":
        # One test gives histEven three channels, of which cv::cuda counts a third, and gives
        # histRange levels in no order. WarpCV refuses both.
        assert report.endswith("FAILED (errors=1)\n"), report
        assert re.search(r"ERROR: test_cudaimgproc .*CV_8UC3.*warpcv::histEven", report, re.S)
    elif module == "cudaarithm" and not cv2.__version__.startswith("4."):
        # OpenCV 5's own inRange, on the CPU, refuses the bounds that OpenCV 4's test gives it.
        assert report.endswith("FAILED (errors=1)\n"), report
        assert re.search(r"ERROR: test_inrange .*core/src/arithm\.cpp", report, re.S)
    else:
        assert report.endswith("\nOK\n"), report
