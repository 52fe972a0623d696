// SPDX-License-Identifier: Apache-2.0
// The part of CUPTI's callback API that WarpCV uses. It reports the functions that have an ApiCall.
#include "emulator/cupti.hpp"
#include "emulator/emulator.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace {

constexpr int kDriverApi = 1;
constexpr int kRuntimeApi = 2;
constexpr int kInvalidParameter = 1;
constexpr int kHasSubscriber = 39;

/// A function's ID is its index plus one.
constexpr std::array<std::string_view, 17> kNames{"cuDriverGetVersion",
                                                  "cuLaunchKernelEx",
                                                  "cudaLaunchKernelExC",
                                                  "cudaMemcpy2DAsync",
                                                  "cudaMemset2DAsync",
                                                  "cudaMalloc",
                                                  "cudaFree",
                                                  "cudaFreeAsync",
                                                  "cudaStreamDestroy",
                                                  "cudaStreamQuery",
                                                  "cudaStreamSynchronize",
                                                  "cudaStreamWaitEvent",
                                                  "cudaStreamAddCallback",
                                                  "cudaDeviceSynchronize",
                                                  "cudaDeviceReset",
                                                  "cudaEventRecord",
                                                  "cudaEventQuery"};

using Callback = void (*)(void* data, int domain, uint32_t function, const int* site);

std::atomic<Callback> callback = nullptr;
void* callbackData = nullptr;
std::array<std::atomic<bool>, kNames.size()> enabled{};

int domainOf(std::string_view name)
{
    return name.substr(0, 4) == "cuda" ? kRuntimeApi : kDriverApi;
}

bool exists(int domain, uint32_t function)
{
    return function >= 1 && function <= kNames.size() && domainOf(kNames[function - 1]) == domain;
}

void announce(std::string_view name, int site)
{
    const Callback subscriber = callback;
    if (subscriber == nullptr || emulator::quirks().cuptiIsTaken)
        return;
    const auto index = std::find(kNames.begin(), kNames.end(), name) - kNames.begin();
    if (enabled.at(index))
        subscriber(callbackData, domainOf(name), index + 1, &site);
}

} // namespace

emulator::ApiCall::ApiCall(const char* name) : name_(name)
{
    announce(name, 0);
}

emulator::ApiCall::~ApiCall()
{
    announce(name_, 1);
}

extern "C" int cuDriverGetVersion(int* version)
{
    const emulator::ApiCall call;
    return cudaDriverGetVersion(version);
}

extern "C" int cuptiSubscribe(void** /*subscriber*/, Callback function, void* data)
{
    if (callback != nullptr || emulator::quirks().cuptiIsTaken)
        return kHasSubscriber;
    callbackData = data;
    callback = function;
    return 0;
}

extern "C" int cuptiEnableCallback(uint32_t enable, void* /*subscriber*/, int domain,
                                   uint32_t function)
{
    if (!exists(domain, function))
        return kInvalidParameter;
    enabled[function - 1] = enable != 0;
    return 0;
}

extern "C" int cuptiEnableDomain(uint32_t enable, void* subscriber, int domain)
{
    for (uint32_t function = 1; function <= kNames.size(); ++function)
        cuptiEnableCallback(enable, subscriber, domain, function);
    return 0;
}

extern "C" int cuptiGetCallbackName(int domain, uint32_t function, const char** name)
{
    if (!exists(domain, function))
        return kInvalidParameter;
    *name = kNames[function - 1].data();
    return 0;
}
