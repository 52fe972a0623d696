// SPDX-License-Identifier: Apache-2.0
#include "doubles.hpp"

#include "inference/cases.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/warpcv.hpp>

#include <cstdio>

namespace perf {

namespace {

using cv::cuda::Stream;

void runCase(const std::string& name, size_t bytes, const std::function<void(Stream&)>& call)
{
    Stream stream;
    std::printf("case %s %zu\n", name.c_str(), bytes);
    call(stream);
    check(launchEmpty(cv::cuda::StreamAccessor::getStream(stream)));
    stream.waitForCompletion();
}

void runSumsOf(int type)
{
    const cv::cuda::GpuMat src(noise({1920, 1080}, type, 0, 30'000));
    const size_t bytes = src.size().area() * src.elemSize();
    const std::string suffix = "_" + cv::typeToString(type);
    cv::cuda::GpuMat dst;
    runCase("calcSum" + suffix, bytes,
            [&](Stream& stream) { cv::warpcv::calcSum(src, dst, cv::noArray(), stream); });
    runCase("calcSqrSum" + suffix, bytes,
            [&](Stream& stream) { cv::warpcv::calcSqrSum(src, dst, cv::noArray(), stream); });
    runCase("meanStdDev" + suffix, bytes,
            [&](Stream& stream) { cv::warpcv::meanStdDev(src, dst, stream); });
    for (const int axis : {0, 1})
        runCase(cv::format("reduce%d", axis) + suffix, bytes, [&](Stream& stream) {
            cv::warpcv::reduce(src, dst, axis, cv::REDUCE_AVG, CV_32F, stream);
        });
}

} // namespace

void runCallsToCountDoubles()
{
    for (const InferenceCase& test : presetCases()) {
        const Prepared prepared = test.prepare();
        const Traffic traffic = prepared.minimumTraffic(0);
        runCase(test.name, traffic.readBytes + traffic.writtenBytes,
                [&](Stream& stream) { prepared.subject.call(0, stream); });
    }
    for (const int type : {CV_16UC1, CV_16SC1, CV_16UC3})
        runSumsOf(type);
}

} // namespace perf
