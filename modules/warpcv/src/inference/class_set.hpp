// SPDX-License-Identifier: Apache-2.0
// A filter on classes, in a form that fits in a kernel's argument.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <vector>

namespace cv::warpcv::detail {

class Caller;

class ClassSet {
public:
    static constexpr unsigned kLimit = 8192;

    /// Holds every class.
    ClassSet() = default;

    /// An empty list means every class. Throws for a class that is negative or not below kLimit.
    ClassSet(const Caller& caller, const std::vector<int>& classes);

    __host__ __device__ bool has(int classId) const
    {
        const auto index = static_cast<unsigned>(classId);
        return !filters_ || (index < kLimit && (bits_[index / 32] >> index % 32 & 1U) != 0);
    }

private:
    bool filters_ = false;
    uint32_t bits_[kLimit / 32]{};
};

} // namespace cv::warpcv::detail
