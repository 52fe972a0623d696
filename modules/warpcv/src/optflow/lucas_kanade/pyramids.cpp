// SPDX-License-Identifier: Apache-2.0
#include "optflow/lucas_kanade/pyramids.hpp"

#include "runtime/scalar_checks.hpp"
#include "warping/steps.hpp"

namespace cv::warpcv::detail {

TrackedWindow LucasKanadeSettings::checkedWindow(const Caller& caller, int largestSide) const
{
    requireWithin(caller, winSize.width, 3, largestSide, "winSize.width");
    requireWithin(caller, winSize.height, 3, largestSide, "winSize.height");
    requireWithin(caller, maxLevel, 0, INT_MAX, "maxLevel");
    requireWithin(caller, iters, 0, 10000, "iters");
    return {winSize.width, winSize.height, iters};
}

FramePair pairOf(const cuda::GpuMat& first, const cuda::GpuMat& second)
{
    return {{viewOf(first), viewOf(second)}, first.cols, first.rows};
}

FramePyramids::FramePyramids(const Call& call, const cuda::GpuMat& first,
                             const cuda::GpuMat& second, int topLevel)
{
    levels_[0] = pairOf(first, second);
    if (topLevel == 0)
        return;
    size_t bytes = 0;
    for (int i = 1; i <= topLevel; ++i) {
        const int cols = (levels_[i - 1].cols + 1) / 2;
        const size_t step = alignSize(cols * first.elemSize(), 32);
        levels_[i] = {{{nullptr, step}, {nullptr, step}}, cols, (levels_[i - 1].rows + 1) / 2};
        bytes += 2 * step * levels_[i].rows;
    }
    uint8_t* next = memory_.emplace(call, bytes).data();
    for (int i = 1; i <= topLevel; ++i) {
        for (device::Plane& frame : levels_[i].frames)
            frame.data = std::exchange(next, next + frame.step * levels_[i].rows);
    }

    if (first.type() == CV_8UC1) {
        for (int done = 0; done < topLevel; done += kHalvingsPerLaunch) {
            HalvingJob job{{}, std::min(topLevel - done, kHalvingsPerLaunch)};
            std::copy_n(levels_ + done, job.halvings + 1, job.levels);
            call.check(launchHalvings(job, call.stream()));
        }
        return;
    }
    for (const int frame : {0, 1}) {
        const auto image = [&](int i) {
            const device::Plane& plane = levels_[i].frames[frame];
            return cuda::GpuMat(levels_[i].rows, levels_[i].cols, first.type(), plane.data,
                                plane.step);
        };
        for (int i = 1; i <= topLevel; ++i)
            queuePyrDown(call, image(i - 1), image(i));
    }
}

} // namespace cv::warpcv::detail
