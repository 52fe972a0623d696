# shellcheck shell=bash
# Finds or installs the host tools: a C++ compiler, Python, CMake, Ninja and the test libraries.

VENV=$CACHE/venv

# install_system_packages "DEBIAN NAMES" "FEDORA NAMES"
install_system_packages() {
    local as_root=() names
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    if have apt-get; then
        read -ra names <<<"$1"
        step "Installing $1"
        "${as_root[@]}" apt-get update -q
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qy --no-install-recommends "${names[@]}"
    elif have dnf; then
        read -ra names <<<"$2"
        step "Installing $2"
        "${as_root[@]}" dnf install -y "${names[@]}"
    else
        fail "install your distribution's equivalent of '$1', then run this again"
    fi
}

create_venv() {
    python3 -c 'import ensurepip' 2>/dev/null || install_system_packages python3-venv python3
    step "Creating a private Python environment in $VENV"
    python3 -m venv --clear "$VENV"
    # Newer versions stop applying PIP_CONSTRAINT to build requirements; see opencv.sh.
    "$VENV/bin/python" -m pip install --quiet pip==23.2.1
}

private_pip() {
    once "$CACHE/stamps/venv" create_venv
    "$VENV/bin/python" -m pip --disable-pip-version-check "$@"
}

# install_python_tool NAME VERSION: puts the wheel's program first on PATH.
install_python_tool() {
    local folder=$CACHE/tools/$1-$2
    once "$CACHE/stamps/$1-$2" private_pip install "$1==$2"
    mkdir -p "$folder"
    ln -sf "$VENV/bin/$1" "$folder/$1"
    PATH=$folder:$PATH
}

ensure_build_tools() {
    have "${CXX:-g++}" || install_system_packages g++ gcc-c++
    if ! have cmake || ! version_at_least "$(cmake --version | awk 'NR == 1 { print $3 }')" 3.25; then
        install_python_tool cmake 3.31.6
        ln -sf "$VENV/bin/ctest" "$(dirname "$(command -v cmake)")/ctest"
    fi
    have ninja || install_python_tool ninja 1.11.1.4
}

have_header() { "${CXX:-g++}" -E -x c++ - <<<"#include <$1>" >/dev/null 2>&1; }

ensure_googletest() {
    have_header gtest/gtest.h || install_system_packages libgtest-dev gtest-devel
}

ensure_google_benchmark() {
    have_header benchmark/benchmark.h ||
        install_system_packages libbenchmark-dev google-benchmark-devel
}
