#!/usr/bin/env bash
# Checks the format and lints every source file. Needs .ci/run to have configured its builds.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"
cd "$ROOT"

tracked() { git ls-files --cached --others --exclude-standard -z "$@"; }

have clang-format || install_system_packages clang-format clang-tools-extra
have clang-tidy || install_system_packages clang-tidy clang-tools-extra
have shellcheck || install_system_packages shellcheck ShellCheck
ensure_python_packages ruff==0.8.6 mypy==1.18.2 matplotlib==3.9.4

step "clang-format"
tracked '*.cpp' '*.hpp' '*.cu' '*.cuh' | xargs -0 clang-format --dry-run --Werror

step "The layers' includes"
python3 scripts/check_includes.py modules/warpcv/src

step "shellcheck"
tracked '*.sh' '.ci/*' | xargs -0 shellcheck --external-sources

step "ruff and mypy"
"$VENV/bin/ruff" format --check .
"$VENV/bin/ruff" check .
# scripts/python.sh checks the package and its users, with the stubs that the build writes.
tracked '*.py' ':!tests/'{parity,python,package} ':!modules/warpcv/python/warpcv' ':!samples' \
    ':!perf/python' | xargs -0 "$VENV/bin/mypy"

step "clang-tidy"
"$VENV/bin/python" scripts/clang_tidy.py build/ci build/ci-system --jobs "$JOBS" --cache "$CACHE/clang-tidy"
