#!/usr/bin/env bash
# Builds WarpCV for each row of the table in docs/building.md, or for those named, and a user's
# project against it, which runs if there is a GPU. Prints each library's size and build time.
set -euo pipefail
unset OpenCV_DIR WARPCV_PRESET
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

rows=(default opencv-4.10 opencv-5 without-cuda sm_75 sm_87 sm_120)
[ $# -gt 0 ] || set -- "${rows[@]}"
for row in "$@"; do
    [[ " ${rows[*]} " == *" $row "* ]] || usage "[ROW...], of: ${rows[*]}"
done

debians_opencv() { dpkg -L libopencv-dev 2>/dev/null | sed -n 's|/OpenCVConfig.cmake$||p'; }

check_row() {
    export WARPCV_BUILD_NAME=versions/$1
    case $1 in
    opencv-4.10)
        once "$CACHE/stamps/cuda-12.1" install_oldest_cuda "$CACHE/cuda-12.1"
        export WARPCV_OPENCV_VERSION=4.10 PATH=$CACHE/cuda-12.1/bin:$PATH
        ;;
    opencv-5) export WARPCV_OPENCV_VERSION=5.1 ;;
    without-cuda)
        if ! have apt-get; then
            step "Skipped: Debian's OpenCV needs apt-get"
            return
        fi
        [ -n "$(debians_opencv)" ] || install_system_packages libopencv-dev ""
        OpenCV_DIR=$(debians_opencv)
        export OpenCV_DIR
        ;;
    sm_*)
        # Only WarpCV's kernels are in question, so the usual OpenCV will do. Nothing is run.
        ensure_build_tools
        ensure_cuda_toolkit
        ensure_cached_opencv core imgproc imgcodecs
        export OpenCV_DIR=$CACHED_OPENCV WARPCV_CUDA_ARCH=${1#sm_} CUDA_VISIBLE_DEVICES=-1
        ;;
    esac
    "$ROOT/scripts/check-package.sh" install
}

for row in "$@"; do
    step "Checking $row"
    (check_row "$row")
done
