// SPDX-License-Identifier: Apache-2.0
#include "optflow/dense_call.hpp"

#include "optflow/frames_launch.hpp"

namespace cv::warpcv::detail {

DenseFlowCall::DenseFlowCall(Call& call, InputArray first, InputArray second, InputOutputArray flow,
                             Choices depths, bool usesGuess)
    : call_(call), frames_{{call, first, "I0"}, {call, second, "I1"}}, usesGuess_(usesGuess)
{
    frames_[0].requireType(depths, anyOf(1));
    frames_[1].requireTypeOf(frames_[0]);
    frames_[1].requireSizeOf(frames_[0]);
    // Positions are floats, and the planes' indices have 32 bits.
    frames_[0].requireAtMost(1 << 28, 1 << 21);
    if (usesGuess && (flow.size() != size() || flow.type() != CV_32FC2))
        call.fail(Error::StsBadArg, cv::format("flow must hold a first guess: CV_32FC2 of %dx%d",
                                               size().width, size().height));
    target_.emplace(call, flow, size(), CV_32FC2);
    if (usesGuess)
        target_->keepValues();
    for (Source& frame : frames_)
        frame.keepApartFrom(target_->device());
}

void DenseFlowCall::queueFloatFrames(const device::FloatPlanes& planes, float white) const
{
    const bool areBytes = frame(0).depth() == CV_8U;
    call_.check(launchFloatFrames({{viewOf(frame(0)), viewOf(frame(1))},
                                   areBytes,
                                   areBytes ? white / UINT8_MAX : white,
                                   planes},
                                  call_.stream()));
}

FlowMemory::FlowMemory(const Call& call, const std::vector<Size>& levels, int workPlanes)
{
    size_t floats = 0;
    for (const Size& size : levels)
        floats +=
            size_t{2} *
            levels_.emplace_back(device::FloatPlanes{nullptr, size.width, size.height}).area();
    const size_t ofWork = size_t{levels_[0].area()} * workPlanes;
    uint8_t* next =
        memory_.emplace(call, (ofWork + floats) * sizeof(float)).data() + ofWork * sizeof(float);
    for (device::FloatPlanes& level : levels_) {
        level.data = next;
        next = level.at(2, 0);
    }
}

device::FloatPlanes FlowMemory::work(int first, size_t level) const
{
    return {memory_->data() + sizeof(float) * levels_[0].area() * first, levels_[level].cols,
            levels_[level].rows};
}

} // namespace cv::warpcv::detail
