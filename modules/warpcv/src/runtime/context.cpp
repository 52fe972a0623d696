// SPDX-License-Identifier: Apache-2.0
#include "runtime/context.hpp"

#include "runtime/optional_library.hpp"

namespace cv::warpcv::detail {
namespace {

constexpr const char* kDriverName = "the CUDA driver";

struct ContextFunctions {
    int (*getCurrent)(void** context) = nullptr;
    int (*getId)(void* context, unsigned long long* id) = nullptr;
    int (*getDevice)(int* device) = nullptr;
    int (*getOfStream)(cudaStream_t stream, void** context) = nullptr;
    int (*push)(void* context) = nullptr;
    int (*pop)(void** context) = nullptr;

    explicit ContextFunctions(const Caller& caller)
    {
        const std::string file = "libcuda.so.1";
        findFunction(caller, file, "cuCtxGetCurrent", getCurrent);
        findFunction(caller, file, "cuCtxGetId", getId);
        findFunction(caller, file, "cuCtxGetDevice", getDevice);
        findFunction(caller, file, "cuStreamGetCtx", getOfStream);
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
    // The Call has used its stream, which makes the runtime's context current in a new thread.
    unsigned long long id = 0;
    checkStatus(call, kDriverName, driver(call).getId(nullptr, &id));
    return id;
}

void requireStreamOfCurrentDevice(const Caller& caller, cudaStream_t stream)
{
    static const int devices = [&] {
        int count = 0;
        caller.check(cudaGetDeviceCount(&count));
        return count;
    }();
    if (devices == 1)
        return;
    // cudaStreamGetDevice would do this, but CUDA has it only from 12.8.
    const ContextFunctions& functions = driver(caller);
    void* context = nullptr;
    int owner = 0;
    checkStatus(caller, kDriverName, functions.getOfStream(stream, &context));
    checkStatus(caller, kDriverName, functions.push(context));
    const int status = functions.getDevice(&owner);
    functions.pop(&context);
    checkStatus(caller, kDriverName, status);
    int current = 0;
    caller.check(cudaGetDevice(&current));
    if (owner != current)
        caller.fail(Error::StsBadArg,
                    cv::format("the stream belongs to GPU %d, and the current GPU is %d; call "
                               "setDevice(%d) first",
                               owner, current, owner));
}

Context::Context(const Call& call) : id_(contextId(call))
{
    checkStatus(call, kDriverName, driver(call).getCurrent(&handle_));
}

void Context::cleanUp(const std::function<void()>& work) const noexcept
{
    const ContextFunctions& functions = driver(Caller("warpcv"));
    int device = 0;
    unsigned long long id = 0;
    if (cudaGetDevice(&device) != cudaSuccess || functions.getId(handle_, &id) != 0 || id != id_ ||
        functions.push(handle_) != 0)
        return;
    const OutsideCapture mayWait;
    work();
    void* popped = nullptr;
    functions.pop(&popped);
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
