// SPDX-License-Identifier: Apache-2.0
#include "load/workload.hpp"

#include "support/images.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace load {

using cv::Mat;
using cv::cuda::Stream;

std::string Case::name() const
{
    return operation->name + " of " + cv::typeToString(pixels.type());
}

std::vector<Case> casesOf(const std::vector<support::Operation>& operations)
{
    cv::RNG random(8);
    std::vector<Case> cases;
    for (const support::Operation& operation : operations) {
        for (const int type : operation.sourceTypes) {
            const cv::Size size = support::randomSize(random, 100) + cv::Size(60, 20);
            const Mat pixels = operation.randomSource(random, size, type);
            cases.push_back({&operation, pixels, operation.reference(pixels)});
        }
    }
    return cases;
}

std::vector<Case> withLargeCases(const std::vector<support::Operation>& operations)
{
    std::vector<Case> cases = casesOf(operations);
    const int small = static_cast<int>(cases.size());
    cv::RNG random(9);
    for (const support::Operation& operation : operations) {
        if (operation.launches == 1 && !operation.waits)
            cases.push_back({&operation,
                             operation.randomSource(random, {1280, 720}, operation.sourceTypes[0]),
                             {}});
    }
    cv::parallel_for_({small, static_cast<int>(cases.size())}, [&](const cv::Range& own) {
        for (int i = own.start; i < own.end; ++i)
            cases[i].expected = cases[i].operation->reference(cases[i].pixels);
    });
    return cases;
}

Workload::Workload(std::vector<Case> cases) : cases_(std::move(cases))
{
    constexpr int kAlignment = 256;
    size_t bytes = 0;
    for (const Case& one : cases_) {
        sources_.emplace_back(one.pixels);
        offsets_.push_back(bytes);
        bytes += cv::alignSize(one.expected.total() * one.expected.elemSize(), kAlignment);
    }
    outputs_.create(1, static_cast<int>(bytes), CV_8U);
    fetched_.create(outputs_.size(), CV_8U);
}

void Workload::clear(Stream& stream) const
{
    CV_Assert(cudaMemsetAsync(outputs_.data, 0xCD, outputs_.cols,
                              cv::cuda::StreamAccessor::getStream(stream)) == cudaSuccess);
}

cv::cuda::GpuMat Workload::output(size_t index) const
{
    const Mat& expected = cases_[index].expected;
    return {expected.size(), expected.type(), outputs_.data + offsets_[index]};
}

void Workload::run(size_t index, Stream& stream) const
{
    cases_[index].operation->run(sources_[index], output(index), stream);
}

void Workload::planTransforms(Stream& stream) const
{
    for (size_t i = 0; i < cases_.size(); ++i) {
        if (cases_[i].operation->launches == 0 && !cases_[i].operation->waits)
            run(i, stream);
    }
}

Mat Workload::fetch(Stream& stream)
{
    outputs_.download(fetched_, stream);
    stream.waitForCompletion();
    return fetched_.createMatHeader();
}

Mat Workload::outputIn(const Mat& bytes, size_t index) const
{
    const Mat& expected = cases_[index].expected;
    return {expected.size(), expected.type(), bytes.data + offsets_[index]};
}

testing::AssertionResult Workload::runsRight(Stream& stream)
{
    clear(stream);
    for (size_t i = 0; i < cases_.size(); ++i)
        run(i, stream);
    return holdsRightResults(stream);
}

testing::AssertionResult Workload::holdsRightResults(Stream& stream)
{
    const Mat bytes = fetch(stream);
    for (size_t i = 0; i < cases_.size(); ++i) {
        if (auto right = cases_[i].operation->agrees(outputIn(bytes, i), cases_[i].expected);
            !right)
            return right << ", in " << cases_[i].name();
    }
    return testing::AssertionSuccess();
}

} // namespace load
