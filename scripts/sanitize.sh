#!/usr/bin/env bash
# Runs a built test program under each of compute-sanitizer's checks.
set -euo pipefail
program=${1:?usage: $0 TEST_PROGRAM}

for tool in memcheck initcheck synccheck racecheck; do
    case $tool in
    # Too slow for the whole suite. These reach every skeleton, and the edges of a staged copy.
    racecheck)
        filter='*FormatsFrom*:*EveryOffsetAndPitch/blobShrink:*OfSeveralTiles*'
        filter+=':*StrongReductions*:*StagedTiles*:Pyramid.*'
        filter+=':Depths/Reductions.*/[05]:*Layout.Transpose*:*TablesOf*/0:*OtsuEquals*'
        filter+=':*EveryOffsetAndPitch/blobAntialiased:Boxes.*:Matrices.*:Detections.*:Masks.*'
        filter+=':SumFilters.*:RankFilters.*:Histograms.*'
        filter+=':Bilateral.*:Components.*:SpatialMoments.*:CannyEdges.*:Corners.*:Matching.Every*'
        filter+=':Hough*:GeneralizedHough.*'
        ;;
    # Running out of memory on purpose would be reported as an error.
    *) filter='-*RunningOutOfMemory*' ;;
    esac
    printf '\n==> compute-sanitizer --tool %s\n' "$tool"
    compute-sanitizer --tool "$tool" --error-exitcode 1 "$program" --gtest_brief=1 \
        --gtest_filter="$filter"
done
