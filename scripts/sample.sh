#!/usr/bin/env bash
# Makes a letterboxed blob from a photograph, or from a test card, after setting up whatever is
# missing. With --detect, it runs the tutorial's detector instead. It uses the system's OpenCV, unless
# OpenCV_DIR is set.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

program=warpcv_letterbox picture=letterbox.png
if [ "${1:-}" = --detect ]; then
    program=warpcv_detect picture=boxes.png
    shift
fi
if [ $# -gt 2 ] || [[ ${1:-} == -* ]]; then
    usage "[--detect] [PHOTOGRAPH [PICTURE.png]]"
fi
[ $# -eq 0 ] || [ -f "$1" ] || fail "there is no file '$1'"

use_system_opencv
if have_gpu; then
    configure_for_gpu "" -DWARPCV_BUILD_SAMPLES=ON
else
    step "No NVIDIA GPU was found: the same kernels will run on the CPU emulator"
    program+=_emulated
    configure_for_emulator "" -DWARPCV_BUILD_SAMPLES=ON
fi
build "$program"

if [ $# -gt 0 ]; then
    photograph=$1
elif [[ $program == warpcv_detect* ]]; then
    ensure_opencv_source
    photograph=$OPENCV_SOURCE/opencv/samples/data/smarties.png
else
    photograph=$BUILD/test_card.png
    build warpcv_test_card
    "$BUILD/bin/warpcv_test_card" "$photograph"
fi
step "Running $program"
"$BUILD/bin/$program" "$photograph" "${2:-$picture}"
