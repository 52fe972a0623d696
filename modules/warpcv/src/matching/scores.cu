// SPDX-License-Identifier: Apache-2.0
// Turns sums of products into scores, which takes the sum and the sum of squares of each window.
//
// A warp walks down a strip. A lane keeps, for each of its places, by how much the next window's
// sums differ from that place's, and its share of the strip's first window. A scan of those gives
// every window's sums, at a cost that does not grow with the template and with no integral image.
#include "device/dependent_launch.cuh"
#include "device/numbers.cuh"
#include "device/row_runs.cuh"
#include "device/warp_sums.cuh"
#include "matching/kernels.hpp"
#include "runtime/launch_map.cuh"
#include "runtime/visit_sizes.hpp"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPlacesPerLane = 2;
constexpr int kStripCols = kPlacesPerLane * kWarpLanes;
constexpr int kScoreThreads = 4 * kWarpLanes;

struct StripJob {
    ScoreJob scores;
    int stripRows;
};

/// Each channel's sum, and then the sum of all squares. Unsigned ones may wrap on the way. Floats
/// have a further sum: the number of elements that are not finite, which count as 0 in the others.
template <class Element, class Number, int Channels>
using Sums = Array<Number, Channels + (std::is_same_v<Element, float> ? 2 : 1)>;

__device__ bool isFinite(float value)
{
    return fabsf(value) <= FLT_MAX;
}

template <class Element, class Number, int Channels>
class WindowWalk {
public:
    using Totals = Sums<Element, Number, Channels>;
    static constexpr bool kOfFloats = std::is_same_v<Element, float>;

    __device__ WindowWalk(const MatchImages& images, int left)
        : images_(images), left_(left), lane_(threadX() % kWarpLanes)
    {
    }

    /// For variances, which do not depend on it: subtracts the pixel of that row at the strip's
    /// left from all others, so that an offset costs the squares no precision.
    __device__ void measureFrom(int y)
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const auto level = loadAt<float>(images_.image.row(y), left_ * Channels + c);
            levels_[c] = isFinite(level) ? level : 0;
        }
    }

    /// Sign is 1 for a row that enters the windows, and -1 for one that leaves.
    template <int Sign>
    __device__ __forceinline__ void count(int y)
    {
        const uint8_t* row = images_.image.row(y);
        const int last = images_.image.cols - 1;
#pragma unroll
        for (int i = 0; i < kPlacesPerLane; ++i) {
            const int x = left_ + lane_ * kPlacesPerLane + i;
            add<Sign>(steps_[i], row, min(x + images_.templ.cols, last));
            add<-Sign>(steps_[i], row, min(x, last));
        }
#pragma unroll 1
        for (int x = lane_; x < images_.templ.cols; x += kWarpLanes)
            add<Sign>(ofFirst_, row, left_ + x);
    }

    /// For the whole warp.
    __device__ __forceinline__ Array<Totals, kPlacesPerLane> windows() const
    {
        Array<Totals, kPlacesPerLane> totals;
#pragma unroll
        for (int k = 0; k < Channels + (kOfFloats ? 2 : 1); ++k) {
            Number own = 0;
#pragma unroll
            for (int i = 0; i < kPlacesPerLane; ++i)
                own += steps_[i][k];
            Number sum = sumOfLanes(ofFirst_[k]) + sumOfEarlierLanes(own);
#pragma unroll
            for (int i = 0; i < kPlacesPerLane; ++i) {
                totals[i][k] = sum;
                sum += steps_[i][k];
            }
        }
        return totals;
    }

    /// For the whole warp: how far rounding may have moved those sums of squares. It comes from all
    /// the pixels met so far, which may be far brighter than a window's own.
    __device__ __forceinline__ double drift() const
    {
        if constexpr (kOfFloats)
            return sumOfLanes(met_) * (16 * DBL_EPSILON);
        else
            return 0;
    }

private:
    template <int Sign>
    __device__ __forceinline__ void add(Totals& totals, const uint8_t* row, int x)
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const auto element = loadAt<Element>(row, x * Channels + c);
            auto value = static_cast<Number>(element);
            if constexpr (kOfFloats) {
                value = isFinite(element) ? value - levels_[c] : 0;
                if (!isFinite(element))
                    totals[Channels + 1] += Sign;
            }
            const Number counted = Sign > 0 ? value : -value;
            totals[c] += counted;
            totals[Channels] += counted * value;
            met_ += value * value;
        }
    }

    const MatchImages& images_;
    int left_, lane_;
    Array<Totals, kPlacesPerLane> steps_{};
    Totals ofFirst_{};
    Number met_ = 0;
    Array<double, Channels> levels_{};
};

template <int Channels>
class Scorer {
public:
    __device__ explicit Scorer(const ScoreJob& job)
        : job_(job), share_(1.0 / job.images.templ.cols / job.images.templ.rows)
    {
        double squares = 0;
        double level = 0;
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const auto sum = loadAt<double>(job.templateSums, c);
            means_[c] = sum * share_;
            level += sum * means_[c];
            squares += loadAt<double>(job.templateSquares, c);
        }
        energy_ = job.measure == Measure::Coefficient ? variation(squares, level) : squares;
        norm_ = sqrtf(static_cast<float>(energy_));
    }

    template <class Totals>
    __device__ __forceinline__ float operator()(uint32_t sumBits, const Totals& window,
                                                double drift) const
    {
        double score = job_.terms == Terms::WholeProducts ? static_cast<double>(sumBits)
                                                          : __uint_as_float(sumBits);
        if constexpr (sizeof(Totals) / sizeof(window[0]) > Channels + 1) {
            if (window[Channels + 1] != 0)
                score = NAN;
        }
        double energy = window[Channels];
        // The first is what the template's mean adds to a sum of products.
        double ofMeans = 0;
        double level = 0;
        const bool centred = job_.terms == Terms::CentredProducts;
        if (centred || job_.measure == Measure::Coefficient) {
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                const double sum = window[c];
                ofMeans += sum * means_[c];
                level += sum * sum;
            }
        }
        if (job_.measure == Measure::Coefficient) {
            score -= centred ? 0 : ofMeans;
            energy = variation(energy, level * share_);
        } else {
            score += ofMeans;
        }
        if (job_.measure == Measure::SquaredDifference && job_.terms != Terms::SquaredDifferences)
            score = fmax(energy + energy_ - 2 * score, 0.0);
        if (!job_.normalised)
            return static_cast<float>(score);
        energy = energy > drift ? energy : 0;
        // As in OpenCV, a little over 1 is rounding, and more is a flat window.
        const float ratio = static_cast<float>(score) / (sqrtf(static_cast<float>(energy)) * norm_);
        if (fabsf(ratio) < 1.125F)
            return fminf(fmaxf(ratio, -1.F), 1.F);
        return job_.measure == Measure::SquaredDifference ? 1 : 0;
    }

private:
    /// Their difference, or 0 if that is only rounding.
    __device__ static double variation(double squares, double level)
    {
        return squares - level > squares * (1024 * DBL_EPSILON) ? squares - level : 0;
    }

    const ScoreJob& job_;
    double share_;
    Array<double, Channels> means_;
    double energy_;
    float norm_;
};

template <class Element, class Number, int Channels>
__global__ void __launch_bounds__(kScoreThreads)
    scoreKernel(const __grid_constant__ StripJob strips)
{
    const ScoreJob& job = strips.scores;
    const Image& result = job.images.result;
    const int first = (static_cast<int>(blockIdx.x) * kScoreThreads + threadX()) * kPlacesPerLane;
    const int left = first / kStripCols * kStripCols;
    const int top = static_cast<int>(tileY()) * strips.stripRows;
    const int below = job.images.templ.rows - 1;
    waitForPreviousKernel();
    if (left >= result.cols || top >= result.rows)
        return;
    const Scorer<Channels> scorer(job);
    WindowWalk<Element, Number, Channels> walk(job.images, left);
    if constexpr (std::is_same_v<Element, float>) {
        if (job.measure == Measure::Coefficient)
            walk.measureFrom(top);
    }
#pragma unroll 2
    for (int y = top; y < top + below; ++y)
        walk.template count<1>(y);
#pragma unroll 1
    for (int y = top; y < min(top + strips.stripRows, result.rows); ++y) {
        Array<uint32_t, kPlacesPerLane> sums;
#pragma unroll
        for (int i = 0; i < kPlacesPerLane; ++i)
            sums[i] = first + i < result.cols
                          ? loadAt<uint32_t>(job.sums.row(y), (first + i) * job.sumStride)
                          : 0;
        walk.template count<1>(y + below);
        const auto windows = walk.windows();
        const double drift = walk.drift();
        walk.template count<-1>(y);
        Array<float, kPlacesPerLane> scores;
#pragma unroll
        for (int i = 0; i < kPlacesPerLane; ++i)
            scores[i] = scorer(sums[i], windows[i], drift);
        writeRun<float, kPlacesPerLane>(result.row(y), first, result.cols, scores);
    }
}

template <int Channels>
struct FirstChannel {
    __device__ void operator()(const Array<float, Channels>& pixel, Array<float, 1>& first) const
    {
        first[0] = pixel[0];
    }
};

} // namespace

cudaError_t launchFirstChannel(const Plane& src, int channels, const Image& dst,
                               cudaStream_t stream)
{
    const Plane planes[] = {src, dst};
    return visitConstant<2, 3, 4>(channels, [&](auto known) {
        return launchMap(FirstChannel<known()>(), planes, dst.cols, dst.rows, stream);
    });
}

cudaError_t launchScores(const ScoreJob& job, cudaStream_t stream)
{
    const MatchImages& images = job.images;
    // A strip starts by reading a template's height, so it is as long as leaves enough of them.
    constexpr int kEnoughStrips = 4096;
    const double stripsAcross = divideUp(images.result.cols, kStripCols);
    const StripJob strips{
        job, rowsToFill(std::max(stripsAcross * images.result.rows / kEnoughStrips, 4.0), 32)};
    const LaunchShape shape{gridOf(divideUp(images.result.cols, kScoreThreads * kPlacesPerLane),
                                   divideUp(images.result.rows, strips.stripRows)),
                            dim3(kScoreThreads), 0};
    const int64_t elements = int64_t{images.templ.cols} * images.templ.rows * images.channels;
    return visitConstant<1, 2, 3, 4>(images.channels, [&](auto channels) {
        if (images.depth == DEPTH_32F)
            return launch<scoreKernel<float, double, channels()>>(spreadOut(shape), stream, strips);
        return elements <= kMaxExactTemplateBytes
                   ? launch<scoreKernel<uint8_t, uint32_t, channels()>>(spreadOut(shape), stream,
                                                                        strips)
                   : launch<scoreKernel<uint8_t, double, channels()>>(spreadOut(shape), stream,
                                                                      strips);
    });
}

} // namespace cv::warpcv::detail
