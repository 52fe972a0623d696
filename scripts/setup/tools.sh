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

# ensure_python_packages NAME==VERSION...
ensure_python_packages() {
    local package
    for package in "$@"; do
        once "$CACHE/stamps/$package" private_pip install "$package"
    done
}

ensure_python_test_packages() {
    ensure_python_packages numpy==2.0.2 pytest==8.3.4 nanobind==3.1.0
}

ensure_build_tools() {
    have "${CXX:-g++}" || install_system_packages g++ gcc-c++
    if ! have ninja || ! have cmake ||
        ! version_at_least "$(cmake --version | awk 'NR == 1 { print $3 }')" 3.25; then
        ensure_python_packages cmake==3.31.6 ninja==1.11.1.4
        PATH=$VENV/bin:$PATH
    fi
}

# A kernel file is compiled three times: by nvcc, for the emulator, and for the emulator with
# AddressSanitizer. This caches them all, and the host code, in build folders configured afterwards.
use_ccache() {
    have ccache || install_system_packages ccache ccache
    export CMAKE_CUDA_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
    export CCACHE_DIR=$CACHE/ccache CCACHE_BASEDIR=$ROOT CCACHE_NOHASHDIR=1
    # Without these, ccache passes over every file that uses a precompiled header.
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
}

have_header() { "${CXX:-g++}" -E -x c++ - <<<"#include <$1>" >/dev/null 2>&1; }

ensure_python_headers() {
    [ -e "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
        install_system_packages python3-dev python3-devel
}

ensure_dlpack() {
    have_header dlpack/dlpack.h || install_system_packages libdlpack-dev dlpack-devel
}

ensure_test_libraries() {
    have_header gtest/gtest.h || install_system_packages libgtest-dev gtest-devel
    have_header jpeglib.h || install_system_packages libjpeg-dev libjpeg-turbo-devel
}

ensure_google_benchmark() {
    have_header benchmark/benchmark.h ||
        install_system_packages libbenchmark-dev google-benchmark-devel
}
