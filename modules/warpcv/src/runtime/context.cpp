// SPDX-License-Identifier: Apache-2.0
#include "runtime/context.hpp"

#include "runtime/optional_library.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {
namespace {

constexpr const char* kDriverName = "the CUDA driver";

struct ContextFunctions {
    int (*getCurrent)(void** context) = nullptr;
    int (*getId)(void* context, unsigned long long* id) = nullptr;
    int (*push)(void* context) = nullptr;
    int (*pop)(void** context) = nullptr;

    explicit ContextFunctions(const Caller& caller)
    {
        const std::string file = "libcuda.so.1";
        findFunction(caller, file, "cuCtxGetCurrent", getCurrent);
        findFunction(caller, file, "cuCtxGetId", getId);
        findFunction(caller, file, "cuCtxPushCurrent_v2", push);
        findFunction(caller, file, "cuCtxPopCurrent_v2", pop);
    }
};

const ContextFunctions& driver(const Caller& caller)
{
    static const ContextFunctions functions(caller);
    return functions;
}

} // namespace

unsigned long long contextId(const Call& call)
{
    // Any use of the stream makes the runtime's context current in a new thread.
    isCapturing(call);
    unsigned long long id = 0;
    checkStatus(call, kDriverName, driver(call).getId(nullptr, &id));
    return id;
}

Context::Context(const Call& call) : id_(contextId(call))
{
    checkStatus(call, kDriverName, driver(call).getCurrent(&handle_));
}

bool Context::exists(const Caller& caller) const
{
    int device = 0;
    unsigned long long id = 0;
    return cudaGetDevice(&device) == cudaSuccess && driver(caller).getId(handle_, &id) == 0 &&
           id == id_;
}

Context::Scope::Scope(const Caller& caller, const Context& context) : pop_(driver(caller).pop)
{
    checkStatus(caller, kDriverName, driver(caller).push(context.handle_));
}

Context::Scope::~Scope()
{
    void* popped = nullptr;
    pop_(&popped);
}

} // namespace cv::warpcv::detail
