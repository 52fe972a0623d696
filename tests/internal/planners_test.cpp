// SPDX-License-Identifier: Apache-2.0
// On GPUs of any size, a plan covers its output, keeps to the limits of a launch and fills the GPU.
#include "filters/steps.hpp"
#include "inference/blob/tiling.hpp"
#include "warping/resize/resize_launch.hpp"
#include "warping/warp/warp_launch.hpp"

#include <gtest/gtest.h>

namespace {

using namespace cv::warpcv::detail;
namespace device = cv::warpcv::device;
using cv::Size;

constexpr DeviceFacts kOrinNano{8, 1536, 164 << 10};
constexpr DeviceFacts kT4{40, 1024, 64 << 10};
constexpr DeviceFacts kH100{132, 2048, 228 << 10};

struct Plan {
    LaunchShape shape;
    Size tile; ///< In pixels.

    size_t blocks() const { return size_t{shape.grid.x} * shape.grid.y * shape.grid.z; }
};

device::Image imageOf(Size size)
{
    return {{nullptr, 1 << 16}, size.width, size.height};
}

Plan resizePlan(Size output, const DeviceFacts& gpu)
{
    const auto doubling = [](int length) {
        return device::ResizeAxis{0.5, 2, 0.5F, length / 2, length};
    };
    device::ResizeJob job{imageOf(output / 2),
                          imageOf(output),
                          doubling(output.width),
                          doubling(output.height),
                          1,
                          0,
                          0,
                          false};
    const LaunchShape shape = planResize(job, 2, 1, true, gpu).shape;
    return {shape,
            Size(shape.block.x * device::resizeRunLength(2, 1), shape.block.y * job.rowsPerThread)};
}

Plan warpPlan(Size output, const DeviceFacts& gpu)
{
    WarpLaunch launch{};
    launch.taps = 2;
    launch.job.src = launch.job.dst = imageOf(output);
    launch.job.channels = 3;
    launch.job.positions = {device::Positions::Kind::Affine,
                            {0.8F, 0.6F, 0, -0.6F, 0.8F, 0, 0, 0, 1},
                            {},
                            0,
                            false,
                            {}};
    planGather(launch, gpu);
    const dim3 block = launch.shape.block;
    return {launch.shape,
            Size(block.x * launch.job.columnsPerThread, block.y * launch.job.rowsPerThread)};
}

/// A launch that resizes BGR images to planes of floats.
class BlobResize {
public:
    BlobResize(Size image, Size output, device::Interpolation interpolation, int count = 1)
        : sources_(count, {{nullptr, 1 << 16, 1.0 * image.width / output.width,
                            1.0 * image.height / output.height, image.width, image.height, 0, 0,
                            output.width, output.height},
                           {}})
    {
        launch.sources = sources_.data();
        launch.count = count;
        launch.job.interpolation = interpolation;
        launch.job.rounds = true;
        launch.job.format = {CV_8U, 3, 3, false, false, {}};
        launch.job.output.width = output.width;
        launch.job.output.height = output.height;
        launch.job.output.channels = 3;
        launch.job.output.depth = CV_32F;
        launch.job.output.pixelStep = sizeof(float);
    }

    Plan plan() const { return {launch.shape, {launch.job.tile.width, launch.job.tile.height}}; }

    Plan generalPlan(const DeviceFacts& gpu)
    {
        const cv::Point2d scales = maxScalesOf(launch);
        launch.shape = planGeneralTiles(launch.job, launch.count, scales, scales.x, gpu);
        return plan();
    }

    BlobLaunch launch{};

private:
    std::vector<device::PlanarSource> sources_;
};

Plan blobPlan(Size output, const DeviceFacts& gpu)
{
    BlobResize resize(output, output, device::Interpolation::Linear);
    planTiles(resize.launch, {}, true, gpu);
    return resize.plan();
}

Plan antialiasedBlobPlan(Size output, const DeviceFacts& gpu)
{
    BlobResize resize(output * 2, output, device::Interpolation::PillowLinear);
    EXPECT_TRUE(planAntialiasTiles(resize.launch, gpu));
    return resize.plan();
}

Plan byteBoxPlan(Size output, const DeviceFacts& gpu)
{
    return BlobResize(output, output, device::Interpolation::Linear).generalPlan(gpu);
}

Plan filterPlan(Size output, const DeviceFacts& gpu)
{
    const Stencil stencil = Stencil::separable(device::StencilOp::Weighted, {7, 7}, {3, 3}, {});
    const device::StencilTile tile =
        planTile(stencil, device::StencilTile::Form::BothAxes, CV_32FC1, output, gpu, {})
            .value_or(PlannedTile{})
            .tile;
    return {{gridOf(divideUp(output.width, tile.pixels), divideUp(output.height, tile.rows)),
             dim3(device::StencilTile::kThreads), static_cast<size_t>(tile.sharedBytes)},
            {tile.pixels, tile.rows}};
}

struct Planner {
    const char* name;
    Plan (*plan)(Size output, const DeviceFacts& gpu);
};

std::ostream& operator<<(std::ostream& out, const Planner& planner)
{
    return out << planner.name;
}

using Planners = testing::TestWithParam<Planner>;

TEST_P(Planners, CoverTheOutputWithinTheLimitsOfALaunch)
{
    for (const DeviceFacts& gpu : {DeviceFacts{1, 1024, 64 << 10}, kOrinNano, kT4, kH100}) {
        for (const Size output : {Size(2, 2), Size(64, 64), Size(640, 480), Size(7680, 4320)}) {
            SCOPED_TRACE(testing::Message() << output << " on " << gpu.processors << " SMs");
            const Plan plan = GetParam().plan(output, gpu);
            EXPECT_GE(plan.blocks(), divideUp(output.width, plan.tile.width) *
                                         divideUp(output.height, plan.tile.height));
            EXPECT_LE(plan.shape.block.x * plan.shape.block.y, gpu.threadsPerProcessor);
            EXPECT_LE(plan.shape.sharedBytes, kMaxSharedBytes);
        }
    }
}

TEST_P(Planners, GiveEveryProcessorABlockAndASmallGpuLargerTiles)
{
    const Size output(640, 480);
    for (const DeviceFacts& gpu : {kOrinNano, kT4, kH100})
        EXPECT_GE(GetParam().plan(output, gpu).blocks(), gpu.processors);
    EXPECT_GT(GetParam().plan(output, kOrinNano).tile.area(),
              GetParam().plan(output, kH100).tile.area());
}

INSTANTIATE_TEST_SUITE_P(, Planners,
                         testing::Values(Planner{"resize", resizePlan}, Planner{"warp", warpPlan},
                                         Planner{"blob", blobPlan},
                                         Planner{"antialiasedBlob", antialiasedBlobPlan},

                                         Planner{"byteBoxes", byteBoxPlan},
                                         Planner{"filter", filterPlan}),
                         testing::PrintToStringParamName());

TEST(BlobPlanners, SpreadAStrongShrinkOverTheGpu)
{
    for (const auto interpolation :
         {device::Interpolation::Area, device::Interpolation::PillowCubic}) {
        const auto blocksFor = [=](int side) {
            return BlobResize({3840, 2160}, {side, side}, interpolation)
                .generalPlan(kH100)
                .blocks();
        };
        EXPECT_EQ(blocksFor(4), 16U);
        for (const int side : {32, 100, 640})
            EXPECT_GE(blocksFor(side), kH100.processors) << side;
    }
}

TEST(BlobPlanners, FitSeveralAntialiasingBlocksInASmallSharedMemory)
{
    for (const DeviceFacts& gpu : {kT4, DeviceFacts{46, 1536, 100 << 10}}) {
        BlobResize resize({1920, 1080}, {224, 224}, device::Interpolation::PillowLinear, 64);
        ASSERT_TRUE(planAntialiasTiles(resize.launch, gpu));
        const int bytes = static_cast<int>(resize.launch.shape.sharedBytes);
        EXPECT_GT(gpu.residentBlocks(device::kMaxResampleThreads, bytes),
                  gpu.residentBlocks(device::kMaxResampleThreads, kMaxSharedBytes));
    }
}

} // namespace
