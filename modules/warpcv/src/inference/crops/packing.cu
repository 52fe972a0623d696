// SPDX-License-Identifier: Apache-2.0
// Gives the wanted detections of all the frames consecutive slots. One block does it all: a warp
// goes through each frame's list, and a thread decides how many slots each frame gets.
#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "inference/crops/crops_launch.hpp"
#include "inference/lists.cuh"
#include "runtime/launch.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct PackingMemory {
    int counts[kMaxCroppedFrames];
    int firstSlots[kMaxCroppedFrames];
    int sumsOfWarps[kWarpLanes];
};

/// Calls `visit` with each wanted detection of the frame, its index, and how many came before it.
/// Returns their number. The whole warp must call it.
template <class Visit>
__device__ int forEachWanted(const PackingJob& job, int frame, Visit visit)
{
    const int lane = threadX() % kWarpLanes;
    const int count = countOf(job.lists, frame);
    int found = 0;
    for (int first = 0; first < count; first += kWarpLanes) {
        const Detection box = detectionOf(job.lists, frame, min(first + lane, count - 1));
        const bool isWanted = first + lane < count && job.wanted.has(box.classId) &&
                              box.width >= 1 && box.height >= 1 &&
                              fabsf(box.x) + fabsf(box.y) + box.width + box.height <= FLT_MAX;
        const uint32_t lanes = __ballot_sync(kEveryLane, isWanted ? 1 : 0);
        if (isWanted)
            visit(box, first + lane, found + __popc(lanes & ((1U << lane) - 1)));
        found += __popc(lanes);
    }
    return found;
}

/// How many of its `wanted` slots this thread's frame gets, when there are too few for all.
__device__ int fairShare(int wanted, int slots, int* sumsOfWarps)
{
    int fits = 0;
    for (int tooMany = slots + 1; tooMany - fits > 1;) {
        const int limit = (fits + tooMany) / 2;
        (sumInBlock(min(wanted, limit), sumsOfWarps).total <= slots ? fits : tooMany) = limit;
    }
    const int spare = slots - sumInBlock(min(wanted, fits), sumsOfWarps).total;
    const int placeInLine = sumInBlock(wanted > fits ? 1 : 0, sumsOfWarps).upToOwn;
    return min(wanted, placeInLine <= spare ? fits + 1 : fits);
}

__device__ Crop cropOf(const PackingJob& job, const Detection& box, int frame, int index)
{
    float width = box.width * (1 + 2 * job.margin);
    float height = box.height * (1 + 2 * job.margin);
    if (job.aspect != 0) {
        const float wide = height * job.aspect;
        height = wide < width ? width / job.aspect : height;
        width = fmaxf(width, wide);
    }
    return {box.x - (width - box.width) / 2,
            box.y - (height - box.height) / 2,
            width,
            height,
            frame,
            index};
}

__global__ void __launch_bounds__(kMaxCroppedFrames, 1)
    packingKernel(const __grid_constant__ PackingJob job)
{
    __shared__ PackingMemory memory;
    constexpr int kWarps = kMaxCroppedFrames / kWarpLanes;
    const int frames = job.lists.images;
    waitForPreviousKernel();
    for (int frame = threadX() / kWarpLanes; frame < frames; frame += kWarps) {
        const int found = forEachWanted(job, frame, [](const Detection&, int, int) {});
        if (threadX() % kWarpLanes == 0)
            memory.counts[frame] = found;
    }
    __syncthreads();
    int own = threadX() < frames ? memory.counts[threadX()] : 0;
    BlockSums<int> sums = sumInBlock(own, memory.sumsOfWarps);
    const int wanted = sums.total;
    if (wanted > job.slots) {
        own = fairShare(own, job.slots, memory.sumsOfWarps);
        sums = sumInBlock(own, memory.sumsOfWarps);
    }
    memory.counts[threadX()] = own;
    memory.firstSlots[threadX()] = sums.upToOwn - own;
    __syncthreads();

    for (int frame = threadX() / kWarpLanes; frame < frames; frame += kWarps) {
        forEachWanted(job, frame, [&](const Detection& box, int index, int earlier) {
            if (earlier < memory.counts[frame])
                storeAt(job.crops, memory.firstSlots[frame] + earlier,
                        cropOf(job, box, frame, index));
        });
    }
    for (int slot = sums.total + threadX(); slot < job.slots; slot += kMaxCroppedFrames)
        storeAt(job.crops, slot, Crop{0, 0, 0, 0, -1, -1});
    if (threadX() < 2)
        storeAt(job.counts, threadX(), threadX() == 0 ? sums.total : wanted);
}

} // namespace

cudaError_t launchPacking(const PackingJob& job, cudaStream_t stream)
{
    return launch<packingKernel>({dim3(1), dim3(kMaxCroppedFrames), 0}, stream, job);
}

} // namespace cv::warpcv::detail
