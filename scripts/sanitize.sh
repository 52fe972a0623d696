#!/usr/bin/env bash
# Runs a built test program under each of compute-sanitizer's checks.
set -euo pipefail
program=${1:?usage: $0 TEST_PROGRAM}

# The test that runs out of memory on purpose would be reported as an error of the API.
filter='-*RunningOutOfMemory*'
for tool in memcheck initcheck synccheck racecheck; do
    printf '\n==> compute-sanitizer --tool %s\n' "$tool"
    # racecheck would take minutes over the cases whose point is their size.
    [ "$tool" != racecheck ] || filter+=':TallImages.*:ChainedCalls.*'
    compute-sanitizer --tool "$tool" --error-exitcode 1 "$program" --gtest_brief=1 \
        --gtest_filter="$filter"
done
