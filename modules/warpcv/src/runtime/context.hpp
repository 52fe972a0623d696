// SPDX-License-Identifier: Apache-2.0
// The driver's contexts, to which the handles of NVIDIA's libraries belong.
#pragma once

#include "runtime/call.hpp"

#include <functional>

namespace cv::warpcv::detail {

int currentDevice(const Caller& caller);

/// The ID of the current context. A device reset changes it. A new thread has no current context
/// until it opens a Call or calls makeContextCurrent.
unsigned long long contextId(const Caller& caller);

/// The current context's ID, or one that no context has if there is none.
unsigned long long contextIdOrNone(const Caller& caller);

/// Creates the current GPU's context if need be, and makes it current in this thread.
void makeContextCurrent(const Caller& caller);

bool isOfCurrentDevice(const Caller& caller, cudaStream_t stream);

/// Whether the machine has more than one GPU.
bool hasSeveralDevices(const Caller& caller);

/// Throws if the stream belongs to another GPU. A launch runs on its stream's GPU, but scratch and
/// outputs come from the current GPU, so the kernel would fault.
void requireStreamOfCurrentDevice(const Caller& caller, cudaStream_t stream);

/// The context that was current when this object was constructed.
class Context {
public:
    explicit Context(const Caller& caller);

    unsigned long long id() const { return id_; }

    bool isCurrent(const Caller& caller) const { return contextId(caller) == id_; }

    /// A faster isCurrent, for when no device reset can have come between.
    bool isStillCurrent(const Caller& caller) const;

    /// False after a device reset, and once the program is exiting.
    bool exists() const noexcept;

    /// Runs `work` in this context, for a destructor. If the context is gone, as after a device
    /// reset or at program exit, its resources are gone too, and `work` is skipped.
    void cleanUp(const std::function<void()>& work) const noexcept;

    /// Makes the context current in this thread for a scope.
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
