#!/usr/bin/env bash
# Builds OpenCV with WarpCV as one of its modules, installs it, builds a program against that, and
# runs opencv_test_warpcv if there is a GPU. Tests cv2.warpcv on the GPU, or else on the emulator.
# --with-stock adds OpenCV's own CUDA modules, which
# opencv_perf_warpcv then times too.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

# The modules after python3 are for the Python tests, which compare with them.
built=warpcv,cudev,imgcodecs,ts,python3,dnn,features2d,calib3d
case "$*" in
"") ;;
--with-stock) built+=,cudaarithm,cudafilters,cudaimgproc,cudawarping ;;
*) usage "[--with-stock]" ;;
esac

ensure_build_tools
ensure_cuda_toolkit
ensure_opencv_source
ensure_npp
ensure_python_headers
ensure_python_test_packages

BUILD=$ROOT/build/contrib
export PYTHONPATH=$BUILD/prefix/python
# OpenCV does not ask the interpreter where its headers are, and so misses those outside /usr.
python_prefix=$("$VENV/bin/python" -c 'import sys; print(sys.base_prefix)')
configure_opencv_with_cuda "$BUILD" "$built" -DCMAKE_PREFIX_PATH="$NPP_ROOT;$python_prefix" \
    -DOPENCV_EXTRA_MODULES_PATH="$OPENCV_SOURCE/opencv_contrib/modules;$ROOT/modules" \
    -DBUILD_TESTS=ON -DOPENCV_BUILD_TEST_MODULES_LIST=warpcv \
    -DBUILD_PERF_TESTS=ON -DOPENCV_BUILD_PERF_TEST_MODULES_LIST=warpcv \
    -DPYTHON3_EXECUTABLE="$VENV/bin/python" -DOPENCV_PYTHON_INSTALL_PATH=python \
    -DCMAKE_INSTALL_PREFIX="$BUILD/prefix"
build opencv_modules opencv_python3 warpcv_python opencv_test_warpcv opencv_perf_warpcv

step "Installing into $BUILD/prefix, and building a program against it"
quietly cmake --install "$BUILD"
quietly cmake -S "$ROOT/tests/package" -B "$BUILD/user" -DROUTE=contrib \
    -DCMAKE_PREFIX_PATH="$BUILD/prefix;$NPP_ROOT" -DCUDA_TOOLKIT_ROOT_DIR="$CUDA_ROOT"
quietly cmake --build "$BUILD/user"

preload=
if have_gpu; then
    "$BUILD/user/blob_call"
    "$BUILD/bin/opencv_test_warpcv"
else
    step "No NVIDIA GPU was found: the program and opencv_test_warpcv were built, and skipped"
    ensure_test_libraries
    configure_for_emulator ""
    build warpcv_emulated_shared
    preload=$BUILD/emulated/libwarpcv.so
    export WARPCV_EMULATED=1
fi
step "Testing cv2.warpcv"
LD_PRELOAD=$preload "$VENV/bin/python" -B -m pytest -p no:cacheprovider -rs "$ROOT/tests/python"
