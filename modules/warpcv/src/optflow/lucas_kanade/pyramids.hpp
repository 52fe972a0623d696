// SPDX-License-Identifier: Apache-2.0
// What the sparse and the dense Lucas-Kanade flows share: their settings and their pyramids.
#pragma once

#include "arguments/scratch_images.hpp"
#include "optflow/lucas_kanade/lucas_kanade_args.hpp"

#include <optional>

namespace cv::warpcv::detail {

struct LucasKanadeSettings {
    Size winSize;
    int maxLevel;
    int iters;
    bool useInitialFlow;

    /// Throws if a setting is out of range.
    TrackedWindow checkedWindow(const Caller& caller, int largestSide) const;

    int topLevel() const { return std::min(maxLevel, kMaxTrackedLevels - 1); }
};

/// Both frames, halved as by pyrDown. Level 0 is the frames themselves.
class FramePyramids {
public:
    FramePyramids(const Call& call, const cuda::GpuMat& first, const cuda::GpuMat& second,
                  int topLevel);

    const FramePair& operator[](int level) const { return levels_[level]; }

private:
    std::optional<Scratch> memory_;
    FramePair levels_[kMaxTrackedLevels]{};
};

FramePair pairOf(const cuda::GpuMat& first, const cuda::GpuMat& second);

} // namespace cv::warpcv::detail
