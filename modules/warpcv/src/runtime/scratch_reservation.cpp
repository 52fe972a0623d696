// SPDX-License-Identifier: Apache-2.0
#include "runtime/scratch_reservation.hpp"

#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {

ScratchReservation::~ScratchReservation()
{
    const OwnWork own;
    for (const auto& entry : shares_) {
        entry.first->changeLimit(-entry.second.bytes);
        entry.second.context.cleanUp([&] { entry.first->shrinkToLimit(); });
    }
}

void ScratchReservation::cover(const Call& call, size_t bytes)
{
    const OwnWork own;
    StreamAllocator& allocator = scratchAllocator(call);
    const std::lock_guard lock(mutex_);
    Share& share = shares_.try_emplace(&allocator, call).first->second;
    // A pool outlives a device reset.
    if (!share.context.isCurrent(call))
        share.context = Context(call);
    if (const auto wanted = static_cast<ptrdiff_t>(bytes); wanted > share.bytes) {
        allocator.changeLimit(wanted - share.bytes);
        share.bytes = wanted;
    }
}

} // namespace cv::warpcv::detail
