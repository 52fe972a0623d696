// SPDX-License-Identifier: Apache-2.0
// Shorthand for rows of the operation table whose functions take any type, or several images.
#pragma once

#include "runtime/capture.hpp"
#include "support/device_objects.hpp"
#include "support/operations.hpp"

#include <string_view>

// Makes an Operation::Run. The arguments call the images `src` and `dst`, and omit the stream.
#define RUN(function, ...)                                                                         \
    [=]([[maybe_unused]] const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,                 \
        cv::cuda::Stream& stream) { cv::warpcv::function(__VA_ARGS__, stream); }

/// As RUN, for a method of an object.
#define RUN_ON(object, method, ...)                                                                \
    [=, made = (object)](const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,                 \
                         cv::cuda::Stream& stream) { made->method(__VA_ARGS__, stream); }

#define REFERENCE(...) [=](const cv::Mat& src) -> cv::Mat { return __VA_ARGS__; }

/// Makes an Operation::Reference from a CPU function. The arguments call its output `dst`.
#define ON_CPU(function, ...)                                                                      \
    [=](const cv::Mat& src) {                                                                      \
        cv::Mat dst;                                                                               \
        cv::function(__VA_ARGS__);                                                                 \
        return dst;                                                                                \
    }

namespace support {

/// An operation takes several images as one, stacked vertically. Returns image `index` of `count`.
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

/// Builds an Operation. By default it is exact, refuses no type, and has a specialised and a
/// generic kernel.
class Row {
public:
    Row(const char* name, const std::vector<int>& types, Operation::Run run,
        Operation::Reference reference)
        : operation_{name, types, std::move(run), std::move(reference)}
    {
        operation_.refusedTypes = {};
        operation_.kernelChoices = {{}, {0, {}, true}, KernelChoice::kNotLight};
    }

    Row& within(double share) { return set(&Operation::relativeTolerance, share); }
    Row& approximate() { return set(&Operation::approximate, true); }
    Row& ofParts(int count) { return set(&Operation::granule, cv::Size(1, count)); }
    Row& refusing(const std::vector<int>& types) { return set(&Operation::refusedTypes, types); }
    Row& withScratch(int launches)
    {
        return set(&Operation::launches, launches).set(&Operation::takesScratch, true);
    }
    Row& preparing(const std::function<void(const cv::Mat& noise)>& prepare)
    {
        return set(&Operation::prepareSource, prepare);
    }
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

/// Guards the tests' own copies and waits, which could invalidate another thread's graph capture.
using cv::warpcv::detail::OutsideCapture;

/// A row for a call whose own tests check its result. It checks that any view, thread or order
/// gives the same as a plain image. `blankFor` returns an output of the right size and type.
inline Row likeOnAPlainImage(const char* name, const std::vector<int>& types,
                             const Operation::Run& run, const Operation::Reference& blankFor)
{
    return Row(name, types, run,
               [=](const cv::Mat& src) {
                   const cv::cuda::GpuMat dst(blankFor(src));
                   run(cv::cuda::GpuMat(src), dst, cv::cuda::Stream::Null());
                   return cv::Mat(dst);
               })
        .withOneKernel();
}

using HostResult = std::function<cv::Mat(const cv::cuda::GpuMat& src, cv::cuda::Stream& stream)>;

/// A row for a call that waits and returns its result on the host.
inline Row returning(const char* name, const std::vector<int>& types, const HostResult& result,
                     Operation::Reference reference)
{
    return Row(
               name, types,
               [=](const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,
                   cv::cuda::Stream& stream) {
                   const cv::Mat made = result(src, stream);
                   const OutsideCapture ownCopy;
                   cv::cuda::GpuMat(dst).upload(made, stream);
               },
               std::move(reference))
        .set(&Operation::waits, true)
        .set(&Operation::takesNoOutput, true);
}

#define RESULT(...)                                                                                \
    [=](const cv::cuda::GpuMat& src, cv::cuda::Stream& /*stream*/) -> cv::Mat {                    \
        return __VA_ARGS__;                                                                        \
    }

using ListMaker = std::function<void(const cv::cuda::GpuMat& src, cv::cuda::GpuMat& found,
                                     cv::cuda::Stream& stream)>;

/// The length of a list, and a hash of all its bytes.
inline cv::Mat digestOf(const cv::Mat& list)
{
    const std::string_view bytes(reinterpret_cast<const char*>(list.data),
                                 list.total() * list.elemSize());
    const auto hash = static_cast<int>(std::hash<std::string_view>()(bytes) & INT_MAX);
    return cv::Mat(cv::Matx<int, 1, 2>(list.cols, hash));
}

/// A row for a detector that takes CV_8UC1. Its own tests check that it finds the right things.
/// This row checks only that any view, thread or order gives the same list as a plain image.
inline Row detecting(const char* name, const ListMaker& detect)
{
    const auto start = [=](const cv::cuda::GpuMat& src, cv::cuda::Stream& stream) {
        cv::cuda::GpuMat found;
        detect(src, found, stream);
        const OutsideCapture ownCopy;
        cv::Mat list;
        if (!found.empty())
            found.download(list, stream);
        stream.waitForCompletion();
        found.release();
        return digestOf(list);
    };
    return returning(name, {CV_8UC1}, start,
                     REFERENCE(start(cv::cuda::GpuMat(src), cv::cuda::Stream::Null())))
        .withOneKernel()
        .set(&Operation::detects, true)
        .refusing({CV_8UC3, CV_32FC1});
}

} // namespace support
