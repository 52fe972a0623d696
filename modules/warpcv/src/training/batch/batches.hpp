// SPDX-License-Identifier: Apache-2.0
// The Batch and BatchOutput arguments of a call, checked and on the device.
#pragma once

#include "arguments/blob_target.hpp"
#include "arguments/list_target.hpp"
#include "arguments/scratch_images.hpp"
#include "opencv2/warpcv/batch.hpp"
#include "training/batch/batch_launch.hpp"
#include "training/batch/overlap.hpp"

#include <list>

namespace cv::warpcv::detail {

constexpr Choices kBatchDepths = anyOf(CV_8U, CV_8S, CV_16U, CV_16S, CV_16F, CV_32F);

/// Throws unless `depth` is an ElementDepth other than bfloat16.
void requireBlobDepth(const Caller& caller, int depth, const char* name);

/// A blob or a list of images, represented by the first plane of each image.
struct BatchPlanes {
    BatchPlanes() = default;
    BatchPlanes(const BlobShape& shape, const TensorView& blob);
    explicit BatchPlanes(std::vector<cuda::GpuMat> list);

    std::vector<cuda::GpuMat> images;
    int planes = 1;
    size_t planeStep = 0;
    std::vector<MemorySpan> regions; ///< The memory of each image, or one span for a blob.
};

class BatchSource {
public:
    BatchSource(Call& call, const Batch& batch, const char* name = "src");

    const BatchPlanes& operator*() const { return planes_; }
    const BatchPlanes* operator->() const { return &planes_; }

    /// The blob's shape, or nothing for a list of images.
    const std::optional<BlobShape>& shape() const { return shape_; }

    bool wasUploaded() const { return wasUploaded_; }
    /// The number of images. If it is 0, no other accessor may be called.
    int count() const { return static_cast<int>(planes_.images.size()); }
    int type() const { return planes_.images[0].type(); }
    int depth() const { return CV_MAT_DEPTH(type()); }

    /// The number of channels, whether interleaved or planar.
    int channels() const { return CV_MAT_CN(type()) * planes_.planes; }

    /// Throws if there are over kMaxChannels channels, the limit for per-channel parameters.
    void requireFewChannels() const;

    /// Queues a copy of the whole batch to scratch memory, and refers to that copy from then on.
    void moveToScratch();

    /// Returns `convert(parameter)` for each image. A single parameter applies to them all.
    template <class T, class Convert>
    auto forEachImage(const PerImage<T>& given, const char* name, Convert convert) const
    {
        requireCount(given.values.size(), name);
        std::vector<decltype(convert(given.values[0]))> converted(given.values.size());
        std::transform(given.values.begin(), given.values.end(), converted.begin(), convert);
        converted.resize(count(), converted[0]);
        return converted;
    }

private:
    void readBlob(const BlobView& blob, int dataLayout);
    void readImages(InputArrayOfArrays images);
    void requireCount(size_t given, const char* name) const;

    Call& call_;
    const char* name_;
    BatchPlanes planes_;
    std::optional<BlobShape> shape_;
    bool wasUploaded_ = false;
    std::optional<Scratch> blobCopy_;
    std::list<ScratchImage> imageCopies_;
};

class BatchTarget {
public:
    /// Has the source's shape, with a blob's planes or an image's rows divided by `shrink`. If it
    /// would overwrite the source, the source is moved to scratch memory.
    BatchTarget(Call& call, const BatchOutput& output, BatchSource& source, InPlace inPlace,
                int shrink = 1);

    /// Sets the output for an empty input list.
    static void deliverNoImages(const BatchOutput& output);

    const BatchPlanes& operator*() const { return planes_; }

    /// Finishes the call and delivers the results to the caller's output.
    void commit();

private:
    BlobShape shape_{};
    std::optional<BlobTarget> blob_;
    std::optional<ListTarget> images_;
    BatchPlanes planes_;
};

/// The images' sizes are taken from `dst`.
BatchLaunch batchLaunch(const Call& call, const BatchPlanes& src, const BatchPlanes& dst);

} // namespace cv::warpcv::detail
