// SPDX-License-Identifier: Apache-2.0
// Shorthand for rows of the operation table whose functions take any type, or several images.
#pragma once

#include "support/operations.hpp"

// The arguments name the images `src` and `dst`, and leave out the stream.
#define RUN(function, ...)                                                                         \
    [=]([[maybe_unused]] const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,                 \
        cv::cuda::Stream& stream) { cv::warpcv::function(__VA_ARGS__, stream); }

#define REFERENCE(...) [=](const cv::Mat& src) -> cv::Mat { return __VA_ARGS__; }

/// For a CPU function whose arguments name its output `dst`.
#define ON_CPU(function, ...)                                                                      \
    [=](const cv::Mat& src) {                                                                      \
        cv::Mat dst;                                                                               \
        cv::function(__VA_ARGS__);                                                                 \
        return dst;                                                                                \
    }

namespace support {

/// Several images travel as one, one below the other. This is number `index` of `count`.
template <class Image>
Image part(const Image& whole, int index, int count = 2)
{
    return whole.empty()
               ? whole
               : whole.rowRange(whole.rows / count * index, whole.rows / count * (index + 1));
}

inline cv::Mat stacked(const std::vector<cv::Mat>& parts)
{
    cv::Mat whole;
    cv::vconcat(parts, whole);
    return whole;
}

/// Starts as an exact operation that refuses no type, and has a specialised and a generic kernel.
class Row {
public:
    Row(const char* name, const std::vector<int>& types, Operation::Run run,
        Operation::Reference reference)
        : operation_{name, types, std::move(run), std::move(reference)}
    {
        operation_.refusedTypes = {};
        operation_.kernelChoices = {{}, {0, {}, true}};
    }

    Row& inPlace() { return set(&Operation::worksInPlace, true); }
    Row& within(double share) { return set(&Operation::relativeTolerance, share); }
    Row& approximate() { return set(&Operation::approximate, true); }
    Row& ofParts(int count) { return set(&Operation::granule, cv::Size(1, count)); }
    Row& refusing(const std::vector<int>& types) { return set(&Operation::refusedTypes, types); }
    Row& withOneKernel()
    {
        return set(&Operation::kernelChoices, decltype(Operation::kernelChoices){{}});
    }

    template <class Member, class Value>
    Row& set(Member Operation::*member, const Value& value)
    {
        operation_.*member = value;
        return *this;
    }

    operator Operation() const { return operation_; }

private:
    Operation operation_;
};

} // namespace support
