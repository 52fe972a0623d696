// SPDX-License-Identifier: Apache-2.0
// The passes of the constant-space method, and its final choice. A thread computes one quad of one
// message, from all the sender's candidates, which are in shared memory.
#include "runtime/launch_pixels.cuh"
#include "stereo/beliefs/lists.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kSparseThreads = 256;

struct SparsePassJob : SparseJob {
    int pass;
    int blocksInRow;
};

__device__ __forceinline__ Quad arrivingAt(const SparseLevel& level, int x, int y, int direction,
                                           int quad)
{
    return loadAt<Quad>(level.messageFrom(x - stepX(direction), y - stepY(direction), direction),
                        quad);
}

/// Four disparities as floats, each plus kWholeFloats. That needs no conversion instruction, and
/// the offset cancels in their differences.
__device__ __forceinline__ Quad raisedDisparities(const SparseLevel& level, int x, int y, int quad)
{
    const auto pairs = loadAt<Pack<uint32_t, kQuad / 2>>(level.disparitiesAt(x, y), quad);
    Quad raised;
#pragma unroll
    for (int i = 0; i < kQuad; ++i)
        raised.elements[i] = __uint_as_float(
            __byte_perm(pairs.elements[i / 2], kWholeFloatsBits, i % 2 == 0 ? 0x7610 : 0x7632));
    return raised;
}

/// Padding is infinite, so that it is never the cheapest.
__device__ __forceinline__ Quad beliefsForMessage(const SparseJob& job, int x, int y, int direction,
                                                  int quad)
{
    // For each direction, a hexadecimal digit for each message that is added, from the right.
    constexpr uint64_t kAdded = 0x0310'0210'0231'0203;
    const auto added = static_cast<unsigned>(kAdded >> 16 * direction);
    Quad sum = loadAt<Quad>(job.level.costsAt(x, y), quad);
#pragma unroll
    for (int i = 0; i < kDirections - 1; ++i)
        sum = sum + arrivingAt(job.level, x, y, static_cast<int>(added >> 4 * i & 3), quad);
#pragma unroll
    for (int i = 1; i < kQuad; ++i)
        sum.elements[i] = quad * kQuad + i < job.level.planes ? sum.elements[i] : INFINITY;
    return sum;
}

/// What it costs at least to reach each of the receiver's disparities from one of the sender's.
__device__ __forceinline__ Quad cheapestWays(const SparseJob& job, const Quad* beliefs,
                                             const Quad* disparities, const Quad& targets)
{
    Quad cheapest{{INFINITY, INFINITY, INFINITY, INFINITY}};
    float least = INFINITY;
#pragma unroll 1
    for (int quad = 0; quad < blockWidth(); ++quad) {
        const Quad values = beliefs[quad];
        const Quad sources = disparities[quad];
#pragma unroll
        for (int from = 0; from < kQuad; ++from) {
            least = fminf(least, values.elements[from]);
#pragma unroll
            for (int to = 0; to < kQuad; ++to)
                cheapest.elements[to] =
                    fminf(cheapest.elements[to],
                          fmaf(fabsf(sources.elements[from] - targets.elements[to]),
                               job.smoothness.perStep, values.elements[from]));
        }
    }
#pragma unroll
    for (float& value : cheapest.elements)
        value = fminf(value, least + job.smoothness.most);
    return cheapest;
}

__device__ __forceinline__ Quad centred(const SparseJob& job, Quad own, const Quad* message)
{
    float sum = 0;
#pragma unroll 1
    for (int quad = 0; quad < blockWidth(); ++quad) {
        const Quad values = message[quad];
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            sum += quad * kQuad + i < job.level.planes ? values.elements[i] : 0;
    }
    const float mean = __fdiv_rn(sum, static_cast<float>(job.level.planes));
#pragma unroll
    for (float& value : own.elements)
        value = job.rounds ? asShort(asShort(value) - mean) : value - mean;
    return own;
}

/// A block's x is the quad, its y the direction and its z the pixel.
__global__ void __launch_bounds__(kMaxSparsePlanes)
    sparsePassKernel(const __grid_constant__ SparsePassJob job)
{
    const int quad = threadX();
    const int direction = threadY();
    const auto y =
        static_cast<int>(inTurn(blockIdx.x / job.blocksInRow, job.level.rows, job.pass % 2 == 0));
    const int x = sendingColumn(
        static_cast<int>(blockIdx.x % job.blocksInRow * blockDim.z + threadIdx.z), y, job.pass);
    const bool sends = job.level.isInterior(x, y);
    const int threads = blockThreads() * static_cast<int>(blockDim.z);
    Quad* beliefs = sharedArray<Quad>() + (threadIdx.z * kDirections + direction) * blockWidth();
    Quad* message = beliefs + threads;
    Quad* disparities = sharedArray<Quad>() + 2 * threads + threadIdx.z * blockWidth();
    waitForPreviousKernel();

    Quad own{};
    if (sends) {
        own = raisedDisparities(job.level, x + stepX(direction), y + stepY(direction), quad);
        const Quad sources = raisedDisparities(job.level, x, y, quad);
        beliefs[quad] = beliefsForMessage(job, x, y, direction, quad);
        if (direction == 0)
            disparities[quad] = sources;
    }
    __syncthreads();
    if (sends)
        message[quad] = own = cheapestWays(job, beliefs, disparities, own);
    __syncthreads();
    if (sends)
        storeAt(job.level.messageFrom(x, y, direction), quad, centred(job, own, message));
}

struct SparseVerdict {
    SparseLevel level;
    Plane disparity;

    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        float least = FLT_MAX;
        int best = 0;
        for (int quad = 0; level.isInterior(x, y) && quad * kQuad < level.planes; ++quad) {
            const auto disparities = loadAt<DisparityQuad>(level.disparitiesAt(x, y), quad);
            Quad beliefs = loadAt<Quad>(level.costsAt(x, y), quad);
#pragma unroll
            for (int direction = 0; direction < kDirections; ++direction)
                beliefs = beliefs + arrivingAt(level, x, y, direction, quad);
#pragma unroll
            for (int i = 0; i < kQuad; ++i) {
                if (quad * kQuad + i < level.planes && beliefs.elements[i] < least) {
                    least = beliefs.elements[i];
                    best = disparities.elements[i];
                }
            }
        }
        storeAt(disparity.row(y), x, static_cast<int16_t>(best));
    }
};

} // namespace

cudaError_t launchSparsePass(const SparseJob& job, int pass, cudaStream_t stream)
{
    const int quads = divideUp(job.level.planes, kQuad);
    const int pixels = std::max(kSparseThreads / (kDirections * quads), 1);
    const SparsePassJob step{job, pass, divideUp(divideUp(job.level.cols, 2), pixels)};
    return launch<sparsePassKernel>({dim3(tileCount(step.blocksInRow, job.level.rows)),
                                     dim3(quads, kDirections, pixels),
                                     sizeof(Quad) * (2 * kDirections + 1) * quads * pixels},
                                    stream, step);
}

cudaError_t launchSparseVerdicts(const SparseJob& job, const Plane& disparity, cudaStream_t stream)
{
    return launchForPixels(SparseVerdict{job.level, disparity}, job.level.cols, job.level.rows, 1,
                           stream);
}

} // namespace cv::warpcv::detail
