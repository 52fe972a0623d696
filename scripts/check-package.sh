#!/usr/bin/env bash
# Builds and runs a user's project against WarpCV, by each route named: install, cpack, or fetch,
# which builds the last commit again through FetchContent.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

[ $# -gt 0 ] || set -- install cpack fetch
for route in "$@"; do
    [[ $route =~ ^(install|cpack|fetch)$ ]] || usage "[install] [cpack] [fetch]"
done

configure_for_gpu ""
SECONDS=0
build warpcv
step "The build took $SECONDS s, and the library is $(stat -Lc %s "$BUILD/lib/libwarpcv.so") bytes"

for route in "$@"; do
    step "Checking the $route route"
    scratch=$BUILD/package-check/$route
    rm -rf "$scratch"
    mkdir -p "$scratch/prefix"
    options=(-DCMAKE_PREFIX_PATH="$scratch/prefix")
    case $route in
    install) quietly cmake --install "$BUILD" --prefix "$scratch/prefix" ;;
    cpack)
        quietly cpack --config "$BUILD/CPackConfig.cmake" -B "$scratch"
        tar -xzf "$scratch"/*.tar.gz -C "$scratch/prefix" --strip-components=1
        ;;
    fetch)
        options=(-DREPOSITORY="file://$ROOT" -DCOMMIT="$(git -C "$ROOT" rev-parse HEAD)"
            -DOpenCV_DIR="${OpenCV_DIR:-$CACHED_OPENCV}")
        ;;
    esac
    quietly cmake -S "$ROOT/tests/package" -B "$scratch/user" -G Ninja -DROUTE="$route" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_ARCHITECTURES="$CUDA_ARCH" "${options[@]}"
    quietly cmake --build "$scratch/user" -j "$JOBS"
    # 77: it started, and found no GPU.
    for program in "$scratch"/user/*_call; do
        "$program" || [ $? -eq 77 ]
    done
done
