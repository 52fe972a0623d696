// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/context.hpp"
#include "runtime/stream_allocator.hpp"

#include <map>
#include <mutex>

namespace cv::warpcv::detail {

/// Lets the GPU keep more scratch memory between calls for as long as this lives. It is for objects
/// whose calls take gigabytes, which would otherwise be mapped anew each time. It owns no memory,
/// so such an object can still serve several threads and streams at once.
class ScratchReservation {
public:
    ScratchReservation() = default;
    ~ScratchReservation();
    ScratchReservation(const ScratchReservation&) = delete;
    ScratchReservation& operator=(const ScratchReservation&) = delete;

    /// Raises the reservation on the current GPU to at least `bytes`.
    void cover(const Call& call, size_t bytes);

private:
    struct Share {
        explicit Share(const Call& call) : context(call) {}

        Context context;
        ptrdiff_t bytes = 0;
    };

    std::mutex mutex_;
    std::map<StreamAllocator*, Share> shares_;
};

} // namespace cv::warpcv::detail
