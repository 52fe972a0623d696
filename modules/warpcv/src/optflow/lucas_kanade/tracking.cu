// SPDX-License-Identifier: Apache-2.0
// Tracks a point through every level of the pyramid, with a block for each point. Each thread keeps
// a strip of the first frame's window, and the derivatives there, in registers.
#include "device/collective/warp_sums.cuh"
#include "opencv2/warpcv/element_depth.hpp"
#include "optflow/lucas_kanade/normal_equations.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kStripRows = 4;
constexpr int kMostTrackingThreads = 512;

/// For a window with more strips than that.
constexpr int kLoopingThreads = 256;

/// One channel of a few pixels in a column of the window, which share most of their loads.
struct Strip {
    int x, top, channel;
    int rows; ///< Those in the window. It is 0 or less for a thread that has no strip.

    __host__ __device__ static int countIn(const TrackingJob& job)
    {
        return job.window.width * job.channels * ((job.window.height - 1) / kStripRows + 1);
    }

    __device__ static Strip at(const TrackingJob& job, unsigned index)
    {
        const unsigned column = index / job.channels;
        const int top = static_cast<int>(column / job.window.width) * kStripRows;
        return {static_cast<int>(column % job.window.width), top,
                static_cast<int>(index % job.channels), job.window.height - top};
    }
};

/// The first frame and its Scharr derivatives at one element.
struct Seen {
    float value, dx, dy;
};

using SeenStrip = Array<Seen, kStripRows>;

/// Reads one frame around a window whose corner is at any position. The border is replicated.
template <class T>
class WindowReader {
public:
    __device__ WindowReader(const TrackingJob& job, int level, int frame, const Motion& corner)
        : pair_(job.levels[level]), plane_(pair_.frames[frame]), channels_(job.channels),
          across_(corner[0]), down_(corner[1])
    {
    }

    /// Whether that row of the strip is in the window and in the frame. The others say nothing
    /// about the motion.
    __device__ __forceinline__ bool covers(const Strip& strip, int row) const
    {
        return row < strip.rows && within(across_.whole + strip.x, pair_.cols - 1) &&
               within(down_.whole + strip.top + row, pair_.rows - 1);
    }

    /// Interpolates the strip, with `Margin` pixels around it.
    template <int Margin>
    __device__ __forceinline__ auto read(const Strip& strip) const
    {
        constexpr int kWidth = 1 + 2 * Margin;
        unsigned columns[kWidth + 1];
#pragma unroll
        for (int i = 0; i <= kWidth; ++i)
            columns[i] = Replicate()(across_.whole + strip.x - Margin + i, pair_.cols) * channels_ +
                         strip.channel;
        const auto rowAt = [&](int j) {
            const uint8_t* row =
                plane_.row(Replicate()(down_.whole + strip.top - Margin + j, pair_.rows));
            Array<float, kWidth> values;
#pragma unroll
            for (int i = 0; i < kWidth; ++i)
                values[i] =
                    mixed(floatAt(row, columns[i]), floatAt(row, columns[i + 1]), across_.fraction);
            return values;
        };
        Array<Array<float, kWidth>, kStripRows + 2 * Margin> grid;
        Array<float, kWidth> above = rowAt(0);
#pragma unroll
        for (int j = 0; j < kStripRows + 2 * Margin; ++j) {
            const Array<float, kWidth> below = rowAt(j + 1);
#pragma unroll
            for (int i = 0; i < kWidth; ++i)
                grid[j][i] = mixed(above[i], below[i], down_.fraction);
            above = below;
        }
        return grid;
    }

    __device__ __forceinline__ SeenStrip seenIn(const Strip& strip) const
    {
        const auto grid = read<1>(strip);
        const auto across = [&](int j) { return grid[j][2] - grid[j][0]; };
        const auto smoothed = [&](int j) {
            return 3 * (grid[j][0] + grid[j][2]) + 10 * grid[j][1];
        };
        SeenStrip seen;
#pragma unroll
        for (int j = 0; j < kStripRows; ++j) {
            const float dx = 3 * (across(j) + across(j + 2)) + 10 * across(j + 1);
            const float dy = smoothed(j + 2) - smoothed(j);
            seen[j] = {grid[j + 1][1], covers(strip, j) ? dx : 0, covers(strip, j) ? dy : 0};
        }
        return seen;
    }

private:
    __device__ __forceinline__ static float floatAt(const uint8_t* row, unsigned index)
    {
        if constexpr (std::is_unsigned_v<T>)
            return wholeToFloat(loadAt<T>(row, index));
        else
            return static_cast<float>(loadAt<T>(row, index));
    }

    const FramePair& pair_;
    const Plane& plane_;
    int channels_;
    Between across_, down_;
};

/// Sums over the block, with one barrier. Every thread gets the same result.
class BlockTotals {
public:
    template <int Count>
    __device__ __forceinline__ Array<float, Count> operator()(Array<float, Count> values)
    {
        constexpr int kGroup = 4;
        __shared__ Pack<float, kGroup> ofWarps[2][Count]
                                              [kMostTrackingThreads / kWarpLanes / kGroup];
        buffer_ ^= 1;
        const unsigned warps = blockDim.x / kWarpLanes;
        const unsigned lane = threadIdx.x % kWarpLanes;
        const unsigned slot = threadIdx.x / kWarpLanes + lane;
        // The last warp fills its group with zeros.
        const bool writes =
            lane == 0 || (slot - lane == warps - 1 && slot / kGroup == (warps - 1) / kGroup);
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            const float sum = sumOfLanes(values[i]);
            if (writes)
                ofWarps[buffer_][i][slot / kGroup].elements[slot % kGroup] = lane == 0 ? sum : 0;
        }
        __syncthreads();
        values = {};
        unsigned group = 0;
#pragma unroll 1
        do {
#pragma unroll
            for (int i = 0; i < Count; ++i) {
                const Pack<float, kGroup> sums = ofWarps[buffer_][i][group];
                values[i] +=
                    (sums.elements[0] + sums.elements[1]) + (sums.elements[2] + sums.elements[3]);
            }
        } while (++group * kGroup < warps);
        return values;
    }

private:
    int buffer_ = 0;
};

/// Unless `Keeps`, the window has more strips than the block has threads, and its first frame is
/// read at every step.
template <class T, bool Keeps>
class PointTracker {
public:
    __device__ explicit PointTracker(const TrackingJob& job)
        : job_(job), half_{static_cast<float>((job.window.width - 1) >> 1),
                           static_cast<float>((job.window.height - 1) >> 1)},
          own_(Strip::at(job, threadIdx.x))
    {
    }

    /// Improves `found`, in this level's pixels. Returns false if the point is lost here.
    __device__ __forceinline__ bool follow(int level, const Motion& point, Motion& found)
    {
        const FramePair& pair = job_.levels[level];
        const auto cols = static_cast<float>(pair.cols);
        const auto rows = static_cast<float>(pair.rows);
        if (!(point[0] >= 0 && point[0] < cols && point[1] >= 0 && point[1] < rows))
            return false;
        const WindowReader<T> first(job_, level, 0, cornerOf(point));
        if constexpr (Keeps)
            seen_ = first.seenIn(own_);
        const auto sums =
            sumOver<3>(first, [](const Strip& /*strip*/, const SeenStrip& strip, auto& sum) {
#pragma unroll
                for (const Seen& seen : strip.items)
                    sum = {fmaf(seen.dx, seen.dx, sum[0]), fmaf(seen.dx, seen.dy, sum[1]),
                           fmaf(seen.dy, seen.dy, sum[2])};
            });
        const NormalEquations equations(sums[0], sums[1], sums[2]);
        if (!equations.isSolvable() || isTooFlat(equations))
            return false;
        Descent descent;
#pragma unroll 1
        for (int step = 0; step < job_.window.iterations; ++step) {
            if (!(found[0] >= 0 && found[0] - half_[0] < cols && found[1] >= 0 &&
                  found[1] - half_[1] < rows))
                return false;
            const WindowReader<T> second(job_, level, 1, cornerOf(found));
            if (descent.advance(found, equations.stepFor(mismatchOf(first, second))))
                break;
        }
        return fabsf(found[0]) + fabsf(found[1]) <= FLT_MAX;
    }

    /// After follow() has succeeded on level 0.
    __device__ __forceinline__ float meanError(const Motion& point, const Motion& found)
    {
        const WindowReader<T> second(job_, 0, 1, cornerOf(found));
        const auto total =
            sumOver<1>(WindowReader<T>(job_, 0, 0, cornerOf(point)),
                       [&](const Strip& strip, const SeenStrip& seen, auto& sum) {
                           const auto values = second.template read<0>(strip);
#pragma unroll
                           for (int j = 0; j < kStripRows; ++j)
                               sum[0] += j < strip.rows ? fabsf(values[j][0] - seen[j].value) : 0;
                       });
        // A fourth channel is taken for a constant alpha.
        return __fdiv_rn(total[0], static_cast<float>(job_.window.width * job_.window.height *
                                                      min(job_.channels, 3)));
    }

private:
    __device__ __forceinline__ Motion mismatchOf(const WindowReader<T>& first,
                                                 const WindowReader<T>& second)
    {
        return sumOver<2>(first, [&](const Strip& strip, const SeenStrip& seen, Motion& sum) {
            const auto values = second.template read<0>(strip);
#pragma unroll
            for (int j = 0; j < kStripRows; ++j) {
                const float difference = second.covers(strip, j) ? values[j][0] - seen[j].value : 0;
                sum = {fmaf(difference, seen[j].dx, sum[0]), fmaf(difference, seen[j].dy, sum[1])};
            }
        });
    }

    __device__ Motion cornerOf(const Motion& centre) const
    {
        return {centre[0] - half_[0], centre[1] - half_[1]};
    }

    /// The CPU's default test, which rejects mere noise. Other depths have no known scale.
    __device__ bool isTooFlat(const NormalEquations& equations) const
    {
        constexpr float kLeastEigenvalue = 1e-4F * (1 << 20);
        return sizeof(T) == 1 &&
               equations.smallerEigenvalue() <
                   kLeastEigenvalue * static_cast<float>(job_.window.width * job_.window.height);
    }

    template <int Count, class Add>
    __device__ __forceinline__ Array<float, Count> sumOver(const WindowReader<T>& first, Add add)
    {
        Array<float, Count> sums{};
        if constexpr (Keeps) {
            add(own_, seen_, sums);
        } else {
#pragma unroll 1
            for (int i = threadX(); i < Strip::countIn(job_); i += blockWidth()) {
                const Strip strip = Strip::at(job_, i);
                add(strip, first.seenIn(strip), sums);
            }
        }
        return totals_(sums);
    }

    const TrackingJob& job_;
    Motion half_;
    Strip own_;
    SeenStrip seen_{};
    BlockTotals totals_;
};

template <class T, bool Keeps>
__global__ void __launch_bounds__(Keeps ? kMostTrackingThreads : kLoopingThreads, Keeps ? 2 : 1)
    trackingKernel(const __grid_constant__ TrackingJob job)
{
    const auto itemOf = [](const ItemList& list) { return list.data + blockIdx.x * list.stride; };
    const auto onLevel = [](const Motion& at, int level) {
        const float scale = __uint_as_float((127U - level) << 23);
        return Motion{at[0] * scale, at[1] * scale};
    };
    PointTracker<T, Keeps> tracker(job);
    waitForPreviousKernel();
    const auto point = loadAligned<Motion, sizeof(float)>(itemOf(job.points));
    Motion found =
        onLevel(job.usesGuess ? loadAligned<Motion, sizeof(float)>(itemOf(job.results)) : point,
                job.topLevel + 1);
    bool isTracked = false;
#pragma unroll 1
    for (int level = job.topLevel; level >= 0; --level) {
        found = onLevel(found, -1);
        const Motion guess = found;
        isTracked = tracker.follow(level, onLevel(point, level), found);
        // A point that is lost on a small level gets another chance on the next.
        if (!isTracked && level != 0)
            found = guess;
    }
    const float error =
        isTracked && job.errors.data != nullptr ? tracker.meanError(point, found) : 0;
    __syncthreads();
    if (threadX() != 0)
        return;
    storeAligned<Motion, sizeof(float)>(itemOf(job.results), found);
    store(itemOf(job.statuses), static_cast<uint8_t>(isTracked ? 1 : 0));
    if (job.errors.data != nullptr)
        store(itemOf(job.errors), error);
}

template <class T>
cudaError_t launchTrackingOf(const TrackingJob& job, int points, cudaStream_t stream)
{
    const int threads = divideUp(Strip::countIn(job), kWarpLanes) * kWarpLanes;
    if (threads <= kMostTrackingThreads)
        return launch<trackingKernel<T, true>>({dim3(points), dim3(threads), 0}, stream, job);
    return launch<trackingKernel<T, false>>({dim3(points), dim3(kLoopingThreads), 0}, stream, job);
}

} // namespace

cudaError_t launchTracking(const TrackingJob& job, int points, cudaStream_t stream)
{
    switch (job.depth) {
    case DEPTH_8U:
        return launchTrackingOf<uint8_t>(job, points, stream);
    case DEPTH_16U:
        return launchTrackingOf<uint16_t>(job, points, stream);
    case kDepth32S:
        return launchTrackingOf<int>(job, points, stream);
    default:
        return launchTrackingOf<float>(job, points, stream);
    }
}

} // namespace cv::warpcv::detail
