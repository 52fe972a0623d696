// SPDX-License-Identifier: Apache-2.0
#include "filters/shape_plan.hpp"

#include "device/core/warp_size.hpp"
#include "filters/filters_launch.hpp"
#include "filters/tuning.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {
namespace {

using device::ShapeJob;
using device::ShapeStep;
using Action = ShapeStep::Action;

/// The blocks to choose from, in threads.
const Size kLargestBlock(device::kWarpLanes, ShapeJob::kMaxThreads / device::kWarpLanes);
constexpr int kNarrowestBlock = 8;

/// A read takes the word after a thread's bytes too.
int stagingStepOf(Size block, Size piece, int pixelBytes)
{
    return device::stagingStep(block.width * ShapeJob::kBytesPerThread + 4 +
                               (piece.width - 1) * pixelBytes);
}

size_t sharedBytesOf(Size block, Size piece, int pixelBytes)
{
    return size_t{1} * stagingStepOf(block, piece, pixelBytes) *
           (block.height * ShapeJob::kRowsPerThread + piece.height - 1);
}

/// The largest piece whose source fits in shared memory, for the largest block.
Size pieceOf(Size shape, int pixelBytes)
{
    Size parts(1, 1);
    for (;;) {
        const Size piece(divideUp(shape.width, parts.width), divideUp(shape.height, parts.height));
        if (sharedBytesOf(kLargestBlock, piece, pixelBytes) <= kMaxSharedBytes)
            return piece;
        // Cutting across the runs makes more of them, so the pieces are narrow.
        ++(piece.width * pixelBytes > 2 * piece.height ? parts.width : parts.height);
    }
}

ShapeStep stepOf(Action action, int count, Point at = {})
{
    return {action, static_cast<uint16_t>(count), static_cast<uint16_t>(at.x),
            static_cast<uint16_t>(at.y)};
}

} // namespace

ShapePlan::ShapePlan(const Stencil& stencil, int srcType)
    : op_(stencil.op), pixelBytes_(CV_ELEM_SIZE(srcType)),
      piece_(pieceOf(stencil.size, pixelBytes_))
{
    Mat_<uchar> mask(stencil.size, 0);
    for (const device::TapSpan& span : stencil.spans)
        mask(Rect(span.first, span.row, span.length, stencil.layers)) = 1;
    for (int y = 0; y < mask.rows; y += piece_.height) {
        for (int x = 0; x < mask.cols; x += piece_.width)
            addPiece(mask, Rect({x, y}, piece_) & Rect({}, mask.size()));
    }
}

void ShapePlan::addPiece(const Mat_<uchar>& mask, Rect piece)
{
    std::vector<Rect> runs;
    for (int x = 0; x < piece.width; ++x) {
        for (int y = 0; y < piece.height; ++y) {
            if (mask(piece.y + y, piece.x + x) == 0)
                continue;
            if (y == 0 || mask(piece.y + y - 1, piece.x + x) == 0)
                runs.emplace_back(x, y, 1, 0);
            ++runs.back().height;
        }
    }
    if (runs.empty())
        return;
    std::sort(runs.begin(), runs.end(), [](const Rect& a, const Rect& b) {
        return std::tie(a.height, a.y, a.x) < std::tie(b.height, b.y, b.x);
    });
    steps_.push_back(stepOf(Action::Stage, 0, piece.tl()));
    int length = 1;
    for (const Rect& run : runs) {
        for (int by = 0; length < run.height; length += by) {
            by = std::min(length, run.height - length);
            steps_.push_back(stepOf(Action::Grow, by));
        }
        ShapeStep& last = steps_.back();
        if (last.action == Action::Take && Point(last.x + last.count, last.y) == run.tl())
            ++last.count;
        else
            steps_.push_back(stepOf(Action::Take, 1, run.tl()));
    }
}

void ShapePlan::queue(const Call& call, const device::Neighbourhood& around) const
{
    const Size threads(divideUp(around.src.cols * pixelBytes_, ShapeJob::kBytesPerThread),
                       divideUp(around.src.rows, ShapeJob::kRowsPerThread));
    const auto gridFor = [&](Size block) {
        return Size(divideUp(threads.width, block.width), divideUp(threads.height, block.height));
    };
    // A narrower block suits a narrow image, and spreads a small one over more SMs.
    Size block = kLargestBlock;
    const double wantedBlocks = tuning::kShapeBlocksPerProcessor * deviceFacts().processors;
    while (block.width > kNarrowestBlock &&
           (Size2d(gridFor(block)).area() < wantedBlocks ||
            gridFor(block).width * block.width > tuning::kMostShapeWidthShare * threads.width))
        block.width /= 2;

    const size_t bytes = steps_.size() * sizeof(ShapeStep);
    const bool isFar = steps_.size() > ShapeJob::kNearSteps;
    const Scratch farSteps(call, isFar ? bytes : 0);
    ShapeJob job{around,
                 piece_.width,
                 piece_.height,
                 stagingStepOf(block, piece_, pixelBytes_),
                 static_cast<int>(steps_.size()),
                 farSteps.data(),
                 {}};
    if (isFar)
        call.check(launchUpload(reinterpret_cast<const uint8_t*>(steps_.data()),
                                static_cast<int>(bytes), farSteps.data(), call.stream()));
    else
        std::copy(steps_.begin(), steps_.end(), job.nearSteps);
    const LaunchShape shape{gridOf(gridFor(block).width, gridFor(block).height),
                            dim3(block.width, block.height),
                            sharedBytesOf(block, piece_, pixelBytes_)};
    call.check(launchShape(job, op_, shape, call.stream()));
}

} // namespace cv::warpcv::detail
