// SPDX-License-Identifier: Apache-2.0
// Prepares an image or a template for its sums of products.
#include "device/dependent_launch.cuh"
#include "device/memory.cuh"
#include "device/threads.cuh"
#include "matching/kernels.hpp"
#include "runtime/launch.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCentringThreads = 256;

struct CentringJob {
    Image src;
    Plane dst;
    int channels;
    const uint8_t* channelSums;
};

template <class In, class Out>
__global__ void __launch_bounds__(kCentringThreads)
    centringKernel(const __grid_constant__ CentringJob job)
{
    const int x = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    if (x >= job.src.cols * job.channels || y >= job.src.rows)
        return;
    const auto element = static_cast<float>(loadAt<In>(job.src.row(y), x));
    double value = element;
    if (job.channelSums != nullptr)
        value -= loadAt<double>(job.channelSums, x % job.channels) /
                 (static_cast<double>(job.src.cols) * job.src.rows);
    else if (!(fabsf(element) <= FLT_MAX))
        value = 0;
    storeAt(job.dst.row(y), x, static_cast<Out>(value));
}

} // namespace

cudaError_t launchCentring(const PixelLaunch& request, int dstDepth, const uint8_t* channelSums)
{
    const CentringJob job{request.src, request.dst, request.channels, channelSums};
    const LaunchShape shape =
        shapeForRuns(request.src.cols * request.channels, request.src.rows, kCentringThreads);
    if (request.depth == DEPTH_8U)
        return launch<centringKernel<uint8_t, float>>(shape, request.stream, job);
    return dstDepth == DEPTH_32F
               ? launch<centringKernel<float, float>>(shape, request.stream, job)
               : launch<centringKernel<float, double>>(shape, request.stream, job);
}

} // namespace cv::warpcv::detail
