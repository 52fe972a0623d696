// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/call.hpp"

#include <memory>

namespace cv::warpcv::detail {

/// An int that a kernel stores straight into the host's memory. That spares a copy, which would
/// take as long as a small kernel does.
class HostCount {
public:
    explicit HostCount(const Call& call);
    ~HostCount();
    HostCount(const HostCount&) = delete;
    HostCount& operator=(const HostCount&) = delete;

    uint8_t* address() const { return word_; }

    /// Waits for the call's stream.
    int read();

private:
    struct SpareWords;

    const Call& call_;
    std::shared_ptr<SpareWords> spare_;
    uint8_t* word_ = nullptr;
    bool isWritten_ = false;
};

} // namespace cv::warpcv::detail
