#!/usr/bin/env bash
# Builds the static OpenCV that goes inside the Python wheel, once, and prints its folder.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/build.sh"

prefix=$CACHE/opencv-$OPENCV_VERSION-private

build_private_opencv() {
    ensure_build_tools
    ensure_opencv_source
    configure_opencv "$prefix.build" core,imgproc,imgcodecs -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DOPENCV_CONFIG_INSTALL_PATH=cmake \
        -DOPENCV_LICENSES_INSTALL_PATH=licenses
    step "Building the wheel's own OpenCV (once; later runs reuse it)"
    cmake --build "$prefix.build" -j "$JOBS" --target install
    cp "$OPENCV_SOURCE/opencv/LICENSE" "$prefix/licenses/opencv-LICENSE"
    cp -rT "$OPENCV_SOURCE/opencv/3rdparty/dlpack/include" "$prefix/dlpack"
    rm -rf "$prefix.build"
}

once "$CACHE/stamps/opencv-$OPENCV_VERSION-private" build_private_opencv >&2
echo "$prefix"
