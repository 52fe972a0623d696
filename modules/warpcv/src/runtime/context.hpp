// SPDX-License-Identifier: Apache-2.0
// The driver's contexts, to which the handles of NVIDIA's libraries belong.
#pragma once

#include "runtime/call.hpp"

#include <functional>

namespace cv::warpcv::detail {

/// Of the current context. A reset device has a new one.
unsigned long long contextId(const Call& call);

/// A launch takes its GPU from its stream, but scratch and outputs come from the current GPU, so a
/// kernel on another GPU's stream would fault.
void requireStreamOfCurrentDevice(const Caller& caller, cudaStream_t stream);

/// The context that was current when this was made.
class Context {
public:
    explicit Context(const Call& call);

    bool isCurrent(const Call& call) const { return contextId(call) == id_; }

    /// For a destructor: runs `work` in this context. If the context is gone, as after a device
    /// reset or while the program ends, so is all that `work` would free, and it is not run.
    void cleanUp(const std::function<void()>& work) const noexcept;

    /// While it lives, the context is current in this thread.
    class Scope {
    public:
        Scope(const Caller& caller, const Context& context);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        int (*pop_)(void** context);
    };

private:
    unsigned long long id_;
    void* handle_ = nullptr;
};

} // namespace cv::warpcv::detail
