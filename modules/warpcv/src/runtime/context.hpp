// SPDX-License-Identifier: Apache-2.0
// The driver's contexts, to which the handles of NVIDIA's libraries belong.
#pragma once

#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// Of the current context. A reset device has a new one.
unsigned long long contextId(const Call& call);

/// The context that was current when this was made.
class Context {
public:
    explicit Context(const Call& call);

    bool isCurrent(const Call& call) const { return contextId(call) == id_; }

    /// Not after its device was reset, or while the program ends.
    bool exists(const Caller& caller) const;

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
