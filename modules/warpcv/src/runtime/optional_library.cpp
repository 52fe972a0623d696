// SPDX-License-Identifier: Apache-2.0
#include "runtime/optional_library.hpp"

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

} // namespace cv::warpcv::detail
