// SPDX-License-Identifier: Apache-2.0
#include "support/reference_kernels.hpp"

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>

namespace perf {
namespace {

constexpr unsigned kCopyThreads = 256;

__device__ uint64_t nanoseconds()
{
    uint64_t now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

__global__ void delayKernel(uint64_t duration)
{
    const uint64_t start = nanoseconds();
    while (nanoseconds() - start < duration) {
    }
}

__global__ void emptyKernel() {}

struct CopyArgs {
    const uint4* source;
    uint4* target;
    size_t reads, writes;
    unsigned readsPerBlock, writesPerBlock;
};

template <int Accesses>
__global__ void copyKernel(const CopyArgs args)
{
    // The stored value varies, since memory moves constant data faster.
    uint4 value = make_uint4(threadIdx.x * 0x9E3779B1U, blockIdx.x * 0x85EBCA6BU, 0, 0);
    uint4 loaded[Accesses] = {};
#pragma unroll
    for (int k = 0; k < Accesses; ++k) {
        const unsigned i = k * kCopyThreads + threadIdx.x;
        const size_t index = size_t{blockIdx.x} * args.readsPerBlock + i;
        if (i < args.readsPerBlock && index < args.reads)
            loaded[k] = args.source[index];
    }
    for (const uint4& part : loaded)
        value = make_uint4(value.x + part.x, value.y + part.y, value.z + part.z, value.w + part.w);
#pragma unroll
    for (int k = 0; k < Accesses; ++k) {
        const unsigned i = k * kCopyThreads + threadIdx.x;
        const size_t index = size_t{blockIdx.x} * args.writesPerBlock + i;
        if (i < args.writesPerBlock && index < args.writes)
            args.target[index] = value;
    }
    // Stops the compiler from removing the loads of threads that store nothing.
    if ((value.x ^ value.y ^ value.z ^ value.w) == 1)
        args.target[0] = value;
}

template <class... Arguments>
cudaError_t launch(void (*kernel)(Arguments...), unsigned blocks, unsigned threads,
                   cudaStream_t stream, Arguments... arguments)
{
    const cudaLaunchConfig_t config{blocks, threads, 0, stream, nullptr, 0};
    return cudaLaunchKernelEx(&config, kernel, arguments...);
}

size_t divideUp(size_t value, size_t divisor)
{
    return (value + divisor - 1) / divisor;
}

template <int Accesses>
cudaError_t launchCopyOf(const Traffic& traffic, const CopyShape& shape, cudaStream_t stream)
{
    constexpr unsigned kPerBlock = Accesses * kCopyThreads;
    constexpr unsigned kPerCacheLine = 8;
    const size_t reads = divideUp(traffic.readBytes, sizeof(uint4));
    const size_t writes = traffic.writtenBytes / sizeof(uint4);
    const auto blocks = static_cast<unsigned>(divideUp(std::max(reads, writes), kPerBlock));
    const auto share = [&](size_t total) {
        const auto lines = static_cast<unsigned>(divideUp(total, size_t{blocks} * kPerCacheLine));
        return shape.spread ? lines * kPerCacheLine : kPerBlock;
    };
    const CopyArgs args{static_cast<const uint4*>(traffic.source),
                        static_cast<uint4*>(traffic.target),
                        reads,
                        writes,
                        share(reads),
                        share(writes)};
    return launch(copyKernel<Accesses>, blocks, kCopyThreads, stream, args);
}

} // namespace

cudaError_t launchDelay(double microseconds, cudaStream_t stream)
{
    return launch(delayKernel, 1, 1, stream, static_cast<uint64_t>(microseconds * 1000));
}

cudaError_t launchEmpty(cudaStream_t stream)
{
    return launch(emptyKernel, 1, 1, stream);
}

cudaError_t launchCopy(const Traffic& traffic, const CopyShape& shape, cudaStream_t stream)
{
    switch (shape.accessesPerThread) {
    case 1:
        return launchCopyOf<1>(traffic, shape, stream);
    case 2:
        return launchCopyOf<2>(traffic, shape, stream);
    case 4:
        return launchCopyOf<4>(traffic, shape, stream);
    default:
        return launchCopyOf<8>(traffic, shape, stream);
    }
}

} // namespace perf
