# shellcheck shell=bash
# Paths, progress messages and locking for the set-up scripts.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${WARPCV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/warpcv}
JOBS=${WARPCV_JOBS:-$(nproc)}
export ROOT JOBS
mkdir -p "$CACHE"
CACHE=$(cd "$CACHE" && pwd)

step() { printf '\n==> %s\n' "$*" >&2; }

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

usage() {
    printf 'usage: %s %s\n' "$0" "$*" >&2
    exit 2
}

have() { command -v "$1" >/dev/null 2>&1; }

# version_at_least HAVE WANT
version_at_least() { [ "$(printf '%s\n' "$2" "$1" | sort -V | head -n 1)" = "$2" ]; }

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        fail "'$1' failed"
    }
}

# once STAMP COMMAND...: runs the command unless an earlier run finished it. Checkouts share the
# cache, so the command runs under a lock, and an interrupted run leaves no stamp.
once() {
    local stamp=$1
    shift
    [ -e "$stamp" ] && return
    mkdir -p "$(dirname "$stamp")"
    (
        flock 9
        if [ ! -e "$stamp" ]; then
            "$@"
            touch "$stamp"
        fi
    ) 9>"$stamp.lock"
}
