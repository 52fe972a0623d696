#!/usr/bin/env bash
# Builds the reference of the public headers into build/reference. Any warning is an error.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

[ $# -eq 0 ] || usage ""
have doxygen || install_system_packages doxygen doxygen
cd "$ROOT"
mkdir -p build
doxygen docs/Doxyfile
step "Wrote $ROOT/build/reference/index.html"
