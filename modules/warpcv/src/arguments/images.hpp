// SPDX-License-Identifier: Apache-2.0
// Checked image inputs and outputs of the drop-in functions.
#pragma once

#include "arguments/host_arrays.hpp"
#include "device/core/image.hpp"
#include "runtime/memory_span.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <climits>
#include <memory>

namespace cv::warpcv::detail {

/// A bit set of depths or of channel counts.
using Choices = unsigned;

template <class... Values>
constexpr Choices anyOf(Values... values)
{
    return ((1U << values) | ...);
}

constexpr bool isAmong(int value, Choices choices)
{
    return value >= 0 && value < 32 && (choices >> value & 1U) != 0;
}

/// Returns text such as "1, 3 or 4".
std::string describeChannels(Choices channels);

void requireTypeAmong(const Caller& caller, int type, Choices depths, Choices channels,
                      const char* name);

/// Throws if the kernels cannot handle the image's step, alignment or size.
void checkMemory(const Caller& caller, const char* name, const cuda::GpuMat& image);

class ScratchImage;

/// A checked input on the device. It holds a reference to the memory, so the output may be the same
/// GpuMat.
class Source {
public:
    /// Uploads a host array. Throws if the image is empty or its memory is malformed.
    Source(Call& call, InputArray array, const char* name = "src");

    const cuda::GpuMat& operator*() const { return image_; }
    const cuda::GpuMat* operator->() const { return &image_; }

    void requireType(Choices depths, Choices channels) const;

    /// Checks only the depth, for a function that takes any number of channels.
    void requireDepth(Choices depths) const;

    void requireTypeOf(const Source& other) const;

    /// Throws unless the image has `type`, which an algorithm object was created for.
    void requireCreatedType(int type) const;

    /// Limits the area and the sides, for a call that numbers pixels or packs their coordinates.
    void requireAtMost(double pixels, int side = INT_MAX) const;

    /// Throws unless it has the size of `other`.
    void requireSizeOf(const Source& other) const;

    /// If `output` overlaps the image, queues a copy to scratch and refers to the copy from then
    /// on. Any view of the image must therefore be taken afterwards.
    void keepApartFrom(const cuda::GpuMat& output);

    /// Like keepApartFrom for a pointwise operation, which needs no copy to work exactly in place.
    void keepSameOrApart(const cuda::GpuMat& output);

private:
    const Call& caller_;
    const char* name_;
    cuda::GpuMat image_;
    std::shared_ptr<const ScratchImage> copy_;
};

bool mayOverlap(const cuda::GpuMat& a, const cuda::GpuMat& b);

/// Throws for a size that is not positive, or so large that a kernel's coordinates would overflow.
void checkOutputSize(const Caller& caller, Size2d size, int type);

/// An output that is created as by OutputArray::create. Check every other argument first.
class Target : public ImageTarget {
public:
    Target(Call& call, OutputArray array, Size size, int type, Rows rows = Rows::Pitched);

    /// Throws if the two outputs overlap or are the same array.
    void requireApartFrom(const Target& other) const;
};

/// The images must have the same size and type, and must not overlap.
void queueMemoryCopy(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst);

[[noreturn]] void refuseOverlappingOutputs(const Caller& caller);
[[noreturn]] void refuseOutputOverlapping(const Caller& caller, const char* input);

inline device::Image viewOf(const cuda::GpuMat& image)
{
    // A single row's step is not used, and so must not limit the width of an access.
    return {{image.data, image.rows > 1 ? image.step : 0}, image.cols, image.rows};
}

inline cudaStream_t handleOf(const cuda::Stream& stream)
{
    return cuda::StreamAccessor::getStream(stream);
}

} // namespace cv::warpcv::detail
