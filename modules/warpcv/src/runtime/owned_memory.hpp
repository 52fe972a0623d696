// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/context.hpp"

namespace cv::warpcv::detail {

/// Device memory that an object keeps from call to call. It belongs to the context that was current
/// when it was made, which may be done while a graph is being captured.
class OwnedMemory {
public:
    /// The memory starts as a copy of `contents`, which are on the host. Without any, it is zeros
    /// for the work that follows on the call's stream. A graph does not fill it again.
    OwnedMemory(const Call& call, size_t bytes, const void* contents = nullptr);

    /// Waits for the device, as cudaFree does.
    ~OwnedMemory();

    OwnedMemory(const OwnedMemory&) = delete;
    OwnedMemory& operator=(const OwnedMemory&) = delete;

    const Context& context() const { return context_; }
    uint8_t* data() const { return static_cast<uint8_t*>(data_); }

private:
    Context context_;
    void* data_ = nullptr;
};

} // namespace cv::warpcv::detail
