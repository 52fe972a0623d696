// SPDX-License-Identifier: Apache-2.0
// The benchmarks' own kernels: a delay, an empty launch and a plain copy.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace perf {

/// Keeps the stream busy, so that the host can queue what follows before any of it runs.
cudaError_t launchDelay(double microseconds, cudaStream_t stream);

cudaError_t launchEmpty(cudaStream_t stream);

/// The memory that a call reads and writes. Both pointers are aligned to 16 bytes.
struct Traffic {
    const void* source;
    size_t readBytes;
    void* target;
    size_t writtenBytes;
};

struct CopyShape {
    int accessesPerThread; ///< 1, 2, 4 or 8.
    bool spread;           ///< Every block does its share of both reads and writes.
};

/// Reads and writes the traffic's bytes with 16-byte accesses, and does nothing else.
cudaError_t launchCopy(const Traffic& traffic, const CopyShape& shape, cudaStream_t stream);

} // namespace perf
