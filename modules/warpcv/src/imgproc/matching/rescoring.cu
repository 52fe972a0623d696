// SPDX-License-Identifier: Apache-2.0
// Computes the doubtful scores of a float image again, each in double and from its own window
// alone. Ordinary images have few or none, so most blocks only read their scores and return.
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "imgproc/matching/scores.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kTileCols = 32;
constexpr int kRowsAtOnce = 8;

/// Whether all the pixels under the tile's windows are equal, as in an area of no-data values. Such
/// a tile needs no loop over each window. Every thread of the block must call this.
__device__ bool tileIsFlat(const MatchImages& images, int left, int top)
{
    const int right = min(left + kTileCols - 1 + images.templ.cols, images.image.cols);
    const int bottom = min(top + kRowsAtOnce - 1 + images.templ.rows, images.image.rows);
    bool differs = false;
    for (int c = 0; c < images.channels; ++c) {
        const auto first = loadAt<float>(images.image.row(top), left * images.channels + c);
        for (int y = top + threadY(); y < bottom && !differs; y += kRowsAtOnce) {
            for (int x = left + threadX(); x < right; x += kTileCols)
                differs |= loadAt<float>(images.image.row(y), x * images.channels + c) != first;
        }
    }
    return __syncthreads_and(differs ? 0 : 1) != 0;
}

/// A window's sum of squares and its sum of products with the template. For Measure::Coefficient,
/// the means are subtracted first.
struct WindowSums {
    double energy, products;
};

__device__ WindowSums sumChannel(const ScoreJob& job, int left, int top, int channel, bool isFlat)
{
    const MatchImages& images = job.images;
    const double share = shareOfOnePixel(job);
    const bool aboutMeans = job.measure == Measure::Coefficient;
    const int start = left * images.channels + channel;
    const auto first = loadAt<float>(images.image.row(top), start);
    const auto templateSum = loadAt<double>(job.templateSums, channel);
    if (isFlat)
        return aboutMeans ? WindowSums{0, 0}
                          : WindowSums{first / share * first, first * templateSum};
    // Subtracting one of the window's own pixels keeps the squares precise at any offset.
    const float level = aboutMeans ? first : 0;
    const double templateMean = aboutMeans ? templateSum * share : 0;
    double sum = 0;
    WindowSums sums{0, 0};
    for (int y = 0; y < images.templ.rows; ++y) {
        const uint8_t* row = images.image.row(top + y);
        for (int x = 0; x < images.templ.cols * images.channels; x += images.channels) {
            const auto element = loadAt<float>(row, start + x);
            // Such an element adds nothing, and double arithmetic is slow on most GPUs.
            if (element == level)
                continue;
            const double value = double{element} - level;
            sum += value;
            sums.energy += value * value;
            sums.products +=
                value * (loadAt<float>(images.templ.row(y), x + channel) - templateMean);
        }
    }
    if (aboutMeans)
        sums.energy -= sum * sum * share;
    return sums;
}

__global__ void __launch_bounds__(kTileCols* kRowsAtOnce)
    rescoringKernel(const __grid_constant__ ScoreJob job)
{
    const Image& result = job.images.result;
    const int left = static_cast<int>(blockIdx.x) * kTileCols;
    const int top = static_cast<int>(tileY()) * kRowsAtOnce;
    const int x = left + threadX();
    const int y = top + threadY();
    waitForPreviousKernel();
    const bool isDoubtful =
        x < result.cols && y < result.rows && loadAt<uint32_t>(result.row(y), x) == kDoubtfulScore;
    if (__syncthreads_count(isDoubtful ? 1 : 0) == 0)
        return;
    const bool isFlat = tileIsFlat(job.images, left, top);
    if (!isDoubtful)
        return;
    double energy = 0;
    double score = 0;
    for (int c = 0; c < job.images.channels; ++c) {
        const WindowSums sums = sumChannel(job, x, y, c, isFlat);
        energy += sums.energy;
        score += sums.products;
    }
    const double ofTemplate = templateEnergy(job, job.images.channels);
    if (job.measure == Measure::SquaredDifference)
        score = fmax(energy + ofTemplate - 2 * score, 0.0);
    storeAt(result.row(y), x,
            job.normalised ? normalisedScore(static_cast<float>(score / sqrt(energy * ofTemplate)),
                                             job.measure)
                           : static_cast<float>(score));
}

} // namespace

cudaError_t launchRescoring(const ScoreJob& job, cudaStream_t stream)
{
    const Image& result = job.images.result;
    const LaunchShape shape{
        gridOf(divideUp(result.cols, kTileCols), divideUp(result.rows, kRowsAtOnce)),
        dim3(kTileCols, kRowsAtOnce), 0};
    return launch<rescoringKernel>(shape, stream, job);
}

} // namespace cv::warpcv::detail
