// SPDX-License-Identifier: Apache-2.0
// Tracks a point through every level of the pyramid, with a block for each point. Each thread keeps
// its part of the first frame's window, and the derivatives there, in registers.
#include "device/collective/warp_sums.cuh"
#include "opencv2/warpcv/element_depth.hpp"
#include "optflow/lucas_kanade/normal_equations.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kKeptElements = 4;
constexpr int kMostTrackingThreads = 512;

/// The window with a pixel around it.
__host__ __device__ int stagedElements(const TrackingJob& job)
{
    return (job.window.width + 2) * (job.window.height + 2) * job.channels;
}

/// An element of the window.
struct WindowElement {
    int x, y, channel;
};

/// The first frame and its Scharr derivatives at one element.
struct Seen {
    float value, dx, dy;
};

/// `at(x, y)` gives the first frame's value at that offset from the element.
template <class At>
__device__ __forceinline__ Seen seenAmong(bool isCovered, At at)
{
    if (!isCovered)
        return {at(0, 0), 0, 0};
    return {at(0, 0),
            3 * (at(1, -1) - at(-1, -1) + at(1, 1) - at(-1, 1)) + 10 * (at(1, 0) - at(-1, 0)),
            3 * (at(-1, 1) - at(-1, -1) + at(1, 1) - at(1, -1)) + 10 * (at(0, 1) - at(0, -1))};
}

/// Reads one frame around a window whose corner is at any position. The border is replicated.
template <class T>
class WindowReader {
public:
    __device__ WindowReader(const TrackingJob& job, int level, int frame, const Motion& corner)
        : job_(job), pair_(job.levels[level]), plane_(pair_.frames[frame]), across_(corner[0]),
          down_(corner[1])
    {
    }

    __device__ __forceinline__ float valueAt(const WindowElement& element) const
    {
        return interpolated([&](int i, int j) {
            const unsigned column = Replicate()(across_.whole + element.x + i, pair_.cols);
            return loadAt<T>(plane_.row(Replicate()(down_.whole + element.y + j, pair_.rows)),
                             column * job_.channels + element.channel);
        });
    }

    /// Whether the element is in the frame. The others say nothing about the motion.
    __device__ bool covers(const WindowElement& element) const
    {
        return within(across_.whole + element.x, pair_.cols - 1) &&
               within(down_.whole + element.y, pair_.rows - 1);
    }

    /// Calls `use` with a function like valueAt, for the window and one pixel around it, and with
    /// whether all of that is in the frame. If it is, the function needs no border.
    template <class Use>
    __device__ __forceinline__ auto withValues(Use use) const
    {
        if (across_.whole < 1 || across_.whole + job_.window.width + 2 > pair_.cols ||
            down_.whole < 1 || down_.whole + job_.window.height + 2 > pair_.rows)
            return use([&](const WindowElement& element) { return valueAt(element); }, false);
        const int pixelBytes = job_.channels * static_cast<int>(sizeof(T));
        return use(
            [&](const WindowElement& element) {
                const uint8_t* first =
                    plane_.row(down_.whole + element.y) +
                    static_cast<unsigned>((across_.whole + element.x) * pixelBytes +
                                          element.channel * static_cast<int>(sizeof(T)));
                return interpolated([&](int i, int j) {
                    return load<T>(first + j * plane_.step + static_cast<unsigned>(i * pixelBytes));
                });
            },
            true);
    }

private:
    template <class Read>
    __device__ __forceinline__ float interpolated(Read read) const
    {
        const auto at = [&](int i, int j) {
            if constexpr (std::is_unsigned_v<T>)
                return wholeToFloat(read(i, j));
            else
                return static_cast<float>(read(i, j));
        };
        return mixed(mixed(at(0, 0), at(1, 0), across_.fraction),
                     mixed(at(0, 1), at(1, 1), across_.fraction), down_.fraction);
    }

    const TrackingJob& job_;
    const FramePair& pair_;
    const Plane& plane_;
    Between across_, down_;
};

/// Sums over the block, with one barrier. Every thread gets the same result.
class BlockTotals {
public:
    template <int Count>
    __device__ __forceinline__ Array<float, Count> operator()(Array<float, Count> values)
    {
        __shared__ Array<float, Count> ofWarps[2][kMostTrackingThreads / kWarpLanes];
        buffer_ ^= 1;
#pragma unroll
        for (float& value : values.items)
            value = sumOfLanes(value);
        if (threadX() % kWarpLanes == 0)
            ofWarps[buffer_][threadX() / kWarpLanes] = values;
        __syncthreads();
        values = {};
#pragma unroll 4
        for (int warp = 0; warp < blockWidth() / kWarpLanes; ++warp) {
#pragma unroll
            for (int i = 0; i < Count; ++i)
                values[i] += ofWarps[buffer_][warp][i];
        }
        return values;
    }

private:
    int buffer_ = 0;
};

/// Unless `Keeps`, the window is too large for registers, and its first frame is read at every
/// step.
template <class T, bool Keeps>
class PointTracker {
public:
    __device__ explicit PointTracker(const TrackingJob& job)
        : job_(job), elements_(job.window.width * job.window.height * job.channels),
          half_{static_cast<float>((job.window.width - 1) >> 1),
                static_cast<float>((job.window.height - 1) >> 1)}
    {
#pragma unroll
        for (int i = 0; Keeps && i < kKeptElements; ++i)
            own_[i] = elementAt(min(threadX() + i * blockWidth(), elements_ - 1), job.window.width);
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
            keep(first);
        const auto sums = sumOver<3>(first, [](const WindowElement& /*element*/, const Seen& seen) {
            return Array<float, 3>{seen.dx * seen.dx, seen.dx * seen.dy, seen.dy * seen.dy};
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
            const Motion mismatch = second.withValues([&](auto valueAt, bool isInside) {
                return sumOver<2>(first, [&](const WindowElement& element, const Seen& seen) {
                    const float value = valueAt(element);
                    const float difference =
                        isInside || second.covers(element) ? value - seen.value : 0;
                    return Motion{difference * seen.dx, difference * seen.dy};
                });
            });
            if (descent.advance(found, equations.stepFor(mismatch)))
                break;
        }
        return fabsf(found[0]) + fabsf(found[1]) <= FLT_MAX;
    }

    /// After follow() has succeeded on level 0.
    __device__ __forceinline__ float meanError(const Motion& point, const Motion& found)
    {
        const WindowReader<T> second(job_, 0, 1, cornerOf(found));
        const auto sum =
            sumOver<1>(WindowReader<T>(job_, 0, 0, cornerOf(point)),
                       [&](const WindowElement& element, const Seen& seen) {
                           return Array<float, 1>{fabsf(second.valueAt(element) - seen.value)};
                       });
        // A fourth channel is taken for a constant alpha.
        return __fdiv_rn(sum[0], static_cast<float>(job_.window.width * job_.window.height *
                                                    min(job_.channels, 3)));
    }

private:
    /// In a window of that width. Floats divide such small numbers exactly, and far quicker.
    __device__ WindowElement elementAt(int index, int width) const
    {
        const auto quotient = [](int value, int divisor) {
            return __float2int_rz((static_cast<float>(value) + 0.5F) *
                                  quickReciprocal(static_cast<float>(divisor)));
        };
        const int pixel = job_.channels == 1 ? index : quotient(index, job_.channels);
        const int y = quotient(pixel, width);
        return {pixel - y * width, y, index - pixel * job_.channels};
    }

    /// Interpolates the window once, in shared memory, and takes the derivatives from there.
    __device__ __forceinline__ void keep(const WindowReader<T>& first)
    {
        const int width = job_.window.width + 2;
        auto* staged = sharedArray<float>();
        first.withValues([&](auto valueAt, bool /*isInside*/) {
#pragma unroll 5
            for (int i = threadX(); i < stagedElements(job_); i += blockWidth()) {
                const WindowElement element = elementAt(i, width);
                staged[i] = valueAt({element.x - 1, element.y - 1, element.channel});
            }
        });
        __syncthreads();
#pragma unroll
        for (int i = 0; i < kKeptElements; ++i)
            seen_[i] = seenAmong(first.covers(own_[i]), [&](int x, int y) {
                return staged[((own_[i].y + 1 + y) * width + own_[i].x + 1 + x) * job_.channels +
                              own_[i].channel];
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

    template <int Count, class Term>
    __device__ __forceinline__ Array<float, Count> sumOver(const WindowReader<T>& first, Term term)
    {
        Array<float, Count> sums{};
        const auto add = [&](const Array<float, Count>& terms, bool counts) {
#pragma unroll
            for (int k = 0; k < Count; ++k)
                sums[k] += counts ? terms[k] : 0;
        };
        if constexpr (Keeps) {
#pragma unroll
            for (int i = 0; i < kKeptElements; ++i)
                add(term(own_[i], seen_[i]), threadX() + i * blockWidth() < elements_);
        } else {
#pragma unroll 1
            for (int i = threadX(); i < elements_; i += blockWidth()) {
                const WindowElement element = elementAt(i, job_.window.width);
                const Seen seen = seenAmong(first.covers(element), [&](int x, int y) {
                    return first.valueAt({element.x + x, element.y + y, element.channel});
                });
                add(term(element, seen), true);
            }
        }
        return totals_(sums);
    }

    const TrackingJob& job_;
    int elements_;
    Motion half_;
    WindowElement own_[kKeptElements]{};
    Seen seen_[kKeptElements]{};
    BlockTotals totals_;
};

template <class T, bool Keeps>
__global__ void __launch_bounds__(kMostTrackingThreads, Keeps ? 2 : 1)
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
    const int warps =
        divideUp(job.window.width * job.window.height * job.channels, kKeptElements * kWarpLanes);
    if (warps * kWarpLanes <= kMostTrackingThreads)
        return launch<trackingKernel<T, true>>(
            {dim3(points), dim3(warps * kWarpLanes), stagedElements(job) * sizeof(float)}, stream,
            job);
    return launch<trackingKernel<T, false>>({dim3(points), dim3(kMostTrackingThreads), 0}, stream,
                                            job);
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
