// SPDX-License-Identifier: Apache-2.0
#include "inference/inference_perf.hpp"

#include "inference/cases.hpp"
#include "runtime/overrides.hpp"
#include "support/floor.hpp"

namespace perf {
namespace {

using cv::warpcv::detail::Overrides;

Subject subjectOf(const InferenceCase& test, const Overrides& overrides = {})
{
    cv::warpcv::detail::overrides() = overrides;
    return test.prepare().subject;
}

void registerCases(const std::string& family, const std::vector<InferenceCase>& cases)
{
    for (const InferenceCase& test : cases) {
        const std::string prefix = "inference/" + family + "/" + test.name + "/";
        registerBenchmark(prefix + "warpcv", [test] { return subjectOf(test); });
        registerBenchmark(prefix + "floor",
                          [test] { return floorFor(test.prepare().minimumTraffic); });
        if (test.stock)
            registerBenchmark(prefix + "stock", test.stock);
    }
}

} // namespace

Buffers::Buffers(const cv::Mat& input, bool continuous, size_t readBytes, size_t writtenBytes)
    : readBytes_(readBytes)
{
    while (inputs_.size() < 2 || inputs_.size() * (readBytes + writtenBytes) < kRotationBytes) {
        cv::cuda::GpuMat& copy = inputs_.emplace_back();
        if (continuous)
            cv::cuda::createContinuous(input.size(), input.type(), copy);
        if (inputs_.size() == 1)
            copy.upload(input);
        else
            inputs_[0].copyTo(copy);
        outputs_.emplace_back(1, static_cast<int>(writtenBytes), CV_8U);
    }
}

Prepared Buffers::timing(const Subject& subject) const
{
    return {subject, [buffers = *this](size_t turn) {
                const cv::cuda::GpuMat& output = buffers.output(turn);
                return Traffic{buffers.input(turn).data, buffers.readBytes_, output.data,
                               static_cast<size_t>(output.cols)};
            }};
}

cv::Mat noise(cv::Size size, int type, double low, double high)
{
    cv::Mat values(size, type);
    cv::RNG(1).fill(values, cv::RNG::UNIFORM, low, high);
    return values;
}

void registerInferenceBenchmarks()
{
    registerCases("inputs", blobCases());
    registerCases("outputs", postprocessCases());
    registerCases("annotations", annotationCases());
    registerCases("training", trainingCases());
}

void registerInferenceShapeSweep()
{
    for (const InferenceCase& test : blobCases()) {
        for (const int rows : {1, 2, 4, 8}) {
            if (test.name.rfind("nv12", 0) == 0)
                registerQuickBenchmark(
                    cv::format("inference/inputs/%s/%d", test.name.c_str(), rows),
                    [=] { return subjectOf(test, {rows}); });
        }
        if (test.name.find("pillow") == std::string::npos)
            continue;
        for (const int width : {8, 16, 24, 32}) {
            for (const int height : {16, 23, 28, 38, 56}) {
                Overrides tile;
                tile.blockWidth = width;
                tile.rowsPerThread = height;
                registerQuickBenchmark(
                    cv::format("inference/inputs/%s/%dx%d", test.name.c_str(), width, height),
                    [=] { return subjectOf(test, tile); });
            }
        }
    }
}

} // namespace perf
