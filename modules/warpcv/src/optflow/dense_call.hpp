// SPDX-License-Identifier: Apache-2.0
// The arguments and the scratch memory of a dense flow's call.
#pragma once

#include "arguments/scratch_images.hpp"
#include "optflow/planes.hpp"

#include <optional>
#include <vector>

namespace cv::warpcv::detail {

class DenseFlowCall {
public:
    /// With `usesGuess`, `flow` must hold a flow of the images' size.
    DenseFlowCall(Call& call, InputArray first, InputArray second, InputOutputArray flow,
                  Choices depths, bool usesGuess);

    Size size() const { return frames_[0]->size(); }
    const cuda::GpuMat& frame(int index) const { return *frames_[index]; }
    device::FlowField flow() const { return viewOf(target_->device()); }

    /// Its data is null if there is no guess.
    device::FlowField guess() const { return usesGuess_ ? flow() : device::FlowField{}; }

    /// Copies both frames into two planes, in which `white` stands for an 8-bit 255 and for a
    /// float 1.
    void queueFloatFrames(const device::FloatPlanes& planes, float white) const;

    void commit() { target_->commit(); }

private:
    Call& call_;
    Source frames_[2];
    std::optional<Target> target_;
    bool usesGuess_;
};

/// One allocation, which holds a pyramid with two planes on each level, and planes for the work.
class FlowMemory {
public:
    /// The first size is the largest.
    FlowMemory(const Call& call, const std::vector<Size>& levels, int workPlanes);

    const device::FloatPlanes& level(size_t index) const { return levels_[index]; }

    /// The work planes from `first`, at the size of a level. Each has room for the largest level,
    /// so stacks that start at different planes never meet.
    device::FloatPlanes work(int first, size_t level) const;

private:
    std::optional<Scratch> memory_;
    std::vector<device::FloatPlanes> levels_;
};

} // namespace cv::warpcv::detail
