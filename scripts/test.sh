#!/usr/bin/env bash
# Runs the tests on the CPU emulator, and on the GPU if there is one, after setting up whatever is
# missing. --sanitize also runs the GPU tests under compute-sanitizer. Instead of those:
#   --load   runs the tests of load and faults on the GPU, and then compute-sanitizer
#   --stock  compares WarpCV with OpenCV's own CUDA modules
#   --asan   runs the seeded tests on the emulator under AddressSanitizer and UBSan
#   --system runs the tests of the core layer, FAST and ORB on the system's OpenCV, or OpenCV_DIR's
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

case "$*" in
"" | --asan | --system) ;;
--sanitize | --load | --stock) have_gpu || fail "$1 needs an NVIDIA GPU, and none was found" ;;
*) usage "[--sanitize | --load | --stock | --asan | --system]" ;;
esac

# run_tests LABEL CTEST_OPTION...
run_tests() {
    step "Running the $1 tests"
    ctest --test-dir "$BUILD" -L "$1" -j "$JOBS" --output-on-failure --no-tests=error "${@:2}"
}

# CTest sees whole shards, so it does not count the tests that they skip.
count_tests() {
    awk '/^\[ +PASSED +\] [0-9]+ test/ { passed += $4 } /^\[ +SKIPPED +\] [0-9]+ test/ { skipped += $4 }
        END { print passed " passed, " skipped " skipped" }' "$BUILD/Testing/Temporary/LastTest.log"
}

ensure_build_tools
ensure_test_libraries

if [ "$*" = --system ]; then
    use_system_opencv
    configure_for_emulator "" -DWARPCV_BUILD_TESTS=ON
    build warpcv_core_tests warpcv_core_tests_emulated
    run_tests system
    count_tests
    exit
fi

if [ -n "${OpenCV_DIR:-}" ] && ! grep -qs 'set(OpenCV_CUDA_VERSION' "$OpenCV_DIR/OpenCVConfig.cmake"; then
    step "Your OpenCV has no CUDA, so these tests use a cached one. --system tests yours."
    unset OpenCV_DIR
fi

if [ "$*" = --stock ]; then
    configure_for_gpu "dnn $STOCK_MODULES" -DWARPCV_BUILD_TESTS=ON
    build warpcv_stock_tests
    ensure_opencv_source
    export WARPCV_SAMPLE_DATA=$OPENCV_SOURCE/opencv/samples/data
    run_tests stock --verbose
    exit
fi

if [ "$*" = --asan ]; then
    configure_for_emulator dnn -DWARPCV_BUILD_TESTS=ON -DWARPCV_WITH_ASAN=ON
    build warpcv_tests_asan
    run_tests asan
    count_tests
    exit
fi

configure_for_gpu dnn -DWARPCV_BUILD_TESTS=ON
if [ "$*" = --load ]; then
    build warpcv_load_tests warpcv_tests
    run_tests load --verbose
    exec "$ROOT/scripts/sanitize.sh" "$BUILD/bin/warpcv_tests"
fi

build warpcv_tests warpcv_core_tests warpcv_fusion_tests warpcv_no_gpu_test
run_tests gpu --verbose
if [ $# -ne 0 ]; then
    "$ROOT/scripts/sanitize.sh" "$BUILD/bin/warpcv_tests"
    "$ROOT/scripts/sanitize.sh" "$BUILD/bin/warpcv_fusion_tests"
fi

configure_for_emulator dnn -DWARPCV_BUILD_TESTS=ON
build warpcv_emulator_tests warpcv_internal_tests warpcv_core_tests_emulated \
    warpcv_tests_emulated warpcv_load_tests_emulated warpcv_fusion_tests_emulated
run_tests emulator
count_tests
have_gpu || step "No NVIDIA GPU was found: the GPU tests were built, and skipped"
