// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "inference/drawing/drawing_launch.hpp"
#include "opencv2/warpcv/drawing.hpp"
#include "runtime/call.hpp"
#include "runtime/memory_span.hpp"

namespace cv::warpcv::detail {

/// The frames and lists of a drawing call. The constructor checks them.
class ScenePlan {
public:
    ScenePlan(const Call& call, const Frames& frames, const DeviceDetections& lists,
              const std::vector<int>& onlyClasses);

    /// Whether there is no frame to draw on.
    bool isEmpty() const { return frames_.empty(); }

    /// Throws if a frame overlaps that memory.
    void requireApartFrom(const MemorySpan& other, const char* name) const;

    /// The colours of `param`, converted for the frames.
    Palette paletteOf(const DrawParams& param, float opacity) const;

    /// Queues the launches, and finishes the call.
    template <class Style>
    void draw(const Style& style)
    {
        for (size_t done = 0; done < frames_.size(); done += kCanvasesPerLaunch)
            call_.check(launchDrawing(sceneFrom(static_cast<int>(done)), style, call_.stream()));
        call_.finish();
    }

private:
    const Scene& sceneFrom(int first);

    const Call& call_;
    const std::vector<ImageView>& frames_;
    DeviceDetections lists_;
    Scene scene_{};
};

} // namespace cv::warpcv::detail
