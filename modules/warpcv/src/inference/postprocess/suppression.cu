// SPDX-License-Identifier: Apache-2.0
// Greedy non-maximum suppression, with a block for each image.
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "inference/postprocess/rounds.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Maps a detection from the blob to the image, as the bounding box of its mapped corners.
__device__ void moveToImage(Detection& detection, const BlobTransform& transform, bool clip)
{
    const float* m = transform.toImage;
    float low[2] = {INFINITY, INFINITY};
    float high[2] = {-INFINITY, -INFINITY};
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
        const float x = detection.x + (corner % 2 == 0 ? 0 : detection.width);
        const float y = detection.y + (corner / 2 == 0 ? 0 : detection.height);
        const auto row = [=](int i) {
            return fmaf(m[3 * i], x, fmaf(m[3 * i + 1], y, m[3 * i + 2]));
        };
#pragma unroll
        for (int axis = 0; axis < 2; ++axis) {
            const int length = axis == 0 ? transform.imageWidth : transform.imageHeight;
            const float mapped = row(2) == 0 ? 0 : __fdiv_rn(row(axis), row(2));
            const float at = clip ? fminf(fmaxf(mapped, 0.F), static_cast<float>(length)) : mapped;
            low[axis] = fminf(low[axis], at);
            high[axis] = fmaxf(high[axis], at);
        }
    }
    detection.x = low[0];
    detection.y = low[1];
    detection.width = high[0] - low[0];
    detection.height = high[1] - low[1];
}

class Suppression {
public:
    __device__ Suppression(const SuppressJob& job, RoundMemory& rivals)
        : job_(job), decode_(job.decode), rivals_(rivals)
    {
    }

    __device__ void run(Candidates& candidates)
    {
        const bool isPadding = job_.hasTransforms && transform().contentWidth == 0;
        bool invalid = false;
        while (!isPadding && kept_ < decode_.maxDetections) {
            const int count = candidates.next();
            invalid = count == DETECTIONS_INVALID;
            if (count <= 0)
                break;
            alive_ = threadX() < count;
            int classId = 0;
            if (alive_) {
                box_ = boxAt(candidates.anchor());
                classId = load<int>(decode_.classOf(blockIdx.x, candidates.anchor()));
            }
            group_ = groupOf(classId);
            testAgainstEarlierBatches();
            const int slot = Rounds(rivals_, decode_.nmsThreshold, box_, group_, alive_)
                                 .run(kept_, decode_.maxDetections);
            if (slot < decode_.maxDetections)
                write(slot, candidates, classId);
        }
        kept_ = min(kept_, decode_.maxDetections);
        for (int slot = kept_ + threadX(); slot < decode_.maxDetections; slot += kBatchThreads)
            storeAligned(detectionAt(slot), Detection{0, 0, 0, 0, 0, -1, -1});
        if (threadX() == 0)
            store(decode_.counts + blockIdx.x * sizeof(int),
                  invalid ? int{DETECTIONS_INVALID} : kept_);
    }

private:
    __device__ Box boxAt(unsigned anchor) const
    {
        return boxOf(decode_.head, anchorOf(decode_.head, blockIdx.x, anchor));
    }

    __device__ BlobTransform transform() const
    {
        if (job_.deviceTransforms == nullptr)
            return job_.transforms[blockIdx.x];
        return loadAligned<BlobTransform, sizeof(float)>(job_.deviceTransforms +
                                                         blockIdx.x * job_.transformStep);
    }

    __device__ int groupOf(int classId) const { return decode_.acrossClasses ? 0 : classId; }

    __device__ uint8_t* detectionAt(int slot) const
    {
        return decode_.detections +
               (size_t{blockIdx.x} * decode_.maxDetections + slot) * sizeof(Detection);
    }

    /// Tests this thread's box against the survivors of earlier batches. They are read back from
    /// the output, so their number is not limited by shared memory.
    __device__ void testAgainstEarlierBatches()
    {
        for (int first = 0; first < kept_; first += kBatchThreads) {
            const int count = min(kept_ - first, int{kBatchThreads});
            if (threadX() < count) {
                const auto earlier = loadAligned<Detection>(detectionAt(first + threadX()));
                rivals_.boxes[threadX()] = boxAt(earlier.anchor);
                rivals_.groups[threadX()] = groupOf(earlier.classId);
            }
            __syncthreads();
            for (int i = 0; i < count && alive_; i += kWarpLanes)
                alive_ = !isSuppressed(box_, group_, rivals_.boxes + i, rivals_.groups + i,
                                       firstLanes(count - i), decode_.nmsThreshold);
            __syncthreads();
        }
    }

    __device__ void write(int slot, const Candidates& candidates, int classId) const
    {
        Detection detection{fmaf(box_.width, -0.5F, box_.x),
                            fmaf(box_.height, -0.5F, box_.y),
                            box_.width,
                            box_.height,
                            candidates.score(),
                            classId,
                            static_cast<int>(candidates.anchor())};
        if (job_.hasTransforms)
            moveToImage(detection, transform(), decode_.clip);
        storeAligned(detectionAt(slot), detection);
    }

    const SuppressJob& job_;
    const DecodeJob& decode_;
    RoundMemory& rivals_;
    int kept_ = 0;
    bool alive_ = false;
    Box box_{};
    int group_ = 0;
};

__global__ void __launch_bounds__(kBatchThreads)
    suppressionKernel(const __grid_constant__ SuppressJob job)
{
    __shared__ CandidateMemory keys;
    __shared__ RoundMemory rivals;
    Candidates candidates(job.decode, keys);
    waitForPreviousKernel();
    Suppression(job, rivals).run(candidates);
}

} // namespace

cudaError_t launchSuppression(const SuppressJob& job, cudaStream_t stream)
{
    return launch<suppressionKernel>({dim3(job.decode.head.images), dim3(kBatchThreads), 0}, stream,
                                     job);
}

} // namespace cv::warpcv::detail
