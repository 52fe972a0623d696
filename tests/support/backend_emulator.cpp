// SPDX-License-Identifier: Apache-2.0
#include "emulator/emulator.hpp"
#include "support/backend.hpp"

namespace backend {

bool isEmulator()
{
    return true;
}

void confineAccess(const cv::cuda::GpuMat& view)
{
    emulator::confineAccess(view.data, view.cols * view.elemSize(), view.rows, view.step);
}

void setReverseOrder(bool reverse)
{
    emulator::setReverseOrder(reverse);
}

std::optional<Activity> observe(const std::function<void()>& work)
{
    const emulator::Counters& now = emulator::counters();
    const Activity before{now.launches, now.allocations, now.copies, now.streamWaits,
                          now.deviceWaits};
    work();
    return Activity{now.launches - before.launches, now.allocations - before.allocations,
                    now.copies - before.copies, now.streamWaits - before.streamWaits,
                    now.deviceWaits - before.deviceWaits};
}

std::optional<CapturedGraph> capture(cv::cuda::Stream& /*stream*/,
                                     const std::function<void()>& /*work*/)
{
    return std::nullopt;
}

} // namespace backend
