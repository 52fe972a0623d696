#!/usr/bin/env bash
# Runs a built test program under each of compute-sanitizer's checks, or those named. Every check
# sees every operation.
set -euo pipefail
program=${1:?usage: $0 TEST_PROGRAM [TOOL...]}
shift
[ $# -gt 0 ] || set -- memcheck initcheck synccheck racecheck
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

status=0
for tool in "$@"; do
    options=()
    # Processes take turns on the GPU, which makes most checks slower in several than in one.
    shards=1
    # Running out of memory on purpose would be reported, and the checks make some calls wait.
    filter='-*RunningOutOfMemory*:*WhileItsStreamIsHeldUp*'
    case $tool in
    # Too slow for the whole suite. These reach every skeleton, and the edges of a staged copy.
    racecheck)
        filter='*FormatsFrom*:*EveryOffsetAndPitch/blobShrink:*OfSeveralTiles*'
        filter+=':*StrongReductions*:*StagedTiles*:Pyramid.*'
        filter+=':Depths/Reductions.*/0:Depths/Reductions.*/5:*Layout.Transpose*:*TablesOf*/0:*OtsuEquals*'
        filter+=':*EveryOffsetAndPitch/blobAntialiased:Boxes.*:Matrices.*:*Detections.*:Masks.*'
        filter+=':SumFilters.*:RankFilters.*:Histograms.*'
        filter+=':Bilateral.*:Components.*:SpatialMoments.*:CannyEdges.*:Corners.*:Matching.Every*:*Outlier*'
        filter+=':Hough*:GeneralizedHough.*'
        filter+=':MapsFromBlob.*:ClassMaps.*'
        filter+=':ImagesFromBlob.*:Functors.*:Yuv.*:HeatMaps.*:BatchBlur.*:AdjustLighting.*'
        filter+=':BlobFromWarps.*:Jpeg.EveryKind*:JpegKernels.*Sampling*:*RandomPrograms*:Planning.*'
        filter+=':Draw*:HideBoxes.*:CropDetections.*:BoxMasks.*:NmsBoxes.*:OrientedBoxes.*:Poses.*'
        filter+=':Fast.*:Orb.*:Norms/*:SparseFlow.*:*KnownMotion*'
        filter+=':Stereo*Reference:Reprojection.*:Disparity*:*Subtractor*'
        # This check can deadlock in the driver if one thread waits for a stream while another
        # downloads on it. The other checks run the test.
        filter+='-SparseFlow.Threads*'
        # cuBLAS's, cuFFT's and nvJPEG's kernels are not in question.
        options=(--kernel-name kns=warpcv)
        shards=${WARPCV_JOBS:-$(nproc)}
        ;;
    # nvJPEG 13.0 reads bytes of its own buffers that it has not written. An image of 4 GiB takes
    # this check many minutes.
    initcheck) filter+=':Jpeg*Hardware*:JpegKinds.GiveImreads*:HugeImages.OverFourGibibytes' ;;
    esac
    printf '\n==> compute-sanitizer --tool %s\n' "$tool"
    SECONDS=0
    runs=()
    for ((shard = 0; shard < shards; ++shard)); do
        GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$shard compute-sanitizer --tool "$tool" \
            --error-exitcode 1 "${options[@]}" "$program" --gtest_filter="$filter" \
            >"$logs/$tool$shard" 2>&1 &
        runs+=($!)
    done
    failed=0
    for shard in "${!runs[@]}"; do
        wait "${runs[shard]}" || { failed=1 && cat "$logs/$tool$shard"; }
    done
    if [ $failed = 0 ]; then
        passed=$(awk '/^\[ +PASSED +\]/ { passed += $4 } END { print passed }' "$logs/$tool"*)
        echo "$passed tests passed in $SECONDS s, with no finding"
    else
        status=1
    fi
done
exit $status
