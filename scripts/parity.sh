#!/usr/bin/env bash
# Compares WarpCV's results with those of the real Pillow, torchvision, timm, Ultralytics, transformers,
# scikit-image and OpenCV, and runs a pretrained classifier and detector on both. On the GPU, or without
# one on the emulator. Downloads the models, and PyTorch unless PARITY_PYTHON names an interpreter that has the packages below.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

[ $# -eq 0 ] || usage ""
ensure_build_tools
ensure_test_libraries
ensure_opencv_source
bridge=warpcv_parity_bridge
if have_gpu; then
    configure_for_gpu dnn -DWARPCV_BUILD_TESTS=ON
else
    step "No NVIDIA GPU was found: the same kernels will run on the CPU emulator"
    configure_for_emulator dnn -DWARPCV_BUILD_TESTS=ON
    bridge+=_emulated
fi
build "$bridge"

if [ -z "${PARITY_PYTHON:-}" ]; then
    ensure_python_packages torchvision timm scikit-image transformers ultralytics \
        nanobind-backend==1.0.0 "opencv-python-headless==$OPENCV_VERSION"
fi
for script in preprocessing hessian classifier; do
    step "Running $script.py"
    "${PARITY_PYTHON:-$VENV/bin/python}" -B "$ROOT/tests/parity/$script.py" "$BUILD/bin/$bridge" \
        "$OPENCV_SOURCE/opencv/samples/data"
done

# The rest use the Python package.
ensure_python_headers
ensure_python_test_packages
use_system_opencv
configure_for_emulator "" -DWARPCV_BUILD_PYTHON=ON -DPython_EXECUTABLE="$VENV/bin/python"
build warpcv_python warpcv_emulated_shared
have_gpu || export LD_LIBRARY_PATH=$BUILD/emulated${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
for script in ultralytics_heads transformers_models; do
    step "Running $script.py"
    PYTHONPATH=$BUILD/python "${PARITY_PYTHON:-$VENV/bin/python}" -B "$ROOT/tests/parity/$script.py" \
        "$OPENCV_SOURCE/opencv/samples/data"
done
