# shellcheck shell=bash
# Configures WarpCV against the user's OpenCV (OpenCV_DIR), the system's or the cached one. Every
# command sources this file, which brings in the rest of the set-up.

for part in common tools cuda opencv; do
    # shellcheck source=/dev/null
    . "$(dirname "${BASH_SOURCE[0]}")/$part.sh"
done

PRESET=${WARPCV_PRESET:-release}

# configure FOLDER OPENCV_DIR CMAKE_OPTION...: sets BUILD.
configure() {
    BUILD=$ROOT/build/${WARPCV_BUILD_NAME:-$1}
    ensure_dlpack
    step "Configuring WarpCV in $BUILD"
    quietly cmake -S "$ROOT" -B "$BUILD" --preset "$PRESET" -DOpenCV_DIR="$2" \
        -DCMAKE_CUDA_ARCHITECTURES="$CUDA_ARCH" "${@:3}"
}

# use_system_opencv: unless the user has set OpenCV_DIR, sets it to the distribution's OpenCV.
use_system_opencv() {
    [ -z "${OpenCV_DIR:-}" ] || return 0
    [ -n "$(find_system_opencv)" ] || install_system_packages libopencv-dev opencv-devel
    OpenCV_DIR=$(find_system_opencv)
    OWN_BUILD_NAME=$PRESET-system
}

find_system_opencv() {
    local config
    for config in /usr/local/lib{,64,/*}/cmake/opencv?/OpenCVConfig.cmake \
        /usr/lib{,64,/*}/cmake/{opencv?,OpenCV}/OpenCVConfig.cmake; do
        if [ -e "$config" ]; then
            dirname "$config"
            return
        fi
    done
}

# configure_with_cached_opencv "MODULES" CMAKE_OPTION...
configure_with_cached_opencv() {
    local modules
    read -ra modules <<<"$1"
    ensure_cached_opencv core imgproc imgcodecs "${modules[@]}"
    configure "$PRESET" "$CACHED_OPENCV" "${@:2}"
}

# configure_for_gpu "OPENCV MODULES" CMAKE_OPTION...
configure_for_gpu() {
    ensure_build_tools
    ensure_cuda_toolkit
    if [ -z "${OpenCV_DIR:-}" ]; then
        configure_with_cached_opencv "$@"
    elif [ -e "$OpenCV_DIR/OpenCVConfig.cmake" ]; then
        configure "${OWN_BUILD_NAME:-$PRESET-own-opencv}" "$(cd "$OpenCV_DIR" && pwd)" \
            -DWARPCV_WITH_EMULATOR=OFF "${@:2}"
    else
        fail "OpenCV_DIR is '$OpenCV_DIR', which holds no OpenCVConfig.cmake"
    fi
}

# configure_for_emulator "OPENCV MODULES" CMAKE_OPTION...
configure_for_emulator() {
    ensure_build_tools
    ensure_cuda_toolkit
    if [ -n "${OpenCV_DIR:-}" ]; then
        configure_for_gpu "$@"
        if grep -q '^WARPCV_OPENCV_CAN_BE_EMULATED:.*=ON' "$BUILD/CMakeCache.txt"; then
            quietly cmake "$BUILD" -DWARPCV_WITH_EMULATOR=ON
            return
        fi
        step "Your OpenCV has the CUDA runtime built in, so the emulator uses a cached OpenCV"
    fi
    configure_with_cached_opencv "$1" "${@:2}" -DWARPCV_WITH_EMULATOR=ON
}

# configure_with_test_framework "OPENCV MODULES"
# Adds the programs on OpenCV's test framework, which only the cached OpenCV's build tree has.
configure_with_test_framework() {
    ensure_build_tools
    ensure_cuda_toolkit
    ensure_npp
    configure_with_cached_opencv "ts $1" -DWARPCV_WITH_EMULATOR=ON \
        -DWARPCV_OPENCV_SOURCE="$OPENCV_SOURCE" -DWARPCV_NPP_INCLUDE_DIR="$NPP_ROOT/include"
}

# The same for the system's OpenCV, for which the framework is built from the cached source.
configure_system_with_test_framework() {
    ensure_build_tools
    ensure_cuda_toolkit
    ensure_npp
    ensure_opencv_source
    use_system_opencv
    configure "$PRESET-system" "$OpenCV_DIR" -DWARPCV_WITH_EMULATOR=ON \
        -DWARPCV_OPENCV_SOURCE="$OPENCV_SOURCE" -DWARPCV_NPP_INCLUDE_DIR="$NPP_ROOT/include"
}

# build TARGET...
build() {
    step "Building $*"
    cmake --build "$BUILD" -j "$JOBS" --target "$@"
}
