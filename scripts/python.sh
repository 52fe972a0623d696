#!/usr/bin/env bash
# Builds the Python package on the system's OpenCV, checks its types and stubs, and runs its tests and
# OpenCV's own Python tests of cv2.cuda: on the GPU if there is one, and otherwise on the emulator.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"
[ $# -eq 0 ] || usage ""

ensure_python_headers
ensure_python_test_packages
ensure_python_packages nanobind-backend==1.0.0 opencv-python-headless==4.14.0.94 mypy==1.18.2
ensure_opencv_source
use_system_opencv
configure_for_emulator "" -DWARPCV_BUILD_PYTHON=ON -DPython_EXECUTABLE="$VENV/bin/python"
build warpcv_python_stubs warpcv_python_contrib warpcv_emulated_shared
export PYTHONPATH=$BUILD/python PYTHONDONTWRITEBYTECODE=1
cd "$ROOT"

step "Checking the types and the stubs"
MYPYPATH=$BUILD/python "$VENV/bin/mypy" --package warpcv
"$VENV/bin/mypy" tests/python/typed_program.py tests/package/*.py samples/*.py perf/python

if ! have_gpu; then
    step "No NVIDIA GPU was found: the tests will run on the CPU emulator"
    export LD_LIBRARY_PATH=$BUILD/emulated${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} WARPCV_EMULATED=1
fi
step "Testing the package"
WARPCV_OPENCV_SOURCE=$OPENCV_SOURCE "$VENV/bin/python" -m pytest -p no:cacheprovider -rs tests/python
