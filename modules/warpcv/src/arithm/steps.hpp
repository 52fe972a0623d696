// SPDX-License-Identifier: Apache-2.0
// This module's functions in the form that other modules call. Each takes checked images on the
// device, queues its work on the call's stream, creates no output and does not wait.
#pragma once

#include "arguments/reduction.hpp"
#include "arguments/scratch_images.hpp"

namespace cv::warpcv::detail {

/// Copies `src` times `scale` to `dst`, converting the depth. The images have the same size and
/// number of channels.
void queueCopy(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst,
               double scale = 1);

/// Writes `alpha * src + beta`, computed in double or in float. No image may be 64F for the latter.
void queueConversion(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst,
                     double alpha, double beta, bool inDouble);

/// Sets every byte of the image's rows to `value`.
void queueByteFill(const Call& call, const cuda::GpuMat& image, uint8_t value);

/// Saturating subtraction of images of the same size and type. `dst` may be either input.
void queueDifference(const Call& call, const cuda::GpuMat& minuend, const cuda::GpuMat& subtrahend,
                     const cuda::GpuMat& dst);

/// The images must not overlap.
void queueTranspose(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst);

/// Writes a double for each of the reduction's channels to `sums`, in device memory.
void queueSums(Reduction& reduction, uint8_t* sums);
void queueSquareSums(Reduction& reduction, uint8_t* sums);

/// Writes the minimum and then the maximum as floats to `range`, in device memory.
void queueFloatRange(Reduction& reduction, uint8_t* range);

/// Checks a `user_block_size` argument, and returns the `largestTile` for queueConvolution.
Size checkedConvolutionTile(const Caller& caller, Size wish);

/// The number of positions at which a template fits in an image. Throws if there are none.
Size templatePositions(const Caller& caller, Size templ, Size image);

/// Does what Convolution::convolve describes, for images of one channel. The image and the template
/// are both 32F or both 64F, and the FFTs use that precision.
void queueConvolution(const Call& call, const cuda::GpuMat& image, const cuda::GpuMat& templ,
                      const cuda::GpuMat& result, Size largestTile, bool correlates);

/// Refers to an image itself or, if `needsCopy`, to a copy of it in scratch.
class UsableImage {
public:
    /// `depth` is the depth of the copy.
    UsableImage(const Call& call, const cuda::GpuMat& image, bool needsCopy, int depth)
        : image_(image)
    {
        if (!needsCopy)
            return;
        image_ = *copy_.emplace(call, image.size(), CV_MAKETYPE(depth, image.channels()));
        queueCopy(call, image, image_);
    }

    static UsableImage asFloats(const Call& call, const cuda::GpuMat& image)
    {
        return {call, image, image.depth() != CV_32F, CV_32F};
    }

    const cuda::GpuMat& operator*() const { return image_; }
    const cuda::GpuMat* operator->() const { return &image_; }

private:
    std::optional<ScratchImage> copy_;
    cuda::GpuMat image_;
};

} // namespace cv::warpcv::detail
