// SPDX-License-Identifier: Apache-2.0
// The Batch and BatchOutput arguments of a call, checked and on the device.
#pragma once

#include "batch/launch.hpp"
#include "batch/overlap.hpp"
#include "blob/destination.hpp"
#include "opencv2/warpcv/batch.hpp"
#include "runtime/output_images.hpp"
#include "runtime/scratch_images.hpp"

#include <list>

namespace cv::warpcv::detail {

constexpr Choices kBatchDepths = anyOf(CV_8U, CV_8S, CV_16U, CV_16S, CV_16F, CV_32F);

/// A blob's, as an ElementDepth.
void requireBlobDepth(const Caller& caller, int depth, const char* name);

/// Either kind of batch, as the first plane of each image.
struct BatchPlanes {
    BatchPlanes() = default;
    BatchPlanes(const BlobShape& shape, const TensorView& blob);
    explicit BatchPlanes(std::vector<cuda::GpuMat> list);

    std::vector<cuda::GpuMat> images;
    int planes = 1;
    size_t planeStep = 0;
    std::vector<Region> regions; ///< For each image, or one for a blob.
};

class BatchSource {
public:
    BatchSource(Call& call, const Batch& batch, const char* name = "src");

    const BatchPlanes& operator*() const { return planes_; }
    const BatchPlanes* operator->() const { return &planes_; }

    /// Of a blob.
    const std::optional<BlobShape>& shape() const { return shape_; }

    bool wasUploaded() const { return wasUploaded_; }
    /// 0 for an empty list, about which nothing else may be asked.
    int count() const { return static_cast<int>(planes_.images.size()); }
    int type() const { return planes_.images[0].type(); }
    int depth() const { return CV_MAT_DEPTH(type()); }

    /// Interleaved or in planes.
    int channels() const { return CV_MAT_CN(type()) * planes_.planes; }

    /// For a call with parameters for each channel.
    void requireFewChannels() const;

    /// Queues a copy of the whole batch, which this holds from then on.
    void moveToScratch();

    /// `convert` of each image's parameter.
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
    /// Like the source, but with a `shrink`th of a blob's planes or of an image's rows. A source
    /// that it would overwrite is moved out of the way.
    BatchTarget(Call& call, const BatchOutput& output, BatchSource& source, InPlace inPlace,
                int shrink = 1);

    /// The result for an empty list.
    static void deliverNoImages(const BatchOutput& output);

    const BatchPlanes& operator*() const { return planes_; }

    /// Finishes the call and hands the results over.
    void commit();

private:
    BlobShape shape_{};
    std::optional<BlobDestination> blob_;
    std::optional<OutputImages> images_;
    BatchPlanes planes_;
};

/// The sizes are those of `dst`.
BatchLaunch batchLaunch(const Call& call, const BatchPlanes& src, const BatchPlanes& dst);

} // namespace cv::warpcv::detail
