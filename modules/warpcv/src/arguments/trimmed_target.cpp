// SPDX-License-Identifier: Apache-2.0
#include "arguments/trimmed_target.hpp"

#include "arguments/transfer_images.hpp"

namespace cv::warpcv::detail {

TrimmedTarget::TrimmedTarget(Call& call, OutputArray array, Size capacity, int type)
    : call_(call), array_(array)
{
    checkOutputSize(call, capacity, type);
    // Memory that is not the GpuMat's own cannot grow, so the result is copied there.
    if (!array.isGpuMat() || array.fixedSize() || wrapsCallersMemory(array.getGpuMatRef())) {
        if (!array.isGpuMat() && !isHostImage(array))
            call.fail(Error::StsBadArg, "an output must be a GpuMat, a Mat or a UMat");
        memory_ = *scratch_.emplace(call, capacity, type);
        return;
    }
    memory_ = array.getGpuMatRef();
    call.allocate([&] { cuda::ensureSizeIsEnough(capacity, type, memory_); });
}

void TrimmedTarget::commit(Size size)
{
    if (size.empty())
        return deliver(call_, Mat(), array_);
    const cuda::GpuMat part = memory_({{}, size});
    if (!scratch_) {
        array_.getGpuMatRef() = part;
    } else if (array_.isGpuMat()) {
        Target target(call_, array_, size, part.type());
        queueMemoryCopy(call_, part, target.device());
        target.commit();
    } else {
        fetch(call_, part).copyTo(array_);
    }
}

} // namespace cv::warpcv::detail
