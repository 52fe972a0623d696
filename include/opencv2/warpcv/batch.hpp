// SPDX-License-Identifier: Apache-2.0
/** @file
 * The argument types of calls that process a whole batch, with parameters for each image.
 */
#ifndef OPENCV_WARPCV_BATCH_HPP
#define OPENCV_WARPCV_BATCH_HPP

#include "opencv2/warpcv/blob.hpp"
#include "opencv2/warpcv/outputs.hpp"

#include <initializer_list>
#include <vector>

namespace cv {
namespace warpcv {

namespace detail {
class BatchSource;
class BatchTarget;
} // namespace detail

/** An input batch: a blob, or images of one type and any sizes.
 *
 * Like InputArray, it is constructed implicitly and lives for one call.
 *
 * Images are 8U, 8S, 16U, 16S, 16F or 32F with 1 to 4 channels. A blob is continuous, has four
 * dimensions, and has any of those depths but 16S.
 */
class Batch {
public:
    Batch(const cuda::GpuMat& image) : images_(image) {}
    Batch(const std::vector<cuda::GpuMat>& images) : images_(images) {}

    /** Takes a host image. The call uploads it, and then waits. */
    Batch(const Mat& image) : images_(image) {}

    /** Takes a blob. `datalayout` is a #DataLayout: for NHWC, pass `{blob, DNN_LAYOUT_NHWC}`. */
    Batch(const BlobView& blob, int datalayout = DNN_LAYOUT_NCHW)
        : blob_(blob), isBlob_(true), datalayout_(datalayout)
    {
    }

    /** @overload */
    Batch(const cuda::GpuMatND& blob, int datalayout = DNN_LAYOUT_NCHW)
        : Batch(BlobInput(blob), datalayout)
    {
    }

private:
    friend class detail::BatchSource;

    _InputArray images_;
    BlobView blob_{nullptr, {}};
    bool isBlob_ = false;
    int datalayout_ = DNN_LAYOUT_NCHW;
};

/** The output for a Batch: images for images, and a BlobOutput of the same layout for a blob.
 *
 * A ROI, or a GpuMat that wraps the caller's memory, must already have the right size and type.
 */
class BatchOutput {
public:
    BatchOutput(cuda::GpuMat& array) : images_(array), blob_(array) {}
    BatchOutput(const cuda::GpuMat& array) : images_(array), blob_(array) {}
    BatchOutput(Mat& array) : images_(array), blob_(array) {}
    BatchOutput(std::vector<cuda::GpuMat>& images) : images_(images), blob_(noArray()) {}
    BatchOutput(cuda::GpuMatND& blob) : blob_(blob) {}
    BatchOutput(const cuda::GpuMatND& blob, int slot = 0) : blob_(blob, slot) {}
    BatchOutput(const BlobBuffer& blob) : blob_(blob) {}

private:
    friend class detail::BatchTarget;

    _OutputArray images_;
    BlobOutput blob_;
};

/** A parameter for each image of a batch, or one for them all. It is constructed implicitly. */
template <class T>
struct PerImage {
    PerImage(const T& one) : values(1, one) {}
    PerImage(const std::vector<T>& each) : values(each) {}
    PerImage(std::initializer_list<T> each) : values(each) {}

    std::vector<T> values;
};

} // namespace warpcv
} // namespace cv

#endif
