#!/usr/bin/env bash
# Makes a letterboxed blob from a photograph, after setting up whatever is missing.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

if [ $# -gt 2 ] || [[ ${1:-} == -* ]]; then
    usage "[PHOTOGRAPH [PICTURE.png]]"
fi
[ $# -eq 0 ] || [ -f "$1" ] || fail "there is no file '$1'"

if have_gpu; then
    program=warpcv_letterbox
    configure_for_gpu "" -DWARPCV_BUILD_SAMPLES=ON
else
    step "No NVIDIA GPU was found: the same kernels will run on the CPU emulator"
    program=warpcv_letterbox_emulated
    configure_for_emulator "" -DWARPCV_BUILD_SAMPLES=ON
fi
build "$program"

[ $# -gt 0 ] || ensure_opencv_source
step "Running $program"
"$BUILD/bin/$program" "${1:-$OPENCV_SOURCE/opencv/samples/data/building.jpg}" "${2:-letterbox.png}"
