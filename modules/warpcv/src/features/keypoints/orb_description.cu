// SPDX-License-Identifier: Apache-2.0
// Gives each keypoint its angle and its descriptor. A block stages the patch around one keypoint,
// and blurs only that, so no level is blurred as a whole.
#include "device/collective/block_sums.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "device/core/rounding.cuh"
#include "features/keypoints/orb_keys.cuh"
#include "runtime/launch.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Each thread makes two bits of the descriptor.
constexpr int kDescribingThreads = 4 * kOrbBytes;
constexpr int kDescribingWarps = kDescribingThreads / kWarpLanes;
constexpr int kBlurTaps = 2 * kOrbBlurRadius + 1;
constexpr float kPi = 3.14159265F;

/// The shared memory holds the rows that have been blurred horizontally, and then the pixels.
struct PatchLayout {
    int reach, radius;

    __host__ __device__ explicit PatchLayout(const OrbJob& job)
        : reach(job.pattern.reach), radius(reach + (job.blurs ? kOrbBlurRadius : 0))
    {
    }

    __host__ __device__ int side() const { return 2 * radius + 1; }
    __host__ __device__ int blurredWidth() const { return radius != reach ? 2 * reach + 1 : 0; }
    __host__ __device__ int pixelOffset() const { return side() * blurredWidth() * 4; }
    __host__ __device__ size_t bytes() const { return pixelOffset() + side() * side(); }
};

struct Subject {
    int level = -1; ///< Negative if the slot is unused, or its keypoint is invalid.
    int x = 0, y = 0;
    float response = 0, angle = 0;
};

class Patch {
public:
    __device__ explicit Patch(const OrbJob& job) : job_(job), layout_(job) {}

    __device__ void stage(const Subject& subject) const
    {
        const Image& image = job_.levels[subject.level].image;
        for (int x = threadX() % kWarpLanes; x < layout_.side(); x += kWarpLanes) {
            const uint8_t* column =
                image.data + Reflect101()(subject.x + x - layout_.radius, image.cols);
            const int top = subject.y - layout_.radius;
            const auto copy = [&](auto rowOf) {
#pragma unroll 6
                for (int y = threadX() / kWarpLanes; y < layout_.side(); y += kDescribingWarps)
                    pixels()[y * layout_.side() + x] =
                        load<uint8_t>(column + rowOf(top + y) * image.step);
            };
            if (top >= 0 && top + layout_.side() <= image.rows)
                copy([](int y) { return y; });
            else
                copy([&](int y) { return Reflect101()(y, image.rows); });
        }
    }

    /// The direction to the disc's centroid, in degrees. The whole block must call this.
    __device__ float angle() const
    {
        __shared__ int sumsOfWarps[kDescribingWarps];
        const int half = job_.pattern.halfPatch;
        int across = 0;
        int down = 0;
        for (int y = threadX() / kWarpLanes - half; y <= half; y += kDescribingWarps) {
            const int width = job_.pattern.halfWidths[abs(y)];
            for (int x = threadX() % kWarpLanes - width; x <= width; x += kWarpLanes) {
                across += x * pixelAt(x, y);
                down += y * pixelAt(x, y);
            }
        }
        across = sumInBlock(across, sumsOfWarps).total;
        down = sumInBlock(down, sumsOfWarps).total;
        const float radians = atan2f(static_cast<float>(down), static_cast<float>(across));
        return (radians < 0 ? radians + 2 * kPi : radians) * (180 / kPi);
    }

    /// Each thread slides along a part of a row.
    __device__ void blurRows() const
    {
        constexpr int kRun = 8;
        const int runs = (layout_.blurredWidth() + kRun - 1) / kRun;
        for (int i = threadX(); i < runs * layout_.side(); i += kDescribingThreads) {
            const int y = i / runs;
            const int first = (i - y * runs) * kRun;
            float values[kRun + kBlurTaps - 1];
#pragma unroll
            for (int k = 0; k < kRun + kBlurTaps - 1; ++k)
                values[k] =
                    wholeToFloat(pixels()[y * layout_.side() + min(first + k, layout_.side() - 1)]);
#pragma unroll
            for (int k = 0; k < kRun; ++k) {
                float sum = 0;
#pragma unroll
                for (int tap = 0; tap < kBlurTaps; ++tap)
                    sum = fmaf(values[k + tap], job_.blurWeights[tap], sum);
                if (first + k < layout_.blurredWidth())
                    sharedArray<float>()[y * layout_.blurredWidth() + first + k] = sum;
            }
        }
    }

    /// This thread's two bits.
    __device__ uint32_t compare(float degrees, OrbPattern::Points points) const
    {
        const float halfTurns = degrees * (1.F / 180);
        const auto sine = sinpif(halfTurns);
        const auto cosine = cospif(halfTurns);
        int values[4];
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const auto x = static_cast<float>(points.offsets[i][0]);
            const auto y = static_cast<float>(points.offsets[i][1]);
            values[i] = sampleAt(__float2int_rn(fmaf(x, cosine, -__fmul_rn(y, sine))),
                                 __float2int_rn(fmaf(x, sine, __fmul_rn(y, cosine))));
        }
        const uint32_t ofFirstPair = values[1] > values[0] ? 1 : 0;
        const uint32_t ofSecondPair = values[3] > values[2] ? 1 : 0;
        if (job_.pattern.tuple == 2)
            return ofFirstPair | ofSecondPair << 1;
        // These give the index of the brightest point, with OpenCV's choice among equals.
        if (job_.pattern.tuple == 3)
            return values[2] > values[1] ? (values[2] > values[0] ? 2 : 0) : ofFirstPair;
        return max(values[0], values[1]) > max(values[2], values[3]) ? ofFirstPair
                                                                     : 2 + ofSecondPair;
    }

private:
    __device__ uint8_t* pixels() const
    {
        return sharedArray<uint8_t>(layout_.pixelOffset());
    }

    __device__ int pixelAt(int x, int y) const
    {
        return pixels()[(y + layout_.radius) * layout_.side() + x + layout_.radius];
    }

    __device__ int sampleAt(int x, int y) const
    {
        if (!job_.blurs)
            return pixelAt(x, y);
        const float* column =
            sharedArray<float>() + (y + layout_.reach) * layout_.blurredWidth() + x + layout_.reach;
        float sum = 0;
#pragma unroll
        for (int tap = 0; tap < kBlurTaps; ++tap)
            sum = fmaf(column[tap * layout_.blurredWidth()], job_.blurWeights[tap], sum);
        return __float2int_rn(sum);
    }

    const OrbJob& job_;
    PatchLayout layout_;
};

/// The block's keypoint among the best of each level. Every warp finds it for itself.
__device__ Subject detectedSubject(const OrbJob& job)
{
    const int lane = threadX() % kWarpLanes;
    const int kept =
        lane < job.levelCount ? min(loadAt<int>(job.counts, lane), job.levels[lane].wanted) : 0;
    const int earlier = sumOfEarlierLanes(kept);
    if (blockIdx.x == 0 && threadX() == kWarpLanes - 1)
        store(job.total, earlier + kept);
    const int rank = static_cast<int>(blockIdx.x) - earlier;
    const int level =
        __ffs(static_cast<int>(__ballot_sync(kEveryLane, within(rank, kept) ? 1 : 0))) - 1;
    if (level < 0)
        return {};
    const OrbKey key(
        loadAt<Key>(job.keys, job.levels[level].firstPlace + valueOfLane(rank, level)));
    const auto at = static_cast<int>(loadAt<uint32_t>(job.places, key.place()));
    return {level, at & 0xFFFF, at >> 16, key.response()};
}

__device__ Subject givenSubject(const OrbJob& job)
{
    const auto value = [&](int row) { return loadAt<float>(job.keypoints.row(row), blockIdx.x); };
    const float level = value(kOrbLevel);
    const bool isUnused = value(kOrbX) == 0 && value(kOrbY) == 0 && value(kOrbSize) == 0;
    if (isUnused || !(level >= 0 && level < static_cast<float>(job.levelCount) &&
                      fabsf(value(kOrbAngle)) <= FLT_MAX))
        return {};
    const OrbLevel& own = job.levels[__float2int_rz(level)];
    const float inverse = __fdiv_rn(1.F, own.scale);
    const float x = rintf(value(kOrbX) * inverse);
    const float y = rintf(value(kOrbY) * inverse);
    if (!(x >= 0 && y >= 0 && x <= static_cast<float>(own.image.cols) &&
          y <= static_cast<float>(own.image.rows)) ||
        own.image.cols == 0)
        return {};
    return {__float2int_rz(level), __float2int_rz(x), __float2int_rz(y), 0, value(kOrbAngle)};
}

__device__ void writeKeypoint(const OrbJob& job, const Subject& subject)
{
    const float scale = subject.level >= 0 ? job.levels[subject.level].scale : 0;
    const float values[kOrbRows] = {static_cast<float>(subject.x) * scale,
                                    static_cast<float>(subject.y) * scale,
                                    subject.response,
                                    subject.angle,
                                    static_cast<float>(max(subject.level, 0)),
                                    job.patchSize * scale};
#pragma unroll
    for (int row = 0; row < kOrbRows; ++row)
        storeAt(job.keypoints.row(row), blockIdx.x, values[row]);
}

__global__ void __launch_bounds__(kDescribingThreads)
    orbDescriptionKernel(const __grid_constant__ OrbJob job)
{
    const bool detects = job.keys != nullptr;
    const bool describes = job.descriptors.data != nullptr;
    const OrbPattern::Points points = job.pattern.points[threadX()];
    waitForPreviousKernel();
    Subject subject = detects ? detectedSubject(job) : givenSubject(job);
    uint32_t bits = 0;
    if (subject.level >= 0) {
        const Patch patch(job);
        patch.stage(subject);
        __syncthreads();
        if (describes)
            patch.blurRows();
        if (detects)
            subject.angle = patch.angle();
        __syncthreads();
        if (describes)
            bits = patch.compare(subject.angle, points) << threadX() % 4 * 2;
    } else if (!job.clearsUnused) {
        return;
    }
    if (detects && threadX() == 0)
        writeKeypoint(job, subject);
    bits |= __shfl_xor_sync(kEveryLane, bits, 1);
    bits |= __shfl_xor_sync(kEveryLane, bits, 2);
    if (describes && threadX() % 4 == 0)
        store(job.descriptors.row(blockIdx.x) + threadX() / 4, static_cast<uint8_t>(bits));
}

} // namespace

cudaError_t launchOrbDescription(const OrbJob& job, cudaStream_t stream)
{
    return launch<orbDescriptionKernel>(
        {dim3(job.capacity), dim3(kDescribingThreads), PatchLayout(job).bytes()}, stream, job);
}

} // namespace cv::warpcv::detail
