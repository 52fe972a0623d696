// SPDX-License-Identifier: Apache-2.0
#include "arithm/elementwise/otsu.hpp"

#include "arithm/histograms/counter.hpp"

#include <array>
#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using Histogram = std::array<uint64_t, kByteLevels>;

Histogram histogramOf(Call& call, const cuda::GpuMat& image)
{
    Histogram histogram{};
    const ByteCounter counter(call, image);
    call.check(launchLevelCounts(counter.job(), counter.resultMemory(), call.stream()));
    call.check(cudaMemcpyAsync(histogram.data(), counter.resultMemory(), sizeof histogram,
                               cudaMemcpyDeviceToHost, call.stream()));
    call.check(cudaStreamSynchronize(call.stream()));
    return histogram;
}

} // namespace

// Empty levels tie except for rounding errors, so this must round exactly as cv::threshold does.
int otsuThreshold(Call& call, const Source& image)
{
    image.requireType(anyOf(CV_8U), anyOf(1));
    const Histogram histogram = histogramOf(call, *image);
    const double pixelShare = 1 / (static_cast<double>(image->cols) * image->rows);
    double total = 0;
    for (int level = 0; level < kByteLevels; ++level)
        total += level * static_cast<double>(histogram[level]);
    const double mean = total * pixelShare;

    int best = 0;
    double bestVariance = 0;
    double darkShare = 0;
    double darkMean = 0;
    for (int level = 0; level < kByteLevels; ++level) {
        const double share = static_cast<double>(histogram[level]) * pixelShare;
        const double darkTotal = darkMean * darkShare;
        darkShare += share;
        const double lightShare = 1 - darkShare;
        const bool separates = std::min(darkShare, lightShare) >= FLT_EPSILON;
        darkMean = separates ? (darkTotal + level * share) / darkShare : darkTotal;
        if (!separates)
            continue;
        const double gap = darkMean - (mean - darkShare * darkMean) / lightShare;
        const double varianceBetween = darkShare * lightShare * gap * gap;
        if (varianceBetween > bestVariance) {
            bestVariance = varianceBetween;
            best = level;
        }
    }
    return best;
}

} // namespace cv::warpcv::detail
