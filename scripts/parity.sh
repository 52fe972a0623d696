#!/usr/bin/env bash
# Compares WarpCV's results with those of the real Pillow, torchvision, timm, scikit-image and OpenCV,
# and runs a pretrained classifier on both. On the GPU, or without one on the emulator. Downloads
# PyTorch and the model, unless PARITY_PYTHON names an interpreter that has the packages below.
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
    ensure_python_packages torchvision timm scikit-image "opencv-python-headless==$OPENCV_VERSION"
fi
for script in preprocessing hessian classifier; do
    step "Running $script.py"
    "${PARITY_PYTHON:-$VENV/bin/python}" -B "$ROOT/tests/parity/$script.py" "$BUILD/bin/$bridge" \
        "$OPENCV_SOURCE/opencv/samples/data"
done
