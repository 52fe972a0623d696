// SPDX-License-Identifier: Apache-2.0
#include "bgsegm/mixture_memory.hpp"

namespace cv::warpcv::detail {

bool MixtureMemory::hasModel(const Call& call) const
{
    if (blocks_.empty())
        return false;
    const Context& context = blocks_.back().context();
    if (context.isCurrent(call))
        return true;
    if (context.exists())
        call.fail(Error::StsBadArg,
                  "the background model is on another GPU; make that one current");
    return false;
}

void MixtureMemory::update(const Call& call, Size size, int type, device::ModeLayout layout,
                           int modes, const std::function<void(const device::Mixtures&)>& queue)
{
    const bool continues = hasModel(call) && size == size_ && type == type_;
    if (continues && modes <= mixtures_.modes)
        return queue(mixtures(modes));
    // A graph would repeat the copy below, and so go back to the old model at every replay.
    if (continues && call.isCapturing())
        call.fail(Error::StsBadArg, "nmixtures cannot be raised in a call that is being captured");
    const auto pixels = static_cast<unsigned>(alignSize(size.area(), device::kMixtureThreads));
    device::Mixtures larger{nullptr, pixels, modes};
    std::list<OwnedMemory> added;
    larger.data = added.emplace_back(call, larger.offsetOf(layout, modes)).data();
    if (continues)
        call.check(cudaMemcpyAsync(larger.data, mixtures_.data,
                                   mixtures_.offsetOf(layout, mixtures_.modes),
                                   cudaMemcpyDeviceToDevice, call.stream()));
    queue(larger);
    if (!call.isCapturing())
        blocks_.clear();
    blocks_.splice(blocks_.end(), added);
    mixtures_ = larger;
    size_ = size;
    type_ = type;
}

device::Mixtures MixtureMemory::mixtures(int modes) const
{
    return {mixtures_.data, mixtures_.pixels, std::min(modes, mixtures_.modes)};
}

} // namespace cv::warpcv::detail
