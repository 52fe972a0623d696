#!/usr/bin/env bash
# Builds OpenCV's own CUDA accuracy tests, unedited, against WarpCV::dropin and runs them: on the
# GPU, or without one on the emulator.
set -euo pipefail
unset OpenCV_DIR
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

[ $# -eq 0 ] || usage ""
programs=(conformance_{warping,imgproc,arithm,filters})
# These compare with stored answers, which OpenCV's source does not hold. See tests/stock instead.
left_out='*/MeanShift*'
if ! have_gpu; then
    step "No NVIDIA GPU was found: the same kernels will run on the CPU emulator"
    programs=("${programs[@]/%/_emulated}")
    # These test OpenCV's core, whose own kernels cannot be emulated.
    left_out+=':CUDA/GpuMat*:CUDA_Stream/*:CUDA_Event/*'
fi

configure_with_test_framework ""
build conformance_pictures "${programs[@]}"

step "Running OpenCV's tests"
"$BUILD/bin/conformance_pictures" "$OPENCV_SOURCE/opencv/samples/data" "$BUILD/conformance-data"
python3 "$ROOT/tests/conformance/tally.py" --leave-out "$left_out" "$BUILD/conformance-data" \
    "${programs[@]/#/$BUILD/bin/}"
