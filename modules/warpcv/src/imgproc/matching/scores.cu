// SPDX-License-Identifier: Apache-2.0
// Converts sums of products to scores, which needs each window's sum and sum of squares.
//
// A warp slides down a strip of the result. For each of its windows, a lane keeps the difference
// between that window's sums and those of the next window to the right. It also keeps its share of
// the sums of the strip's leftmost window. A prefix sum across the warp then gives every window's
// sums, with no loop over each window and no integral image.
//
// Running sums of floats carry the rounding errors of every pixel that has passed through them.
// Where those errors could matter to a window, its score is left to rescoring.cu.
#include "device/access/row_runs.cuh"
#include "device/collective/warp_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/depths.cuh"
#include "imgproc/matching/scores.cuh"
#include "imgproc/tuning.hpp"
#include "runtime/launch_map.cuh"
#include "runtime/visit_sizes.hpp"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kWindowsPerLane = 2;
constexpr int kStripCols = kWindowsPerLane * kWarpLanes;
constexpr int kScoreThreads = 4 * kWarpLanes;

struct StripJob {
    ScoreJob scores;
    int stripRows;
};

/// Each channel's sum, and then the sum of all squares. Unsigned intermediate sums may wrap around.
/// Float images have one more sum: the weight of the excluded elements, which count as 0 in the
/// other sums.
template <class Element, class Number, int Channels>
using Sums = Array<Number, Channels + (std::is_same_v<Element, float> ? 2 : 1)>;

/// An excluded outlier weighs 1. A NaN or an infinity weighs more than all of a window's outliers.
constexpr double kNonFiniteWeight = 1 << 26;

__device__ bool isFinite(float value)
{
    return fabsf(value) <= FLT_MAX;
}

template <class Element, class Number, int Channels>
class SlidingWindowSums {
public:
    using Totals = Sums<Element, Number, Channels>;
    static constexpr bool kOfFloats = std::is_same_v<Element, float>;

    __device__ SlidingWindowSums(const ScoreJob& job, int left)
        : images_(job.images), left_(left), lane_(threadX() % kWarpLanes)
    {
        if (kOfFloats && job.limits.outlierLimit != nullptr)
            limit_ = load<float>(job.limits.outlierLimit);
    }

    /// Subtracts the strip's leftmost pixel in row `y` from all later pixels, so that an offset
    /// costs the squares no precision. This is only for variances, which the subtraction does not
    /// change.
    __device__ void measureFrom(int y)
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const auto level = loadAt<float>(images_.image.row(y), left_ * Channels + c);
            levels_[c] = fabsf(level) <= limit_ ? level : 0;
        }
    }

    /// Sign is 1 for a row that enters the windows, and -1 for one that leaves.
    template <int Sign>
    __device__ __forceinline__ void addRow(int y)
    {
        const uint8_t* row = images_.image.row(y);
        const int last = images_.image.cols - 1;
#pragma unroll
        for (int i = 0; i < kWindowsPerLane; ++i) {
            const int x = left_ + lane_ * kWindowsPerLane + i;
            add<Sign>(deltas_[i], row, min(x + images_.templ.cols, last));
            add<-Sign>(deltas_[i], row, min(x, last));
        }
#pragma unroll 1
        for (int x = lane_; x < images_.templ.cols; x += kWarpLanes)
            add<Sign>(ofFirst_, row, left_ + x);
    }

    /// Returns the sums of this lane's windows. Every lane of the warp must call this.
    __device__ __forceinline__ Array<Totals, kWindowsPerLane> windows() const
    {
        Array<Totals, kWindowsPerLane> totals;
#pragma unroll
        for (int k = 0; k < Channels + (kOfFloats ? 2 : 1); ++k) {
            Number own = 0;
#pragma unroll
            for (int i = 0; i < kWindowsPerLane; ++i)
                own += deltas_[i][k];
            Number sum = sumOfLanes(ofFirst_[k]) + sumOfEarlierLanes(own);
#pragma unroll
            for (int i = 0; i < kWindowsPerLane; ++i) {
                totals[i][k] = sum;
                sum += deltas_[i][k];
            }
        }
        return totals;
    }

    /// Bounds the rounding error in the sums of squares. The error comes from all the pixels seen
    /// so far, which may be far brighter than a window's own. Every lane must call this.
    __device__ __forceinline__ double drift() const
    {
        if constexpr (kOfFloats)
            return sumOfLanes(squaresSeen_) * (16 * DBL_EPSILON);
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
                const bool counts = fabsf(element) <= limit_;
                value = counts ? value - levels_[c] : 0;
                if (!counts)
                    totals[Channels + 1] += Sign * (isFinite(element) ? 1 : kNonFiniteWeight);
            }
            const Number counted = Sign > 0 ? value : -value;
            totals[c] += counted;
            totals[Channels] += counted * value;
            squaresSeen_ += value * value;
        }
    }

    const MatchImages& images_;
    int left_, lane_;
    float limit_ = FLT_MAX;
    Array<Totals, kWindowsPerLane> deltas_{};
    Totals ofFirst_{};
    Number squaresSeen_ = 0;
    Array<double, Channels> levels_{};
};

template <int Channels>
class Scorer {
public:
    __device__ explicit Scorer(const ScoreJob& job)
        : job_(job), share_(shareOfOnePixel(job)), energy_(templateEnergy(job, Channels)),
          norm_(sqrtf(static_cast<float>(energy_)))
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            means_[c] = loadAt<double>(job.templateSums, c) * share_;
            templateIsNonFinite_ |= !(fabs(means_[c]) <= DBL_MAX);
        }
        if (job.limits.imageSquares != nullptr)
            minEnergy_ = load<double>(job.limits.imageSquares) * job.limits.minShare;
    }

    template <class Totals>
    __device__ __forceinline__ float operator()(uint32_t sumBits, const Totals& window,
                                                double drift) const
    {
        double score = job_.terms == Terms::IntegerProducts ? static_cast<double>(sumBits)
                                                            : __uint_as_float(sumBits);
        double energy = window[Channels];
        // `ofMeans` is what the template's mean adds to a sum of products.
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
        if constexpr (sizeof(Totals) / sizeof(window[0]) > Channels + 1) {
            const double leftOut = window[Channels + 1];
            if (leftOut >= kNonFiniteWeight || templateIsNonFinite_)
                score = NAN;
            else if (leftOut == 0 && drift == 0 && centred)
                score = 0; // The strip is exactly flat so far, and the rest is rounding.
            else if (leftOut != 0 || isDoubtful(score, energy, drift))
                return __uint_as_float(kDoubtfulScore);
        }
        if (job_.measure == Measure::SquaredDifference && job_.terms != Terms::SquaredDifferences)
            score = fmax(energy + energy_ - 2 * score, 0.0);
        if (!job_.normalised)
            return static_cast<float>(score);
        return normalisedScore(
            static_cast<float>(score) / (sqrtf(static_cast<float>(energy)) * norm_), job_.measure);
    }

private:
    /// Whether rounding errors could be a thousandth of the window's own values, or floats could
    /// overflow or underflow on the way to its score.
    __device__ bool isDoubtful(double score, double energy, double drift) const
    {
        const auto suitsFloats = [](double sum) { return sum == 0 || (sum > 1e-30 && sum < 1e30); };
        return (drift != 0 && energy < fmax(1000 * drift, minEnergy_)) ||
               !isFinite(static_cast<float>(score)) || !suitsFloats(energy) ||
               !suitsFloats(energy_);
    }

    const ScoreJob& job_;
    double share_;
    double energy_;
    float norm_;
    Array<double, Channels> means_;
    bool templateIsNonFinite_ = false;
    double minEnergy_ = 0;
};

template <class Element, class Number, int Channels>
__global__ void __launch_bounds__(kScoreThreads)
    scoreKernel(const __grid_constant__ StripJob strips)
{
    const ScoreJob& job = strips.scores;
    const Image& result = job.images.result;
    const int first = (static_cast<int>(blockIdx.x) * kScoreThreads + threadX()) * kWindowsPerLane;
    const int left = first / kStripCols * kStripCols;
    const int top = static_cast<int>(tileY()) * strips.stripRows;
    const int below = job.images.templ.rows - 1;
    waitForPreviousKernel();
    if (left >= result.cols || top >= result.rows)
        return;
    const Scorer<Channels> scorer(job);
    SlidingWindowSums<Element, Number, Channels> sliding(job, left);
    if constexpr (std::is_same_v<Element, float>) {
        if (job.measure == Measure::Coefficient)
            sliding.measureFrom(top);
    }
#pragma unroll 2
    for (int y = top; y < top + below; ++y)
        sliding.template addRow<1>(y);
#pragma unroll 1
    for (int y = top; y < min(top + strips.stripRows, result.rows); ++y) {
        Array<uint32_t, kWindowsPerLane> sums;
#pragma unroll
        for (int i = 0; i < kWindowsPerLane; ++i)
            sums[i] = first + i < result.cols
                          ? loadAt<uint32_t>(job.sums.row(y), (first + i) * job.sumStride)
                          : 0;
        sliding.template addRow<1>(y + below);
        const auto windows = sliding.windows();
        const double drift = sliding.drift();
        sliding.template addRow<-1>(y);
        Array<float, kWindowsPerLane> scores;
#pragma unroll
        for (int i = 0; i < kWindowsPerLane; ++i)
            scores[i] = scorer(sums[i], windows[i], drift);
        storeWithinRow<float, kWindowsPerLane>(result.row(y), first, result.cols, scores);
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
    const double stripsAcross = divideUp(images.result.cols, kStripCols);
    const StripJob strips{job, tuning::scoreStripRows(stripsAcross, images.result.rows)};
    const LaunchShape shape{gridOf(divideUp(images.result.cols, kScoreThreads * kWindowsPerLane),
                                   divideUp(images.result.rows, strips.stripRows)),
                            dim3(kScoreThreads), 0};
    const int64_t elements = int64_t{images.templ.cols} * images.templ.rows * images.channels;
    return visitConstant<1, 2, 3, 4>(images.channels, [&](auto channels) {
        if (images.depth == DEPTH_32F)
            return launch<scoreKernel<float, double, channels()>>(withoutOverlap(shape), stream,
                                                                  strips);
        return elements <= kMaxExactTemplateBytes
                   ? launch<scoreKernel<uint8_t, uint32_t, channels()>>(withoutOverlap(shape),
                                                                        stream, strips)
                   : launch<scoreKernel<uint8_t, double, channels()>>(withoutOverlap(shape), stream,
                                                                      strips);
    });
}

} // namespace cv::warpcv::detail
