// SPDX-License-Identifier: Apache-2.0
// The only code that knows DLPack's structs.
#pragma once

#include "runtime/call.hpp"

#include <memory>
#include <vector>

struct DLManagedTensor;

namespace cv::warpcv::detail {

/// An array in device memory. Its dimensions are in row-major order, and the last is contiguous.
struct StridedArray {
    void* data;
    int depth; ///< OpenCV's, or DEPTH_16BF.
    std::vector<int> sizes;
    std::vector<size_t> steps; ///< In bytes.
};

/// The tensor keeps `owner` until its deleter is called.
DLManagedTensor* exportArray(const Caller& caller, const StridedArray& array,
                             std::shared_ptr<const void> owner);

/// Describes the tensor. Throws unless it is a valid StridedArray on the current device.
StridedArray arrayIn(const Caller& caller, const DLManagedTensor* tensor);

void releaseTensor(DLManagedTensor* tensor);

} // namespace cv::warpcv::detail
