#!/usr/bin/env bash
# Builds WarpCV for each row of the table in docs/building.md, or for those named, and a user's
# project against it, which runs on the GPU or the emulator. Prints each library's size and build time.
set -euo pipefail
unset OpenCV_DIR
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

rows=(system symbolic conda-4.5.3 conda-5.0.0 cuda-4.14 cuda-4.10 cuda-5.1 sm_75 sm_87 sm_120)
[ $# -gt 0 ] || set -- "${rows[@]}"
for row in "$@"; do
    [[ " ${rows[*]} " == *" $row "* ]] || usage "[ROW...], of: ${rows[*]}"
done

# install_conda_opencv VERSION FOLDER
install_conda_opencv() {
    have micromamba || fail "fetching conda-forge's OpenCV needs micromamba"
    step "Fetching conda-forge's OpenCV $1"
    rm -rf "$2"
    quietly micromamba create --yes --prefix "$2" --channel conda-forge --override-channels \
        "libopencv=$1"
}

# build_symbolic_opencv FOLDER: builds an OpenCV without CUDA and links it as Ubuntu does, so that its
# calls to its own stubs cannot be redirected at load time. Its speed does not matter.
build_symbolic_opencv() {
    configure_opencv "$1" core,imgproc,imgcodecs -DWITH_{CUDA,JPEG,PNG}=OFF -DBUILD_opencv_ts=OFF \
        -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG \
        -DCMAKE_SHARED_LINKER_FLAGS=-Wl,-Bsymbolic-functions
    step "Building OpenCV (once; later runs reuse it)"
    quietly cmake --build "$1" -j "$JOBS"
}

use_cached_opencv() {
    ensure_build_tools
    ensure_cuda_toolkit
    ensure_cached_opencv core imgproc imgcodecs
    export OpenCV_DIR=$CACHED_OPENCV
}

check_row() {
    export WARPCV_BUILD_NAME=$PRESET-$1
    case $1 in
    symbolic)
        ensure_build_tools
        ensure_cuda_toolkit
        ensure_opencv_source
        ensure_npp
        export OpenCV_DIR=$CACHE/opencv-$OPENCV_VERSION-symbolic
        once "$OpenCV_DIR/stamps/built" build_symbolic_opencv "$OpenCV_DIR"
        ;;
    conda-*)
        local prefix=$CACHE/conda-opencv-${1#conda-}
        once "$CACHE/stamps/$1" install_conda_opencv "${1#conda-}" "$prefix"
        OpenCV_DIR=$(dirname "$prefix"/lib/cmake/opencv?/OpenCVConfig.cmake)
        # That OpenCV may need a later C++ library than the system's.
        export OpenCV_DIR LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
        ;;
    cuda-*)
        if [ "$1" = cuda-4.10 ]; then
            once "$CACHE/stamps/cuda-12.1" install_oldest_cuda "$CACHE/cuda-12.1"
            PATH=$CACHE/cuda-12.1/bin:$PATH
        fi
        # shellcheck source=scripts/setup/opencv.sh
        WARPCV_OPENCV_VERSION=${1#cuda-} . "$ROOT/scripts/setup/opencv.sh"
        use_cached_opencv
        ;;
    sm_*)
        # Only WarpCV's kernels are in question. They are compiled, and run on the emulator.
        export WARPCV_CUDA_ARCH=${1#sm_} CUDA_VISIBLE_DEVICES=-1
        ;;
    esac
    "$ROOT/scripts/check-package.sh" install
    [[ $1 == cuda-* || $1 == sm_* ]] || "$ROOT/scripts/test.sh" --system
}

for row in "$@"; do
    step "Checking $row"
    (check_row "$row")
done
