#!/usr/bin/env bash
# Builds and runs a user's project against WarpCV, by each route named: install, cpack, deb,
# pkg-config, or fetch, which builds the last commit again through FetchContent. Without a GPU, the
# programs run on the emulator. It uses the system's OpenCV, unless OpenCV_DIR is set.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

routes=(install cpack deb pkg-config fetch)
[ $# -gt 0 ] || set -- "${routes[@]}"
for route in "$@"; do
    [[ " ${routes[*]} " == *" $route "* ]] || usage "[ROUTE...], of: ${routes[*]}"
done

use_system_opencv
preload=
if have_gpu; then
    configure_for_gpu ""
else
    configure_for_emulator ""
    build warpcv_emulated_shared
    preload=$BUILD/emulated/libwarpcv.so
fi
SECONDS=0
build warpcv
step "The build took $SECONDS s, and the library is $(stat -Lc %s "$BUILD/lib/libwarpcv.so") bytes"

# build_with_cmake CMAKE_OPTION...
build_with_cmake() {
    quietly cmake -S "$ROOT/tests/package" -B "$scratch/user" -G Ninja -DROUTE="$route" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_ARCHITECTURES="$CUDA_ARCH" "$@"
    quietly cmake --build "$scratch/user" -j "$JOBS"
    [ ! -e "$scratch/user/layout_in_opencv" ] ||
        [ "$("$scratch/user/layout_in_opencv")" = "$("$scratch/user/layout_in_dropin")" ] ||
        fail "the drop-in changes the layout of OpenCV's MultiBandBlender"
}

build_with_pkg_config() {
    have pkg-config || install_system_packages pkg-config pkgconf-pkg-config
    local flags library
    library=$(find "$scratch/prefix" -name libwarpcv.so -printf %h)
    read -ra flags < <(PKG_CONFIG_PATH=$library/pkgconfig pkg-config --cflags --libs warpcv-dropin)
    local compile=("${CXX:-g++}" "$ROOT"/tests/package/{dropin_call,frames}.cpp -o "$scratch/user/dropin_call")
    mkdir "$scratch/user"
    # Without its link flags, a program on an OpenCV without CUDA must not link at all.
    if grep -q warpcv_needs "$library/warpcv-wrap.flags" &&
        "${compile[@]}" "${flags[@]/-Wl,@*/-w}" 2>/dev/null; then
        fail "a program links without WarpCV's link flags"
    fi
    quietly "${compile[@]}" "${flags[@]}" -Wl,-rpath,"$library"
}

for route in "$@"; do
    step "Checking the $route route"
    scratch=$BUILD/package-check/$route
    rm -rf "$scratch"
    mkdir -p "$scratch/prefix"
    case $route in
    install)
        quietly cmake --install "$BUILD" --prefix "$scratch/prefix"
        build_with_cmake -DCMAKE_PREFIX_PATH="$scratch/prefix"
        ;;
    cpack)
        quietly cpack --config "$BUILD/CPackConfig.cmake" -B "$scratch"
        tar -xzf "$scratch"/*.tar.gz -C "$scratch/prefix" --strip-components=1
        build_with_cmake -DCMAKE_PREFIX_PATH="$scratch/prefix"
        ;;
    deb)
        { have dpkg-shlibdeps && have file; } || install_system_packages "dpkg-dev file" "dpkg-dev file"
        quietly cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B "$scratch"
        dpkg-deb --extract "$scratch"/*.deb "$scratch/prefix"
        build_with_cmake -DCMAKE_PREFIX_PATH="$scratch/prefix/usr"
        ;;
    pkg-config)
        quietly cmake --install "$BUILD" --prefix "$scratch/prefix"
        build_with_pkg_config
        ;;
    fetch)
        build_with_cmake -DREPOSITORY="file://$ROOT" -DCOMMIT="$(git -C "$ROOT" rev-parse HEAD)" \
            -DOpenCV_DIR="$OpenCV_DIR"
        ;;
    esac
    for program in "$scratch"/user/*_call; do
        LD_PRELOAD=$preload "$program"
    done
done
