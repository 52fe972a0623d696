// SPDX-License-Identifier: Apache-2.0
// The image arguments of the functions that mirror cv::cuda.
#pragma once

#include "device/image.hpp"
#include "runtime/region.hpp"
#include "runtime/staging.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <climits>
#include <memory>

namespace cv::warpcv::detail {

/// A set of depths or of channel counts.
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

/// Such as "1, 3 or 4".
std::string describeChannels(Choices channels);

void requireTypeAmong(const Caller& caller, int type, Choices depths, Choices channels,
                      const char* name);

/// Throws if its step, alignment or size is one that no kernel takes.
void checkMemory(const Caller& caller, const char* name, const cuda::GpuMat& image);

class ScratchImage;

/// A checked image on the device. It holds its memory, so the output may be the same object.
class Source {
public:
    /// Uploads a host array. Throws if the image is empty or its memory is malformed.
    Source(Call& call, InputArray array, const char* name = "src");

    const cuda::GpuMat& operator*() const { return image_; }
    const cuda::GpuMat* operator->() const { return &image_; }

    void requireType(Choices depths, Choices channels) const;

    /// For a function that takes any number of channels.
    void requireDepth(Choices depths) const;

    void requireTypeOf(const Source& other) const;

    /// For an object that was created for one type.
    void requireCreatedType(int type) const;

    /// For a call that numbers the pixels, or keeps their coordinates in few bits.
    void requireAtMost(double pixels, int side = INT_MAX) const;

    /// Throws unless it has the size of `other`.
    void requireSizeOf(const Source& other) const;

    /// If `output` overlaps the image, queues a copy of it, which this holds from then on. Any view
    /// of the image must therefore be taken afterwards.
    void keepApartFrom(const cuda::GpuMat& output);

    /// The same for an operation on each pixel by itself, which needs no copy to work in place.
    void keepSameOrApart(const cuda::GpuMat& output);

private:
    const Call& caller_;
    const char* name_;
    cuda::GpuMat image_;
    std::shared_ptr<const ScratchImage> copy_;
};

Region regionOf(const cuda::GpuMat& image);

bool mayOverlap(const cuda::GpuMat& a, const cuda::GpuMat& b);

/// Throws for a size that is not positive, or so large that a kernel's coordinates would overflow.
void checkOutputSize(const Caller& caller, Size2d size, int type);

/// An output that is created as by OutputArray::create, once every other argument has been checked.
class Target : public OutputImage {
public:
    Target(Call& call, OutputArray array, Size size, int type, Rows rows = Rows::Pitched);

    /// For a call with several outputs.
    void requireApartFrom(const Target& other) const;
};

/// Between images of one size and type that do not overlap.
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
