// SPDX-License-Identifier: Apache-2.0
// Lucas-Kanade at every pixel of one level. A step needs the window's mismatch at a fractional
// shift, and that is the linear interpolation of the mismatches at whole shifts. So a thread sums
// those once, in integers, for the 3x3 shifts around its guess, and then takes steps for almost
// nothing.
#include "optflow/lucas_kanade/normal_equations.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBias = 128;

struct Padding : PaddingJob {
    __device__ void operator()(int word, int y, int /*layer*/) const
    {
        const uint8_t* row = src.row(Replicate()(y - top, src.rows));
        uint32_t bytes = 0;
#pragma unroll
        for (int i = 0; i < 4; ++i)
            bytes |= uint32_t{load<uint8_t>(row + Replicate()(4 * word + i - left, src.cols))}
                     << 8 * i;
        storeAt(dst.row(y), word, bytes ^ kBias * 0x01010101U);
    }
};

/// The first frame's derivatives at a pixel and at the next, as pairs of shorts.
struct alignas(8) Slopes {
    int dx, dy;
};

/// The shared memory holds Slopes, and then the pixels with a border of one.
struct SlopeLayout {
    int cols, rows;

    __host__ __device__ explicit SlopeLayout(const TrackedWindow& window)
        : cols(kWarpLanes + (window.width + 3) / 4 * 4 - 2),
          rows(kPixelBlockRows + window.height - 1)
    {
    }

    __host__ __device__ int pixelPitch() const { return cols + 3; }
    __host__ __device__ int pixelOffset() const { return cols * rows * int{sizeof(Slopes)}; }
    __host__ __device__ size_t bytes() const { return pixelOffset() + pixelPitch() * (rows + 2); }
};

class DenseTracker {
public:
    __device__ DenseTracker(const DenseTrackingJob& job, int left, int top)
        : job_(job), layout_(job.window), x_(left + threadX()), y_(top + threadY())
    {
    }

    /// The whole block must call this.
    __device__ void stage() const
    {
        const int left = x_ - threadX() - (job_.window.width - 1) / 2 - 1;
        const int top = y_ - threadY() - (job_.window.height - 1) / 2 - 1;
        for (int y = threadY(); y < layout_.rows + 2; y += kPixelBlockRows) {
            const uint8_t* row = job_.first.row(Replicate()(top + y, job_.first.rows));
            for (int x = threadX(); x < layout_.pixelPitch(); x += kWarpLanes)
                pixels()[y * layout_.pixelPitch() + x] =
                    load<uint8_t>(row + Replicate()(left + x, job_.first.cols));
        }
        __syncthreads();
        for (int y = threadY(); y < layout_.rows; y += kPixelBlockRows) {
            for (int x = threadX(); x < layout_.cols; x += kWarpLanes) {
                const auto at = [&](int i, int j) -> int {
                    return pixels()[(y + j) * layout_.pixelPitch() + x + i];
                };
                const auto dx = [&](int i) {
                    return 3 * (at(i + 2, 0) - at(i, 0) + at(i + 2, 2) - at(i, 2)) +
                           10 * (at(i + 2, 1) - at(i, 1));
                };
                const auto dy = [&](int i) {
                    return 3 * (at(i, 2) - at(i, 0) + at(i + 2, 2) - at(i + 2, 0)) +
                           10 * (at(i + 1, 2) - at(i + 1, 0));
                };
                sharedArray<Slopes>()[y * layout_.cols + x] = {(dx(0) & 0xFFFF) + dx(1) * 0x10000,
                                                               (dy(0) & 0xFFFF) + dy(1) * 0x10000};
            }
        }
        __syncthreads();
    }

    __device__ void track() const
    {
        const Motion guess = firstGuess();
        Array<int64_t, 2> atRest{};
        const NormalEquations equations = equationsOfWindow(atRest);
        const Motion origin{static_cast<float>(x_), static_cast<float>(y_)};
        Motion motion = guess;
        Descent descent;
        for (int steps = equations.isSolvable() ? job_.window.iterations : 0; steps > 0;) {
            if (!isInside(origin, motion)) {
                motion = guess;
                break;
            }
            const Motion centre{rintf(motion[0]), rintf(motion[1])};
            Motion mismatches[3][3];
            sumMismatches(x_ + __float2int_rn(centre[0]), y_ + __float2int_rn(centre[1]), atRest,
                          mismatches);
            for (Motion offset{motion[0] - centre[0], motion[1] - centre[1]};
                 steps > 0 && fabsf(offset[0]) <= 1 && fabsf(offset[1]) <= 1;) {
                steps = descent.advance(offset, equations.stepFor(interpolated(mismatches, offset)))
                            ? 0
                            : steps - 1;
                motion = {centre[0] + offset[0], centre[1] + offset[1]};
            }
        }
        setMotion(job_.flow, x_, y_, motion);
    }

private:
    __device__ uint8_t* pixels() const { return sharedArray<uint8_t>(layout_.pixelOffset()); }

    __device__ const Slopes* slopesOfRow(int row) const
    {
        return sharedArray<Slopes>() + (threadY() + row) * layout_.cols + threadX();
    }

    /// Allows for half a pixel of rounding, so that motion along an edge is followed.
    __device__ bool isInside(const Motion& origin, const Motion& motion) const
    {
        const Motion at{origin[0] + rintf(motion[0]), origin[1] + rintf(motion[1])};
        return at[0] >= 0 && at[0] < static_cast<float>(job_.first.cols) && at[1] >= 0 &&
               at[1] < static_cast<float>(job_.first.rows);
    }

    __device__ Motion firstGuess() const
    {
        if (job_.guess.data == nullptr)
            return {};
        const auto inGuess = [&](int index, int length) {
            return min(__float2int_rz(__fdiv_rn(static_cast<float>(index), job_.guessScale)),
                       length - 1);
        };
        const Motion guess =
            guessAt(job_.guess, inGuess(x_, job_.guess.cols), inGuess(y_, job_.guess.rows));
        return {guess[0] * job_.guessScale, guess[1] * job_.guessScale};
    }

    /// `atRest` gets the sums of the first frame times its derivatives.
    __device__ NormalEquations equationsOfWindow(Array<int64_t, 2>& atRest) const
    {
        float sums[3] = {};
        for (int row = 0; row < job_.window.height; ++row) {
            const Slopes* slopes = slopesOfRow(row);
            const uint8_t* values =
                pixels() + (threadY() + row + 1) * layout_.pixelPitch() + threadX() + 1;
            int ofRow[5] = {};
#pragma unroll 4
            for (int i = 0; i < job_.window.width; ++i) {
                const int dx = static_cast<int16_t>(slopes[i].dx);
                const int dy = static_cast<int16_t>(slopes[i].dy);
                const int terms[] = {dx * dx, dx * dy, dy * dy, (values[i] - kBias) * dx,
                                     (values[i] - kBias) * dy};
#pragma unroll
                for (int k = 0; k < 5; ++k)
                    ofRow[k] += terms[k];
            }
#pragma unroll
            for (int k = 0; k < 3; ++k)
                sums[k] += static_cast<float>(ofRow[k]);
            atRest = {atRest[0] + ofRow[3], atRest[1] + ofRow[4]};
        }
        return {sums[0], sums[1], sums[2]};
    }

    /// The second frame's window around (x, y) is taken in strips of four columns. The sums fit in
    /// 32 bits, since a product is at most 128 * 4080.
    __device__ __forceinline__ void sumMismatches(int x, int y, const Array<int64_t, 2>& atRest,
                                                  Motion (&mismatches)[3][3]) const
    {
        static_assert(int64_t{kMaxDenseWindow} * kMaxDenseWindow * kBias * 4080 <= INT32_MAX);
        int sums[3][3][2] = {};
        const int shift = x % 4 * 8;
        for (int strip = 0; strip < job_.window.width; strip += 4) {
            const int left = job_.window.width - strip;
            const int masks[] = {left > 1 ? -1 : 0xFFFF, left > 3 ? -1 : (left > 2 ? 0xFFFF : 0)};
            const uint8_t* next = job_.padded.row(y) + (x & ~3) + strip;
            const auto nextRow = [&] {
                const uint32_t words[] = {loadAt<uint32_t>(next, 0), loadAt<uint32_t>(next, 1),
                                          loadAt<uint32_t>(next, 2)};
                next += job_.padded.step;
                const uint32_t low = __funnelshift_r(words[0], words[1], shift);
                const uint32_t high = __funnelshift_r(words[1], words[2], shift);
                return Array<int, 3>{static_cast<int>(low),
                                     static_cast<int>(__funnelshift_r(low, high, 8)),
                                     static_cast<int>(__funnelshift_r(low, high, 16))};
            };
            Array<int, 3> rows[3] = {nextRow(), nextRow()};
#pragma unroll 3
            for (int row = 0; row < job_.window.height; ++row) {
                rows[2] = nextRow();
                const Slopes first = slopesOfRow(row)[strip];
                const Slopes second = slopesOfRow(row)[strip + 2];
#pragma unroll
                for (int i = 0; i < 9; ++i) {
                    int(&sum)[2] = sums[i / 3][i % 3];
                    const int bytes = rows[i / 3][i % 3];
                    sum[0] = __dp2a_hi(second.dx & masks[1], bytes,
                                       __dp2a_lo(first.dx & masks[0], bytes, sum[0]));
                    sum[1] = __dp2a_hi(second.dy & masks[1], bytes,
                                       __dp2a_lo(first.dy & masks[0], bytes, sum[1]));
                }
                rows[0] = rows[1];
                rows[1] = rows[2];
            }
        }
#pragma unroll
        for (int i = 0; i < 18; ++i) {
            const auto mismatch = sums[i / 6][i / 2 % 3][i % 2] - atRest[i % 2];
            mismatches[i / 6][i / 2 % 3][i % 2] = static_cast<float>(mismatch);
        }
    }

    __device__ __forceinline__ static Motion interpolated(const Motion (&values)[3][3],
                                                          const Motion& offset)
    {
        const auto along = [](float before, float middle, float after, float by) {
            return mixed(middle, by < 0 ? before : after, fabsf(by));
        };
        const auto of = [&](int k) {
            const auto inRow = [&](int j) {
                return along(values[j][0][k], values[j][1][k], values[j][2][k], offset[0]);
            };
            return along(inRow(0), inRow(1), inRow(2), offset[1]);
        };
        return {of(0), of(1)};
    }

    const DenseTrackingJob& job_;
    SlopeLayout layout_;
    int x_, y_;
};

__global__ void __launch_bounds__(kWarpLanes* kPixelBlockRows, 2)
    denseTrackingKernel(const __grid_constant__ DenseTrackingJob job)
{
    const unsigned across = (job.first.cols + kWarpLanes - 1) / kWarpLanes;
    const int left = static_cast<int>(blockIdx.x % across) * kWarpLanes;
    const int top = static_cast<int>(blockIdx.x / across) * kPixelBlockRows;
    const DenseTracker tracker(job, left, top);
    waitForPreviousKernel();
    tracker.stage();
    if (left + threadX() < job.first.cols && top + threadY() < job.first.rows)
        tracker.track();
}

} // namespace

cudaError_t launchPadding(const PaddingJob& job, cudaStream_t stream)
{
    return launchForPixels(Padding{job}, job.dst.cols / 4, job.dst.rows, 1, stream);
}

cudaError_t launchDenseTracking(const DenseTrackingJob& job, cudaStream_t stream)
{
    const unsigned tiles =
        tileCount(divideUp(job.first.cols, kWarpLanes), divideUp(job.first.rows, kPixelBlockRows));
    return launch<denseTrackingKernel>(
        {dim3(tiles), dim3(kWarpLanes, kPixelBlockRows), SlopeLayout(job.window).bytes()}, stream,
        job);
}

} // namespace cv::warpcv::detail
