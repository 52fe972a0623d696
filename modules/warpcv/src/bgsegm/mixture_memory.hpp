// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "bgsegm/mixture_args.hpp"
#include "runtime/owned_memory.hpp"

#include <list>

namespace cv::warpcv::detail {

/// A subtractor's model on the device, which follows the size of the frames and the number of
/// modes.
class MixtureMemory {
public:
    /// Whether there is a model. A device reset ends it. Throws if it is on another GPU.
    bool hasModel(const Call& call) const;

    /// Calls `queue` with a model for frames of this kind that has room for `modes` modes. That is
    /// the present model if it is of the same kind, and is empty otherwise. If anything throws, the
    /// present model stays.
    void update(const Call& call, Size size, int type, device::ModeLayout layout, int modes,
                const std::function<void(const device::Mixtures&)>& queue);

    /// There must be a model. No more than `modes` are used.
    device::Mixtures mixtures(int modes) const;

    Size size() const { return size_; }
    int type() const { return type_; }

    /// Alternates from frame to frame: see device::inTurn.
    bool nextDirection() { return goesBackwards_ = !goesBackwards_; }

private:
    /// The last is in use. Memory cannot be freed during a graph's capture, so others may linger.
    std::list<OwnedMemory> blocks_;
    device::Mixtures mixtures_{};
    Size size_;
    int type_ = -1;
    bool goesBackwards_ = false;
};

} // namespace cv::warpcv::detail
