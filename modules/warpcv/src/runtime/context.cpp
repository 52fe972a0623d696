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

/// cudaStreamGetDevice would do this, but CUDA has it only from 12.8.
int deviceOf(const Caller& caller, cudaStream_t stream)
{
    const ContextFunctions& functions = driver(caller);
    void* context = nullptr;
    int owner = 0;
    checkStatus(caller, kDriverName, functions.getOfStream(stream, &context));
    checkStatus(caller, kDriverName, functions.push(context));
    const int status = functions.getDevice(&owner);
    functions.pop(&context);
    checkStatus(caller, kDriverName, status);
    return owner;
}

} // namespace

int currentDevice(const Caller& caller)
{
    int device = 0;
    caller.check(cudaGetDevice(&device));
    return device;
}

unsigned long long contextId(const Caller& caller)
{
    unsigned long long id = 0;
    checkStatus(caller, kDriverName, driver(caller).getId(nullptr, &id));
    return id;
}

unsigned long long contextIdOrNone(const Caller& caller)
{
    // Asking for the ID of no context would show as an error in compute-sanitizer.
    void* context = nullptr;
    if (driver(caller).getCurrent(&context) != 0 || context == nullptr)
        return ULLONG_MAX;
    unsigned long long id = 0;
    return driver(caller).getId(nullptr, &id) == 0 ? id : ULLONG_MAX;
}

void makeContextCurrent(const Caller& caller)
{
    const OwnWork own;
    const OutsideCapture mayFree;
    caller.check(cudaFree(nullptr));
}

bool hasSeveralDevices(const Caller& caller)
{
    static const int devices = [&] {
        int count = 0;
        caller.check(cudaGetDeviceCount(&count));
        return count;
    }();
    return devices > 1;
}

bool isOfCurrentDevice(const Caller& caller, cudaStream_t stream)
{
    return !hasSeveralDevices(caller) || stream == nullptr ||
           deviceOf(caller, stream) == currentDevice(caller);
}

void requireStreamOfCurrentDevice(const Caller& caller, cudaStream_t stream)
{
    if (isOfCurrentDevice(caller, stream))
        return;
    const int owner = deviceOf(caller, stream);
    caller.fail(Error::StsBadArg,
                cv::format("the stream belongs to GPU %d, and the current GPU is %d; call "
                           "setDevice(%d) first",
                           owner, currentDevice(caller), owner));
}

Context::Context(const Caller& caller) : id_(contextId(caller))
{
    checkStatus(caller, kDriverName, driver(caller).getCurrent(&handle_));
}

bool Context::isStillCurrent(const Caller& caller) const
{
    void* current = nullptr;
    return driver(caller).getCurrent(&current) == 0 && current == handle_;
}

bool Context::exists() const noexcept
{
    int device = 0;
    unsigned long long id = 0;
    return cudaGetDevice(&device) == cudaSuccess &&
           driver(Caller("warpcv")).getId(handle_, &id) == 0 && id == id_;
}

void Context::cleanUp(const std::function<void()>& work) const noexcept
{
    const ContextFunctions& functions = driver(Caller("warpcv"));
    if (!exists() || functions.push(handle_) != 0)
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
