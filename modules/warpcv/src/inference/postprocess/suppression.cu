// SPDX-License-Identifier: Apache-2.0
// Takes the candidates best first, applies greedy non-maximum suppression, and writes the
// detections. One block takes each image.
#include "device/core/dependent_launch.cuh"
#include "inference/postprocess/rounds.cuh"
#include "inference/postprocess/to_image.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Fills the slots with the scores, classes and anchors of the candidates that are kept.
template <bool Listed>
class Chooser {
public:
    __device__ Chooser(const DecodeJob& job, RoundMemory& rivals) : job_(job), rivals_(rivals) {}

    /// Returns the number of detections, or DETECTIONS_INVALID.
    __device__ int run(Candidates<Listed>& candidates)
    {
        const bool isGreedy = job_.thinning != Thinning::None && !job_.angles.exists();
        while (kept_ < job_.maxDetections) {
            const int count = candidates.next();
            if (count == DETECTIONS_INVALID)
                return count;
            if (count == 0)
                break;
            alive_ = threadX() < count;
            const unsigned anchor = candidates.id() / (Listed ? job_.classes : 1);
            const int classId = alive_ ? classOf(candidates.id(), anchor) : 0;
            int slot = alive_ ? kept_ + threadX() : INT_MAX;
            if (isGreedy)
                slot = suppress(anchor, classId);
            else
                kept_ += count;
            if (slot < job_.maxDetections)
                storeAligned(choiceAt(slot),
                             Choice{candidates.score(), classId, static_cast<int>(anchor)});
        }
        return min(kept_, job_.maxDetections);
    }

private:
    /// The last fields of a Detection.
    struct Choice {
        float score;
        int classId, anchor;
    };

    __device__ int classOf(unsigned id, unsigned anchor) const
    {
        if (!Listed)
            return load<int>(job_.entry(Entries::Tags, blockIdx.x, anchor));
        return job_.labels.exists() ? labelOf(job_.labels, blockIdx.x, anchor)
                                    : static_cast<int>(id - anchor * job_.classes);
    }

    __device__ uint8_t* choiceAt(int slot) const
    {
        return job_.detections +
               (size_t{blockIdx.x} * job_.maxDetections + slot) * sizeof(Detection) +
               offsetof(Detection, score);
    }

    /// Returns the slot of this thread's candidate, or INT_MAX if it has none.
    __device__ int suppress(unsigned anchor, int classId)
    {
        if (alive_)
            box_ = boxOf(job_, blockIdx.x, anchor);
        group_ = job_.groupOf(classId);
        testAgainstEarlierBatches();
        return Rounds(rivals_, job_.limit, box_, group_, alive_).run(kept_, job_.maxDetections);
    }

    /// Tests this thread's box against the survivors of earlier batches. They are read back from
    /// the output, so their number is not limited by shared memory.
    __device__ void testAgainstEarlierBatches()
    {
        for (int first = 0; first < kept_; first += kBatchThreads) {
            const int count = min(kept_ - first, int{kBatchThreads});
            if (threadX() < count) {
                const auto earlier = loadAligned<Choice>(choiceAt(first + threadX()));
                rivals_.boxes[threadX()] = boxOf(job_, blockIdx.x, earlier.anchor);
                rivals_.groups[threadX()] = job_.groupOf(earlier.classId);
            }
            __syncthreads();
            for (int i = 0; i < count && alive_; i += kWarpLanes)
                alive_ = !isSuppressed(box_, group_, rivals_.boxes + i, rivals_.groups + i,
                                       firstLanes(count - i), job_.limit);
            __syncthreads();
        }
    }

    const DecodeJob& job_;
    RoundMemory& rivals_;
    int kept_ = 0;
    bool alive_ = false;
    Box box_{};
    int group_ = 0;
};

/// Completes the slots that Chooser filled, in the image's coordinates, and clears the others.
class Completion {
public:
    __device__ Completion(const DecodeJob& job, const ToImage& toImage, int kept)
        : job_(job), toImage_(toImage), kept_(kept),
          firstSlot_(size_t{blockIdx.x} * job.maxDetections),
          unit_(job.boxForm == BoxForm::Fractions ? toImage.blobSize({1, 1}) : ToImage::Point{1, 1})
    {
    }

    __device__ void writeBoxes() const
    {
        for (int slot = threadX(); slot < job_.maxDetections; slot += kBatchThreads) {
            Detection detection{0, 0, 0, 0, 0, -1, -1};
            OrientedBox oriented{};
            if (slot < kept_)
                place(slot, detection, oriented);
            storeAt(job_.detections, firstSlot_ + slot, detection);
            if (job_.angles.exists())
                storeAt(job_.keptOrientedBoxes, firstSlot_ + slot, oriented);
        }
    }

    __device__ void writeKeypoints() const
    {
        const Head& head = job_.keypoints;
        const unsigned each = job_.keypointsEach();
#pragma unroll 2
        for (unsigned i = threadIdx.x; i < each * job_.maxDetections; i += kBatchThreads) {
            const int slot = static_cast<int>(i / each);
            Keypoint keypoint{};
            if (slot < kept_) {
                const uint8_t* anchor =
                    anchorOf(head, blockIdx.x, fieldOf<int>(slot, offsetof(Detection, anchor)));
                const int first = static_cast<int>(i % each) * job_.keypointValues;
                const float score =
                    job_.keypointValues == 3 ? valueAt(head, anchor, first + 2) : 1.F;
                const ToImage::Point at =
                    toImage_.point(valueAt(head, anchor, first) * unit_[0],
                                   valueAt(head, anchor, first + 1) * unit_[1]);
                keypoint = {at[0], at[1], score};
            }
            storeAt(job_.keptKeypoints, firstSlot_ * each + i, keypoint);
        }
    }

private:
    template <class Field>
    __device__ Field fieldOf(int slot, size_t offset) const
    {
        return load<Field>(job_.detections + (firstSlot_ + slot) * sizeof(Detection) + offset);
    }

    __device__ void place(int slot, Detection& detection, OrientedBox& oriented) const
    {
        const int anchor = fieldOf<int>(slot, offsetof(Detection, anchor));
        Box box = storedBox(job_.boxes, blockIdx.x, anchor);
        box = {box.x * unit_[0], box.y * unit_[1], box.width * unit_[0], box.height * unit_[1]};
        if (job_.angles.exists())
            oriented = {box.x, box.y, box.width, box.height, angleOf(job_, blockIdx.x, anchor)};
        if (job_.boxForm == BoxForm::Corners)
            box = {box.x, box.y, box.width - box.x, box.height - box.y};
        else if (job_.boxForm != BoxForm::CornerSize)
            box = {fmaf(box.width, -0.5F, box.x), fmaf(box.height, -0.5F, box.y), box.width,
                   box.height};
        detection = {box.x,
                     box.y,
                     box.width,
                     box.height,
                     fieldOf<float>(slot, offsetof(Detection, score)),
                     fieldOf<int>(slot, offsetof(Detection, classId)),
                     anchor};
        if (job_.angles.exists())
            toImage_.move(oriented, detection);
        else
            toImage_.move(detection);
    }

    const DecodeJob& job_;
    const ToImage& toImage_;
    int kept_;
    size_t firstSlot_;
    ToImage::Point unit_; ///< The blob's pixels for each unit of the head's coordinates.
};

template <bool Listed>
__global__ void __launch_bounds__(kBatchThreads)
    suppressionKernel(const __grid_constant__ SuppressJob job)
{
    __shared__ CandidateMemory keys;
    __shared__ RoundMemory rivals;
    const DecodeJob& decode = job.decode;
    Candidates<Listed> candidates(decode, keys);
    waitForPreviousKernel();
    const int count = ToImage(job.transforms, blockIdx.x, false).isOfPadding()
                          ? 0
                          : Chooser<Listed>(decode, rivals).run(candidates);
    if (threadX() == 0)
        storeAt(decode.counts, blockIdx.x, count);
    __syncthreads();
    const ToImage toImage(job.transforms, blockIdx.x, decode.clip);
    const Completion completion(decode, toImage, max(count, 0));
    if (decode.keypoints.exists()) {
        completion.writeKeypoints();
        __syncthreads();
    }
    completion.writeBoxes();
}

} // namespace

cudaError_t launchSuppression(const SuppressJob& job, cudaStream_t stream)
{
    const LaunchShape shape{dim3(job.decode.boxes.images), dim3(kBatchThreads), 0};
    return job.decode.isListed() ? launch<suppressionKernel<true>>(shape, stream, job)
                                 : launch<suppressionKernel<false>>(shape, stream, job);
}

} // namespace cv::warpcv::detail
