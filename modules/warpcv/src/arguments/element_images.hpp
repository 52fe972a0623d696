// SPDX-License-Identifier: Apache-2.0
// Arguments of element-wise calls: images as rows of elements, masks, depths and constants.
#pragma once

#include "arguments/images.hpp"
#include "runtime/pixel_launch.hpp"
#include "runtime/scalar_checks.hpp"

#include <array>
#include <optional>

namespace cv::warpcv::detail {

constexpr Choices kIntegerDepths = anyOf(CV_8U, CV_8S, CV_16U, CV_16S, CV_32S);
constexpr Choices kFloatDepths = anyOf(CV_32F, CV_64F);
constexpr Choices kEveryDepth = kIntegerDepths | anyOf(CV_16F, CV_32F, CV_64F);
constexpr Choices kUpToFourChannels = anyOf(1, 2, 3, 4);

template <class T>
using ForEachChannel = std::array<T, device::kMaxChannels>;

inline device::Elements elementsOf(const cuda::GpuMat& image)
{
    return {viewOf(image), image.depth()};
}

inline PixelLaunch pixelLaunch(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst)
{
    return {viewOf(src), viewOf(dst), src.depth(), src.channels(), call.stream()};
}

/// The depth that a `dtype` argument names, or the depth of `usualType` if it is negative. `dtype`
/// may also be a full type, with up to four channels or with as many as `usualType`.
int chosenDepth(const Caller& caller, int dtype, int usualType, const char* name = "dtype");

/// BORDER_ISOLATED is ignored, as no call reads a ROI's parent.
device::Border checkedBorder(const Caller& caller, int mode, const char* name);

/// The value, rounded and saturated to `depth`.
double nearestElement(double value, int depth);

/// One pixel of 1 to 4 channels, as it lies in memory.
struct PixelBytes {
    PixelBytes(const Scalar& value, int type);

    device::BytePattern repeated() const { return {bytes, size}; }

    alignas(2 * sizeof(double)) uint8_t bytes[device::kMaxPixelBytes] = {};
    int size;
};

/// A mask argument, which may be empty.
class MaskSource {
public:
    enum class Channels { One, OneOrEach };

    MaskSource(Call& call, InputArray array, const Source& image, Channels channels);

    device::Mask view() const
    {
        return source_ ? device::Mask{viewOf(**source_), elementsPerByte_} : device::Mask{};
    }

    const std::optional<Source>& source() const { return source_; }
    std::optional<Source>& source() { return source_; }

private:
    std::optional<Source> source_;
    int elementsPerByte_ = 1;
};

} // namespace cv::warpcv::detail
