#!/usr/bin/env bash
# Builds the Python wheel into dist/, checks it with auditwheel, and runs it in a new environment.
# It has code for every supported GPU, unless CUDAARCHS names fewer.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"
[ $# -eq 0 ] || usage ""

ensure_build_tools
ensure_cuda_toolkit
ensure_python_headers
ensure_python_packages auditwheel==6.8.2 patchelf==0.19.3.0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step "Building the wheel"
CMAKE_BUILD_PARALLEL_LEVEL=$JOBS private_pip wheel --verbose --no-deps --wheel-dir "$scratch" "$ROOT"
# The CUDA runtime comes from NVIDIA's own wheel.
PATH=$VENV/bin:$PATH auditwheel repair --exclude 'libcudart.so.*' --wheel-dir "$scratch/repaired" \
    "$scratch"/*.whl
install -D -m 644 -t "$ROOT/dist" "$scratch"/repaired/*.whl

step "Installing it in a new environment"
python3 -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet "$scratch"/repaired/*.whl
"$scratch/venv/bin/python" "$ROOT/tests/package/wheel_call.py"
ls -l "$ROOT/dist"
