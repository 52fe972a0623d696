// SPDX-License-Identifier: Apache-2.0
// After suppression, grows each kept box to hold those that it suppressed. A candidate belongs to
// the best kept box that overlaps it. One block takes each image.
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "inference/postprocess/overlap.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kGrowthThreads = 1024;

constexpr unsigned kSignBit = 0x80000000U;

/// Maps floats to integers in the same order, so that atomicMax can take them.
__device__ unsigned rankOf(float value)
{
    const unsigned bits = __float_as_uint(value);
    return bits < kSignBit ? bits | kSignBit : ~bits;
}

__device__ float valueOfRank(unsigned rank)
{
    return __uint_as_float(rank < kSignBit ? ~rank : rank & ~kSignBit);
}

struct KeptBox {
    Box box;
    int group, anchor;
    unsigned edges[4]; ///< The ranks of minus the left and top edges, and of the other two.
};

__device__ Array<unsigned, 4> edgesOf(const Box& box)
{
    const auto edge = [](float centre, float side) { return rankOf(fmaf(side, 0.5F, centre)); };
    return {edge(-box.x, box.width), edge(-box.y, box.height), edge(box.x, box.width),
            edge(box.y, box.height)};
}

__device__ void joinFirstMatch(const DecodeJob& job, unsigned anchor, KeptBox* kept, int count)
{
    uint8_t* score = job.entry(Entries::Scores, blockIdx.x, anchor);
    if (load<float>(score) == 0)
        return;
    const Box box = boxOf(job, blockIdx.x, anchor);
    const int group = job.groupOf(load<int>(job.entry(Entries::Tags, blockIdx.x, anchor)));
    for (KeptBox* owner = kept; owner != kept + count; ++owner) {
        if (owner->anchor == static_cast<int>(anchor))
            return store(score, 0.F);
        if (owner->group != group || !overlaps(box, owner->box, job.limit))
            continue;
        const Array<unsigned, 4> edges = edgesOf(box);
#pragma unroll
        for (int i = 0; i < 4; ++i)
            atomicMax(&owner->edges[i], edges[i]);
        return store(score, 0.F);
    }
}

__global__ void __launch_bounds__(kGrowthThreads)
    growthKernel(const __grid_constant__ DecodeJob job)
{
    constexpr int kAtOnce = kGrowthThreads / 2;
    __shared__ KeptBox kept[kAtOnce];
    waitForPreviousKernel();
    const int total = loadAt<int>(job.counts, blockIdx.x);
    for (int first = 0; first < total; first += kAtOnce) {
        const int count = min(total - first, int{kAtOnce});
        const size_t slot = size_t{blockIdx.x} * job.maxDetections + first + threadX();
        Detection detection{};
        Array<unsigned, 4> before{};
        if (threadX() < count) {
            detection = loadAt<Detection>(job.detections, slot);
            const Box box = boxOf(job, blockIdx.x, detection.anchor);
            before = edgesOf(box);
            kept[threadX()] = {box,
                               job.groupOf(detection.classId),
                               detection.anchor,
                               {before[0], before[1], before[2], before[3]}};
        }
        __syncthreads();
        for (unsigned anchor = threadIdx.x; anchor < job.entries; anchor += kGrowthThreads)
            joinFirstMatch(job, anchor, kept, count);
        __syncthreads();
        if (threadX() >= count)
            continue;
        const unsigned* after = kept[threadX()].edges;
        // An axis that has not grown keeps its exact numbers.
        const auto grow = [&](int axis, float& start, float& length) {
            if (after[axis] == before[axis] && after[axis + 2] == before[axis + 2])
                return;
            start = -valueOfRank(after[axis]);
            length = valueOfRank(after[axis + 2]) - start;
        };
        grow(0, detection.x, detection.width);
        grow(1, detection.y, detection.height);
        storeAt(job.detections, slot, detection);
    }
}

} // namespace

cudaError_t launchGrowth(const DecodeJob& job, cudaStream_t stream)
{
    return launch<growthKernel>({dim3(job.boxes.images), dim3(kGrowthThreads), 0}, stream, job);
}

} // namespace cv::warpcv::detail
