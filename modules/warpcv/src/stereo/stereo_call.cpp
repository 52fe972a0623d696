// SPDX-License-Identifier: Apache-2.0
#include "stereo/stereo_call.hpp"

namespace cv::warpcv::detail {

StereoMethods::StereoMethods() : reservation_(std::make_shared<ScratchReservation>()) {}

StereoPair::StereoPair(Call& call, InputArray left, InputArray right, Choices depths,
                       Choices channels, OutputArray disparity, int outputType)
    : left_(call, left, "left"), right_(call, right, "right")
{
    left_.requireType(depths, channels);
    right_.requireTypeOf(left_);
    right_.requireSizeOf(left_);
    // The kernels number pixels and paths with ints.
    left_.requireAtMost(1 << 28, 1 << 24);
    target_.emplace(call, disparity, size(), outputType);
    left_.keepApartFrom(target_->device());
    right_.keepApartFrom(target_->device());
}

void StereoMemory::add(uint8_t*& part, size_t bytes)
{
    constexpr int kCacheLine = 128;
    offsets_.emplace_back(&part, bytes_);
    bytes_ += alignSize(bytes, kCacheLine);
}

void StereoMemory::add(device::Plane& plane, Size size, int pixelBytes)
{
    plane.step = alignSize(static_cast<size_t>(size.width) * pixelBytes, 16);
    add(plane.data, plane.step * size.height);
}

void StereoMemory::allocate(const Call& call, ScratchReservation& reservation)
{
    try {
        memory_.emplace(call, bytes_);
    } catch (const Exception& error) {
        if (error.err != cudaGetErrorString(cudaErrorMemoryAllocation))
            throw;
        call.fail(error.code, cv::format("out of memory: the costs of this size of image and "
                                         "number of disparities take %zu MiB",
                                         (bytes_ >> 20) + 1));
    }
    if (!call.isCapturing())
        reservation.cover(call, bytes_);
    for (const auto& [part, offset] : offsets_)
        *part = memory_->data() + offset;
}

void requireMultipleOf(const Caller& caller, int value, int unit, int maximum, const char* name)
{
    if (value < unit || value > maximum || value % unit != 0)
        caller.fail(Error::StsOutOfRange,
                    cv::format("%s is %d; it must be a multiple of %d, from %d to %d", name, value,
                               unit, unit, maximum));
}

} // namespace cv::warpcv::detail
