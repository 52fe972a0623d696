// SPDX-License-Identifier: Apache-2.0
// Cuts Hough lines into segments, with a thread for each line. As in cv::cuda, a position on the
// line is a running sum of floats, so positions must be computed in sequence. Their pixels are
// loaded in batches, so that several loads are in flight.
#include "imgproc/hough/voting.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kStepsPerBatch = 16;

/// There are few lines and each thread's loads are scattered, so small blocks spread them over the
/// SMs.
constexpr int kSegmentThreads = 32;

struct SegmentJob {
    SegmentSearch search;
    List found;
};

struct LineCursor {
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

/// Returns a cursor on the first of the image's left, right, top and bottom sides that the line
/// crosses. It advances by one pixel along the line's major axis. If the line misses the image, the
/// cursor is outside it.
__device__ __forceinline__ LineCursor enter(const Image& image, float distance, float angle)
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
        const float fromFoot = (edge - (upright ? footX : footY)) / inwards;
        const float sign = (inwards < 0) == farther ? 1 : -1;
        const LineCursor cursor{upright ? edge : __fmaf_rn(fromFoot, alongX, footX),
                                upright ? __fmaf_rn(fromFoot, alongY, footY) : edge,
                                sign * alongX / longer, sign * alongY / longer};
        if (inwards != 0 && cursor.isIn(image))
            return cursor;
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
        } else if (gap_ >= 0 && ++gap_ > job_.search.maxGap) {
            cut();
        }
    }

    __device__ void cut()
    {
        const auto minLength = static_cast<float>(job_.search.minLength);
        if (gap_ >= 0 && fmaxf(fabsf(last_.x - first_.x), fabsf(last_.y - first_.y)) >= minLength) {
            const auto x = static_cast<int>(first_.x);
            const auto y = static_cast<int>(first_.y);
            const Segment segment{x, y, static_cast<int>(last_.x) - x,
                                  static_cast<int>(last_.y) - y};
            append(job_.found, segment.key(job_.search.space.image.cols));
        }
        gap_ = -1;
    }

    /// Equivalent to calling add() for `count` pixels that are not set.
    __device__ void skip(int count)
    {
        if (gap_ >= 0 && (gap_ += count) > job_.search.maxGap)
            cut();
    }

private:
    const SegmentJob& job_;
    float2 first_{}, last_{};
    int gap_ = -1; ///< Negative between segments.
};

__device__ __forceinline__ void cutLine(const SegmentJob& job, LineCursor cursor)
{
    const Image& image = job.search.space.image;
    SegmentCutter cutter(job);
    while (cursor.isIn(image)) {
        LineCursor replay = cursor;
        Array<uint8_t, kStepsPerBatch> pixels;
#pragma unroll
        for (int i = 0; i < kStepsPerBatch; ++i, cursor.advance())
            pixels[i] = cursor.isIn(image) ? loadAt<uint8_t>(image.row(static_cast<int>(cursor.y)),
                                                             static_cast<int>(cursor.x))
                                           : 0;
        uint32_t set = 0;
#pragma unroll
        for (int i = 0; i < kStepsPerBatch; ++i)
            set |= pixels[i] != 0 ? 1U << i : 0;
        int done = 0;
#pragma unroll 1
        for (; set >> done != 0; ++done, replay.advance())
            cutter.add(replay.x, replay.y, (set >> done & 1U) != 0);
        cutter.skip(kStepsPerBatch - done);
    }
    cutter.cut();
}

__global__ void __launch_bounds__(kSegmentThreads)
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
    return launch<segmentsKernel>(withoutOverlap(shapeForList(search.lines, kSegmentThreads)),
                                  stream, SegmentJob{search, found});
}

} // namespace cv::warpcv::detail
