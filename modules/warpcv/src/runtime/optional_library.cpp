// SPDX-License-Identifier: Apache-2.0
#include "runtime/optional_library.hpp"

#include "runtime/scratch.hpp"

#include <dlfcn.h>

namespace cv::warpcv::detail {

void* findFunction(const Caller& caller, const std::string& file, const char* name)
{
    if (void* function = dlsym(RTLD_DEFAULT, name))
        return function;
    void* library = dlopen(file.c_str(), RTLD_LAZY);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr)
        caller.fail(Error::StsNotImplemented,
                    cv::format("this call needs %s from %s, which must be installed where the "
                               "loader finds it (%s)",
                               name, file.c_str(), dlerror()));
    return function;
}

void checkStatus(const Caller& caller, const char* library, int status)
{
    if (status != 0)
        caller.fail(Error::GpuApiCallError,
                    cv::format("%s failed with status %d", library, status));
}

unsigned long long contextId(const Call& call)
{
    // Any use of the stream makes the runtime's context current in a new thread.
    isCapturing(call);
    using GetId = int(void* context, unsigned long long* id);
    static auto* const getId =
        reinterpret_cast<GetId*>(findFunction(call, "libcuda.so.1", "cuCtxGetId"));
    unsigned long long id = 0;
    checkStatus(call, "the CUDA driver", getId(nullptr, &id));
    return id;
}

} // namespace cv::warpcv::detail
