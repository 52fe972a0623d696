// SPDX-License-Identifier: Apache-2.0
// A thread walks along one line. Its places are sums of rounded steps, as in cv::cuda, so they have
// to be found one after another; but their pixels are loaded a batch at a time.
#include "hough/voting.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kStepsPerBatch = 16;

/// Few lines are found, and each thread's loads are scattered, so they are spread over the SMs.
constexpr int kWalkThreads = 32;

struct SegmentJob {
    SegmentSearch search;
    List found;
};

struct Walk {
    float x, y;
    float stepX, stepY;

    __device__ bool isIn(const Image& image) const
    {
        return x >= 0 && y >= 0 && x < static_cast<float>(image.cols) &&
               y < static_cast<float>(image.rows);
    }

    __device__ void advance()
    {
        x += stepX;
        y += stepY;
    }
};

/// From the first of the left, right, top and bottom sides that the line crosses, a pixel at a time
/// along its longer axis. It starts outside the image if there is none.
__device__ __forceinline__ Walk enter(const Image& image, float distance, float angle)
{
    const float alongX = -sinf(angle);
    const float alongY = cosf(angle);
    const float footX = __fmul_rn(alongY, distance);
    const float footY = __fmul_rn(-alongX, distance);
    const float longer = fmaxf(fabsf(alongX), fabsf(alongY));
#pragma unroll 1
    for (int side = 0; side < 4; ++side) {
        const bool upright = side < 2;
        const bool farther = side % 2 != 0;
        const auto edge = static_cast<float>(farther ? (upright ? image.cols : image.rows) - 1 : 0);
        const float inwards = upright ? alongX : alongY;
        const float reach = (edge - (upright ? footX : footY)) / inwards;
        const float sign = (inwards < 0) == farther ? 1 : -1;
        const Walk walk{upright ? edge : __fmaf_rn(reach, alongX, footX),
                        upright ? __fmaf_rn(reach, alongY, footY) : edge, sign * alongX / longer,
                        sign * alongY / longer};
        if (inwards != 0 && walk.isIn(image))
            return walk;
    }
    return {-1, -1, 0, 0};
}

class SegmentCutter {
public:
    __device__ explicit SegmentCutter(const SegmentJob& job) : job_(job) {}

    __device__ void add(float x, float y, bool isSet)
    {
        if (isSet) {
            last_ = {x, y};
            first_ = gap_ < 0 ? last_ : first_;
            gap_ = 0;
        } else if (gap_ >= 0 && ++gap_ > job_.search.widestGap) {
            cut();
        }
    }

    __device__ void cut()
    {
        const auto least = static_cast<float>(job_.search.leastLength);
        if (gap_ >= 0 && fmaxf(fabsf(last_.x - first_.x), fabsf(last_.y - first_.y)) >= least) {
            const auto x = static_cast<int>(first_.x);
            const auto y = static_cast<int>(first_.y);
            const Segment segment{x, y, static_cast<int>(last_.x) - x,
                                  static_cast<int>(last_.y) - y};
            append(job_.found, segment.key(job_.search.space.image.cols));
        }
        gap_ = -1;
    }

    /// The same as add() for so many pixels that are not set.
    __device__ void skip(int count)
    {
        if (gap_ >= 0 && (gap_ += count) > job_.search.widestGap)
            cut();
    }

private:
    const SegmentJob& job_;
    float2 first_{}, last_{};
    int gap_ = -1; ///< Negative between segments.
};

__device__ __forceinline__ void cutLine(const SegmentJob& job, Walk walk)
{
    const Image& image = job.search.space.image;
    SegmentCutter cutter(job);
    while (walk.isIn(image)) {
        Walk again = walk;
        Array<uint8_t, kStepsPerBatch> pixels;
#pragma unroll
        for (int i = 0; i < kStepsPerBatch; ++i, walk.advance())
            pixels[i] = walk.isIn(image) ? loadAt<uint8_t>(image.row(static_cast<int>(walk.y)),
                                                           static_cast<int>(walk.x))
                                         : 0;
        uint32_t set = 0;
#pragma unroll
        for (int i = 0; i < kStepsPerBatch; ++i)
            set |= pixels[i] != 0 ? 1U << i : 0;
        int done = 0;
#pragma unroll 1
        for (; set >> done != 0; ++done, again.advance())
            cutter.add(again.x, again.y, (set >> done & 1U) != 0);
        cutter.skip(kStepsPerBatch - done);
    }
    cutter.cut();
}

__global__ void __launch_bounds__(kWalkThreads)
    segmentsKernel(const __grid_constant__ SegmentJob job)
{
    const LineSpace& space = job.search.space;
    waitForPreviousKernel();
    forEachItem<Key>(job.search.lines, [&](Key key) {
        const Peak peak(key, space.votes.cols);
        cutLine(job, enter(space.image, space.distanceOf(peak.x), space.angleOf(peak.y)));
    });
}

} // namespace

cudaError_t launchFindSegments(const SegmentSearch& search, const List& found, cudaStream_t stream)
{
    return launch<segmentsKernel>(spreadOut(shapeForList(search.lines, kWalkThreads)), stream,
                                  SegmentJob{search, found});
}

} // namespace cv::warpcv::detail
