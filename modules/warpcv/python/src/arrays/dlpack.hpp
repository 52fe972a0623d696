// SPDX-License-Identifier: Apache-2.0
// Both sides of DLPack's Python protocol, and the C table that some libraries offer beside it.
#pragma once

#include "arrays/array.hpp"

#include <cuda_runtime_api.h>
#include <dlpack/dlpack.h>
#include <nanobind/nanobind.h>

#include <memory>

namespace cv::warpcv::python {

namespace nb = nanobind;

/// Keeps an array's memory alive. It may be released without the GIL.
using Owner = std::shared_ptr<const void>;

/// The layout of DLPack 1.3's DLPackExchangeAPI. Distributions ship an older header.
struct ExchangeTable {
    uint32_t major, minor;
    const ExchangeTable* older;
    void* unused[3];
    int (*describe)(void* object, DLTensor* tensor);
    int (*currentStream)(DLDeviceType type, int32_t device, void** stream);
};

/// Returns null if arrays of this Python type have only the slower Python protocol.
const ExchangeTable* exchangeTableOf(nb::handle type);

/// Describes an array for as long as the caller holds it.
DLTensor describe(const ExchangeTable& table, nb::handle array);

DLDevice deviceOf(nb::handle array);

inline bool isOnGpu(const DLDevice& device)
{
    return device.device_type == kDLCUDA || device.device_type == kDLCUDAManaged;
}

Array arrayOf(const DLTensor& tensor);

struct SharedArray {
    Array array;
    Owner owner;
    bool readOnly = false;
};

/// Calls `__dlpack__`. The array's library makes `reader` wait for the array, unless it is null.
SharedArray importArray(nb::handle array, cudaStream_t reader);

/// The caller must call the tensor's deleter.
DLManagedTensor* exportTensor(const SharedArray& shared, int device);

/// Returns the capsule that `__dlpack__` gives.
nb::object exportCapsule(const SharedArray& shared, int device, bool versioned);

} // namespace cv::warpcv::python
