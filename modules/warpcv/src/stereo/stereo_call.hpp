// SPDX-License-Identifier: Apache-2.0
// The arguments and the scratch memory of a stereo matcher's call.
#pragma once

#include "arguments/images.hpp"
#include "opencv2/warpcv/stereo_methods.hpp"
#include "runtime/scalar_checks.hpp"
#include "runtime/scratch.hpp"
#include "runtime/scratch_reservation.hpp"

#include <vector>

namespace cv::warpcv::detail {

/// A checked pair of images, and the output. Check the settings first.
class StereoPair {
public:
    StereoPair(Call& call, InputArray left, InputArray right, Choices depths, Choices channels,
               OutputArray disparity, int outputType);

    Size size() const { return left_->size(); }
    const cuda::GpuMat& left() const { return *left_; }
    const cuda::GpuMat& right() const { return *right_; }
    const cuda::GpuMat& disparity() const { return target_->device(); }

    void commit() { target_->commit(); }

private:
    Source left_, right_;
    std::optional<Target> target_;
};

/// One allocation of scratch memory, divided into parts.
class StereoMemory {
public:
    /// allocate() points `part` at that many bytes, so it must stay in place until then.
    void add(uint8_t*& part, size_t bytes);

    /// Sets the plane's step, which is a multiple of 16.
    void add(device::Plane& plane, Size size, int pixelBytes);

    /// Throws, naming the amount, if the GPU has no room.
    void allocate(const Call& call, ScratchReservation& reservation);

private:
    std::vector<std::pair<uint8_t**, size_t>> offsets_;
    size_t bytes_ = 0;
    std::optional<Scratch> memory_;
};

void requireMultipleOf(const Caller& caller, int value, int unit, int maximum, const char* name);

} // namespace cv::warpcv::detail
