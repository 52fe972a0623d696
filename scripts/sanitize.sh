#!/usr/bin/env bash
# Runs a built test program under each of compute-sanitizer's checks, or those named. Every check
# sees every operation.
set -euo pipefail
program=${1:?usage: $0 TEST_PROGRAM [TOOL...]}
shift
[ $# -gt 0 ] || set -- memcheck initcheck synccheck racecheck
# The checks cost the host far more than the GPU.
shards=${WARPCV_JOBS:-$(nproc)}
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# Two checks are too slow for most of the suite. They take the table of operations, and what it lacks.
every_operation='*OfSeveralTiles*:Boxes.*:Matrices.*:Detections.*:Masks.*:MapsFromBlob.*:ClassMaps.*'
every_operation+=':ImagesFromBlob.*:Functors.*:Yuv.*:HeatMaps.*:BatchBlur.*:AdjustLighting.*'
every_operation+=':Components.*:CannyEdges.*:Bilateral.*:SpatialMoments.*:Matching.Every*:Hough*:GeneralizedHough.*'
every_operation+=':Depths/Reductions.*/0:Depths/Reductions.*/5'
shared_memory='*StagedTiles*:Pyramid.*:*Layout.Transpose*:SumFilters.*:RankFilters.*:Histograms.*'
shared_memory+=':Corners.*:BlobFromWarps.*'

for tool in "$@"; do
    options=()
    case $tool in
    racecheck)
        filter="$every_operation:$shared_memory:Jpeg.EveryKind*"
        # cuBLAS's, cuFFT's and nvJPEG's kernels are not in question.
        options=(--kernel-name kns=warpcv)
        ;;
    # Without JPEG: nvJPEG 13.0 reads bytes of its own buffers that it has not written.
    initcheck) filter=$every_operation ;;
    # Running out of memory on purpose would be reported as an error. The rest are too slow, and
    # the emulator checks the bounds of the sweep of widths.
    *) filter='-*RunningOutOfMemory*:*Huge*:*Large*Images*:*/Streams.*:*EveryWidth*' ;;
    esac
    printf '\n==> compute-sanitizer --tool %s\n' "$tool"
    runs=()
    for ((shard = 0; shard < shards; ++shard)); do
        GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$shard compute-sanitizer --tool "$tool" \
            --error-exitcode 1 "${options[@]}" "$program" --gtest_filter="$filter" \
            >"$logs/$shard" 2>&1 &
        runs+=($!)
    done
    failed=0
    for shard in "${!runs[@]}"; do
        wait "${runs[shard]}" || { failed=1 && cat "$logs/$shard"; }
    done
    [ $failed = 0 ] || exit 1
    awk '/^\[ +PASSED +\]/ { passed += $4 } END { print passed " tests passed, with no finding" }' "$logs"/*
done
