#!/usr/bin/env bash
# Builds OpenCV's own CUDA accuracy tests, unedited, against WarpCV::dropin and runs them: on the
# GPU, or without one on the emulator. With --system, they run on the system's OpenCV, and if that
# has no CUDA, on WarpCV's GpuMat, Stream, Event and BufferPool too.
set -euo pipefail
unset OpenCV_DIR
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

[ $# -eq 0 ] || [ "$*" = --system ] || usage "[--system]"
# The slowest come first.
programs=(conformance_{filters,warping,arithm,imgproc,features2d})
# These compare with stored answers, which OpenCV's source does not hold. See tests/stock instead.
left_out='*/MeanShift*:*/BroxOpticalFlow.Regression*'
left_out+=':*/StereoBM.*:*/StereoBeliefPropagation.*:*/StereoConstantSpaceBP.*:*StereoSGM.regression'
# WarpCV does not provide these classes.
left_out+=':*/NvidiaOpticalFlow*'
# cv::cuda gives the same masks, and fails these two as well. OpenCV's own build never runs them.
stock_fails='CUDA_BgSegm/MOG2.Update/4:CUDA_BgSegm/MOG2.Update/5'
if have_gpu; then
    programs+=(conformance_{optflow,stereo})
    # They read a video, for which the cached OpenCV has no decoder.
    [ $# -eq 0 ] || programs+=(conformance_bgsegm)
else
    step "No NVIDIA GPU was found: the same kernels will run on the CPU emulator"
    programs=("${programs[@]/%/_emulated}")
    step "The tests of cudaoptflow, cudastereo and cudabgsegm are skipped: they are too slow there"
fi

if [ $# -eq 0 ]; then
    configure_with_test_framework "features2d video optflow calib3d"
else
    # Their mask holds 1s, with which the CPU's ORB in older releases searches only its first level.
    left_out+=':*/ORB.Accuracy*'
    configure_system_with_test_framework
fi
build conformance_pictures "${programs[@]}"

step "Running OpenCV's tests"
"$BUILD/bin/conformance_pictures" "$OPENCV_SOURCE/opencv/samples/data" "$BUILD/conformance-data"
install -D "$OPENCV_SOURCE/opencv/samples/data/vtest.avi" "$BUILD/conformance-data/gpu/video/768x576.avi"
python3 "$ROOT/tests/conformance/tally.py" --leave-out "$left_out" --may-fail "$stock_fails" \
    --jobs "$JOBS" "$BUILD/conformance-data" "${programs[@]/#/$BUILD/bin/}"
