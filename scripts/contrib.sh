#!/usr/bin/env bash
# Builds OpenCV with WarpCV as one of its modules, installs it, builds a program against that, and
# runs opencv_test_warpcv if there is a GPU. --with-stock adds OpenCV's own CUDA modules, which
# opencv_perf_warpcv then times too.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

built=warpcv,cudev,ts
case "$*" in
"") ;;
--with-stock) built+=,cudaarithm,cudafilters,cudaimgproc,cudawarping ;;
*) usage "[--with-stock]" ;;
esac

ensure_build_tools
ensure_cuda_toolkit
ensure_opencv_source
ensure_npp

BUILD=$ROOT/build/contrib
configure_opencv "$BUILD" "$built" \
    -DOPENCV_EXTRA_MODULES_PATH="$OPENCV_SOURCE/opencv_contrib/modules;$ROOT/modules" \
    -DBUILD_TESTS=ON -DOPENCV_BUILD_TEST_MODULES_LIST=warpcv \
    -DBUILD_PERF_TESTS=ON -DOPENCV_BUILD_PERF_TEST_MODULES_LIST=warpcv \
    -DCMAKE_INSTALL_PREFIX="$BUILD/prefix"
build opencv_modules opencv_test_warpcv opencv_perf_warpcv

step "Installing into $BUILD/prefix, and building a program against it"
quietly cmake --install "$BUILD"
quietly cmake -S "$ROOT/tests/package" -B "$BUILD/user" -DROUTE=contrib \
    -DCMAKE_PREFIX_PATH="$BUILD/prefix;$NPP_ROOT" -DCUDA_TOOLKIT_ROOT_DIR="$CUDA_ROOT"
quietly cmake --build "$BUILD/user"

if have_gpu; then
    "$BUILD/user/blob_call"
    "$BUILD/bin/opencv_test_warpcv"
else
    step "No NVIDIA GPU was found: the program and opencv_test_warpcv were built, and skipped"
fi
