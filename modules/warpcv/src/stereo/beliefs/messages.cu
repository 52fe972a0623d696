// SPDX-License-Identifier: Apache-2.0
// Belief propagation with a cost for every disparity.
//
// A pass reads and writes each message once. A block sums its pixels' inputs into shared memory,
// with all threads. One thread for each message then makes the sweeps along the disparities, which
// are sequential, and all threads write the results.
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "stereo/beliefs/lists.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBeliefThreads = 256;
constexpr int kMostBlockPixels = 32;

template <class T>
__device__ __forceinline__ float asStored(float value)
{
    return std::is_same_v<T, float> ? value : asShort(value);
}

template <class T>
__device__ __forceinline__ Quad loadQuad(const uint8_t* list, size_t index)
{
    const auto stored = loadAt<Pack<T, kQuad>>(list, index);
    Quad quad;
#pragma unroll
    for (int i = 0; i < kQuad; ++i)
        quad.elements[i] = stored.elements[i];
    return quad;
}

/// For shorts, `convert` gives a float that fits one, and any fraction is cut off.
template <class T, class Convert>
__device__ __forceinline__ void storeQuad(uint8_t* list, size_t index, const Quad& quad,
                                          Convert convert)
{
    Pack<T, kQuad> stored;
#pragma unroll
    for (int i = 0; i < kQuad; ++i)
        stored.elements[i] = static_cast<T>(convert(quad.elements[i]));
    storeAt(list, index, stored);
}

__device__ __forceinline__ float costOfMatch(const MatchingCosts& matching, int x, int y,
                                             int disparity)
{
    float difference = matching.mostDifference;
    if (x - disparity >= 1) {
        const uint8_t* left = matching.left.row(y) + x * matching.channels;
        const uint8_t* right = matching.right.row(y) + (x - disparity) * matching.channels;
        const float first = differenceAt(left, right, 0);
        difference = fminf(difference,
                           matching.channels == 1
                               ? first
                               : fmaf(differenceAt(left, right, 2), kRedShare,
                                      fmaf(first, kBlueShare,
                                           __fmul_rn(differenceAt(left, right, 1), kGreenShare))));
    }
    return __fmul_rn(matching.weight, difference);
}

template <class T>
__device__ __forceinline__ Quad costsAt(const BeliefJob& job, int level, int x, int y, int quad)
{
    const BeliefLevel& own = job.levels[level];
    if (level > 0)
        return loadQuad<T>(own.costs, own.indexOf(x, y) * (job.pitch() / kQuad) + quad);
    Quad costs{};
#pragma unroll
    for (int i = 0; i < kQuad; ++i) {
        const int disparity = min(quad * kQuad + i, job.disparities - 1);
        if (job.givenCosts.data != nullptr)
            costs.elements[i] = loadAt<T>(job.givenCosts.row(disparity * own.rows + y), x);
        else if (own.isInterior(x, y))
            costs.elements[i] = asStored<T>(costOfMatch(job.matching, x, y, disparity));
    }
    return costs;
}

struct LevelJob : BeliefJob {
    int level;
    int blocksInRow;

    // For a pass.
    int pass;
    int blockPixels;
    bool sends, decides;

    /// In quads. It is odd, so that threads on neighbouring lists meet no bank conflict.
    __host__ __device__ int sharedPitch() const { return pitch() / kQuad | 1; }
    __host__ __device__ int sentLists() const { return sends ? kDirections * blockPixels : 0; }
    __host__ __device__ int lists() const { return sentLists() + (decides ? blockPixels : 0); }
};

template <class T>
__global__ void __launch_bounds__(kBeliefThreads, 4)
    coarserCostsKernel(const __grid_constant__ LevelJob job)
{
    const BeliefLevel& own = job.levels[job.level];
    const BeliefLevel& finer = job.levels[job.level - 1];
    const int quads = job.pitch() / kQuad;
    const auto y = static_cast<int>(blockIdx.x / job.blocksInRow);
    const int x = static_cast<int>(blockIdx.x % job.blocksInRow) * blockHeight() + threadY();
    waitForPreviousKernel();
    for (int quad = threadX(); x < own.cols && quad < quads; quad += blockWidth()) {
        Quad sum{};
#pragma unroll
        for (int i = 0; i < 4; ++i)
            sum = sum + costsAt<T>(job, job.level - 1, min(2 * x + i / 2, finer.cols - 1),
                                   min(2 * y + i % 2, finer.rows - 1), quad);
        storeQuad<T>(own.costs, own.indexOf(x, y) * quads + quad, sum,
                     [](float value) { return asStored<T>(value); });
    }
}

template <class T>
__device__ __forceinline__ uint8_t* placeOfMessage(const BeliefJob& job, int level, int x, int y,
                                                   int direction)
{
    const BeliefLevel& own = job.levels[level];
    const size_t index =
        level > 0 ? own.indexOf(x, y) * kDirections + direction
                  : own.indexOf(x + min(stepX(direction), 0), y + min(stepY(direction), 0)) * 2 +
                        direction / 2;
    return own.messages + index * job.pitch() * sizeof(T);
}

/// A pixel's latest message, or null for zeros. Until it has sent one, that is its parent's.
template <class T>
__device__ const uint8_t* latestMessage(const LevelJob& job, int x, int y, int direction)
{
    for (int level = job.level, passes = job.pass;
         level < job.levelCount && job.levels[level].isInterior(x, y);
         ++level, passes = job.passes, x /= 2, y /= 2) {
        if (passes > (x + y) % 2)
            return placeOfMessage<T>(job, level, x, y, direction);
    }
    return nullptr;
}

/// What a message is limited to, and its mean after that.
struct Normalisation {
    float ceiling, mean;
};

/// Lowers each value to what it costs to get there from any other disparity.
template <class T>
__device__ Normalisation sweep(const LevelJob& job, Quad* list)
{
    const int quads = job.pitch() / kQuad;
    float least = FLT_MAX;
    float reached = INFINITY;
#pragma unroll 2
    for (int i = 0; i < quads; ++i) {
        Quad quad = list[i];
#pragma unroll
        for (float& value : quad.elements) {
            least = fminf(least, value);
            reached = fminf(reached + job.smoothness.perStep, asStored<T>(value));
            value = asStored<T>(reached);
        }
        list[i] = quad;
    }
    reached = INFINITY;
#pragma unroll 2
    for (int i = quads - 1; i >= 0; --i) {
        Quad quad = list[i];
#pragma unroll
        for (int j = kQuad - 1; j >= 0; --j) {
            reached = fminf(reached + job.smoothness.perStep, quad.elements[j]);
            quad.elements[j] = asStored<T>(reached);
        }
        list[i] = quad;
    }
    const float ceiling = least + job.smoothness.most;
    float sum = 0;
#pragma unroll 2
    for (int i = 0; i < quads; ++i) {
        const Quad quad = list[i];
#pragma unroll
        for (int j = 0; j < kQuad; ++j)
            sum += i * kQuad + j < job.disparities ? fminf(quad.elements[j], ceiling) : 0;
    }
    return {ceiling, __fdiv_rn(sum, static_cast<float>(job.disparities))};
}

__device__ __forceinline__ int16_t cheapestOf(const Quad* list, int quads)
{
    float least = FLT_MAX;
    int best = 0;
#pragma unroll 2
    for (int i = 0; i < quads; ++i) {
        const Quad quad = list[i];
#pragma unroll
        for (int j = 0; j < kQuad; ++j) {
            best = quad.elements[j] < least ? i * kQuad + j : best;
            least = fminf(least, quad.elements[j]);
        }
    }
    return static_cast<int16_t>(best);
}

/// The pixels of a block, which lie in one row. Its threads are as wide as a list, or a warp.
template <class T>
class BeliefRow {
public:
    __device__ explicit BeliefRow(const LevelJob& job)
        : job_(job), own_(job.levels[job.level]),
          y_(static_cast<int>(blockIdx.x / job.blocksInRow)),
          first_(static_cast<int>(blockIdx.x % job.blocksInRow) * job.blockPixels)
    {
    }

    __device__ void findInputs(const uint8_t** inputs) const
    {
        const int direction = threadInBlock() % kDirections;
        const int pixel = threadInBlock() / kDirections;
        if (pixel < job_.blockPixels && isInterior(pixel))
            inputs[threadInBlock()] = latestMessage<T>(job_, xOf(pixel) - stepX(direction),
                                                       y_ - stepY(direction), direction);
    }

    __device__ void sumInputs(const uint8_t* const* inputs) const
    {
        forEachQuad([&](int pixel, int quad) {
            Quad from[kDirections];
#pragma unroll
            for (int i = 0; i < kDirections; ++i) {
                const uint8_t* message = inputs[pixel * kDirections + i];
                from[i] = message == nullptr ? Quad{} : loadQuad<T>(message, quad);
            }
            Quad costs = costsAt<T>(job_, job_.level, xOf(pixel), y_, quad);
#pragma unroll
            for (int i = 1; i < kQuad; ++i)
                costs.elements[i] =
                    quad * kQuad + i < job_.disparities ? costs.elements[i] : INFINITY;
            const Quad vertical = from[kUp] + from[kDown];
            if (job_.decides)
                list(job_.sentLists() + pixel)[quad] =
                    vertical + from[kLeft] + from[kRight] + costs;
            if (!job_.sends)
                return;
            list(pixel * kDirections + kUp)[quad] = from[kUp] + from[kLeft] + from[kRight] + costs;
            list(pixel * kDirections + kDown)[quad] =
                from[kDown] + from[kLeft] + from[kRight] + costs;
            list(pixel * kDirections + kLeft)[quad] = vertical + from[kLeft] + costs;
            list(pixel * kDirections + kRight)[quad] = vertical + from[kRight] + costs;
        });
    }

    __device__ void sweepLists(Normalisation* results) const
    {
        const int index = threadInBlock();
        const int pixel = index - job_.sentLists();
        if (pixel < 0 && isInterior(index / kDirections))
            results[index] = sweep<T>(job_, list(index));
        else if (pixel >= 0 && index < job_.lists() && xOf(pixel) < own_.cols)
            storeAt(job_.disparity.row(y_), xOf(pixel),
                    isInterior(pixel) ? cheapestOf(list(index), job_.pitch() / kQuad) : int16_t{0});
    }

    __device__ void send(const Normalisation* results) const
    {
        forEachQuad([&](int pixel, int quad) {
#pragma unroll
            for (int direction = 0; direction < kDirections; ++direction) {
                const Normalisation result = results[pixel * kDirections + direction];
                storeQuad<T>(placeOfMessage<T>(job_, job_.level, xOf(pixel), y_, direction), quad,
                             list(pixel * kDirections + direction)[quad], [&](float value) {
                                 const float centred =
                                     asStored<T>(fminf(value, result.ceiling)) - result.mean;
                                 return std::is_same_v<T, float>
                                            ? centred
                                            : fminf(fmaxf(centred, INT16_MIN), INT16_MAX);
                             });
            }
        });
    }

private:
    __device__ int xOf(int pixel) const
    {
        return sendingColumn(first_ + pixel, y_, job_.pass);
    }
    __device__ bool isInterior(int pixel) const
    {
        return own_.isInterior(xOf(pixel), y_);
    }
    __device__ Quad* list(int index) const
    {
        return sharedArray<Quad>() + index * job_.sharedPitch();
    }

    template <class Visit>
    __device__ void forEachQuad(Visit visit) const
    {
        for (int pixel = threadY(); pixel < job_.blockPixels; pixel += blockHeight()) {
            for (int quad = threadX(); isInterior(pixel) && quad < job_.pitch() / kQuad;
                 quad += blockWidth())
                visit(pixel, quad);
        }
    }

    const LevelJob& job_;
    const BeliefLevel& own_;
    int y_, first_;
};

template <class T>
__global__ void __launch_bounds__(kBeliefThreads, 4)
    beliefPassKernel(const __grid_constant__ LevelJob job)
{
    __shared__ const uint8_t* inputs[kMostBlockPixels * kDirections];
    __shared__ Normalisation results[kMostBlockPixels * kDirections];
    const BeliefRow<T> row(job);
    row.findInputs(inputs);
    waitForPreviousKernel();
    __syncthreads();
    row.sumInputs(inputs);
    __syncthreads();
    row.sweepLists(results);
    __syncthreads();
    if (job.sends)
        row.send(results);
}

/// As wide as a list, if that is no more than `widest` quads.
dim3 blockFor(const BeliefJob& job, int widest)
{
    const int width = nextPowerOfTwo(divideUp(job.disparities, kQuad), widest);
    const dim3 block(width, kBeliefThreads / width);
    return block;
}

} // namespace

cudaError_t launchCoarserCosts(const BeliefJob& job, int level, cudaStream_t stream)
{
    const BeliefLevel& own = job.levels[level];
    const dim3 block = blockFor(job, 32);
    const LevelJob step{job,   level, divideUp(own.cols, static_cast<int>(block.y)), 0, 0,
                        false, false};
    const LaunchShape shape{dim3(tileCount(step.blocksInRow, own.rows)), block, 0};
    return job.areShorts ? launch<coarserCostsKernel<int16_t>>(shape, stream, step)
                         : launch<coarserCostsKernel<float>>(shape, stream, step);
}

cudaError_t launchBeliefPass(const BeliefJob& job, int level, int pass, cudaStream_t stream)
{
    constexpr size_t kListBytes = size_t{44} << 10;
    const BeliefLevel& own = job.levels[level];
    LevelJob step{job,
                  level,
                  0,
                  pass,
                  kMostBlockPixels,
                  pass < job.passes,
                  level == 0 && pass >= job.passes - 1};
    const auto sharedBytes = [&] { return sizeof(Quad) * step.sharedPitch() * step.lists(); };
    while (sharedBytes() > kListBytes)
        step.blockPixels /= 2;
    step.blocksInRow = divideUp(divideUp(own.cols, 2), step.blockPixels);
    const LaunchShape shape{dim3(tileCount(step.blocksInRow, own.rows)),
                            blockFor(job, std::max(32, kBeliefThreads / step.blockPixels)),
                            sharedBytes()};
    return job.areShorts ? launch<beliefPassKernel<int16_t>>(shape, stream, step)
                         : launch<beliefPassKernel<float>>(shape, stream, step);
}

} // namespace cv::warpcv::detail
