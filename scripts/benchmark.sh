#!/usr/bin/env bash
# Times WarpCV beside cv::cuda and the memory floor, and rewrites docs/performance.md and the
# figures in docs/fusion.md. Given the folder of an earlier run's results, it only rewrites those.
set -euo pipefail
# shellcheck source=scripts/setup/build.sh
. "$(dirname "$0")/setup/build.sh"

if [ $# -gt 1 ] || [[ ${1:-} == -* ]]; then
    usage "[RESULTS_FOLDER]"
fi

results=${1:-}
if [ -z "$results" ]; then
    have_gpu || fail "the benchmarks need an NVIDIA GPU, and none was found"
    ensure_build_tools
    ensure_google_benchmark
    configure_for_gpu "$STOCK_MODULES" -DWARPCV_BUILD_BENCHMARKS=ON
    build warpcv_perf warpcv_programs_stock warpcv_programs_dropin warpcv_programs_fused
    results=$BUILD/benchmark
    rm -rf "$results"
    mkdir "$results"
    for library in stock dropin; do
        "$BUILD/bin/warpcv_programs_$library" "$results/images" | tee "$results/programs_$library.jsonl"
    done
    "$BUILD/bin/warpcv_programs_fused" | tee "$results/programs_fused.jsonl"
    "$BUILD/bin/warpcv_perf" --benchmark_out="$results/calls.json"
    "$BUILD/bin/warpcv_perf" survey --seed="$RANDOM" >"$results/survey.jsonl"
    "$BUILD/bin/warpcv_perf" cliffs >"$results/cliffs.jsonl"
    ensure_opencv_source
    "$BUILD/bin/warpcv_perf" tracking "$OPENCV_SOURCE/opencv/samples/data/graf1.png" \
        >"$results/tracking.jsonl"
    "$BUILD/bin/warpcv_perf" stereo "$OPENCV_SOURCE/opencv/samples/data/"aloe{L,R}.jpg |
        tee "$results/stereo.jsonl"
fi

ensure_python_packages matplotlib==3.9.4
"$VENV/bin/python" "$ROOT/perf/report/report.py" "$results" "$ROOT/docs"
"$VENV/bin/python" "$ROOT/perf/report/survey.py" "$results" --docs "$ROOT/docs"
"$VENV/bin/python" "$ROOT/perf/report/fusion.py" "$results" "$ROOT/docs/fusion.md"
