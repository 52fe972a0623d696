// SPDX-License-Identifier: Apache-2.0
// Prepares an image or a template for its sums of products.
#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "device/core/threads.cuh"
#include "imgproc/matching/matching_launch.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCentringThreads = 256;

struct CentringJob {
    Image src;
    Plane dst;
    int channels;
    Centring centring;
};

struct LimitJob {
    Image elements;
    float factor;
    uint8_t* limit;
};

/// Larger values mean "no data", so they are never typical, even if they fill most of an image.
constexpr float kMaxTypicalValue = 1e18F;

/// Takes the geometric mean of a sample, which a few huge or tiny values hardly affect. The limit
/// only decides which kernel scores a window, so a poor sample costs time and not precision.
__global__ void __launch_bounds__(kCentringThreads)
    outlierLimitKernel(const __grid_constant__ LimitJob job)
{
    __shared__ float ofWarps[kCentringThreads / kWarpLanes];
    // Each thread samples its own band of rows and its own band of columns. Multiplying by an odd
    // number permutes the column bands.
    const auto inBand = [](int band, int length) {
        return static_cast<int>(int64_t{band % kCentringThreads} * length / kCentringThreads);
    };
    waitForPreviousKernel();
    const float magnitude =
        fabsf(loadAt<float>(job.elements.row(inBand(threadX(), job.elements.rows)),
                            inBand(threadX() * 99, job.elements.cols)));
    const bool counts = magnitude > 0 && magnitude <= kMaxTypicalValue;
    const float count = sumInBlock(counts ? 1.F : 0.F, ofWarps).total;
    const float exponents = sumInBlock(counts ? log2f(magnitude) : 0.F, ofWarps).total;
    if (threadX() == 0)
        store(job.limit, job.factor * (count > 0 ? exp2f(exponents / count) : kMaxTypicalValue));
}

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
    const auto [channelSums, outlierLimit] = job.centring;
    if (channelSums != nullptr)
        value -= loadAt<double>(channelSums, x % job.channels) /
                 (static_cast<double>(job.src.cols) * job.src.rows);
    if (outlierLimit != nullptr && !(fabsf(element) <= load<float>(outlierLimit)))
        value = 0;
    storeAt(job.dst.row(y), x, static_cast<Out>(value));
}

} // namespace

cudaError_t launchOutlierLimit(const MatchImages& images, float factor, uint8_t* limit,
                               cudaStream_t stream)
{
    const Image elements{images.image, images.image.cols * images.channels, images.image.rows};
    return launch<outlierLimitKernel>({dim3(1), dim3(kCentringThreads), 0}, stream,
                                      LimitJob{elements, factor, limit});
}

cudaError_t launchCentring(const PixelLaunch& request, int dstDepth, Centring centring)
{
    const CentringJob job{request.src, request.dst, request.channels, centring};
    const LaunchShape shape =
        shapeForRuns(request.src.cols * request.channels, request.src.rows, kCentringThreads);
    if (request.depth == DEPTH_8U)
        return launch<centringKernel<uint8_t, float>>(shape, request.stream, job);
    return dstDepth == DEPTH_32F
               ? launch<centringKernel<float, float>>(shape, request.stream, job)
               : launch<centringKernel<float, double>>(shape, request.stream, job);
}

} // namespace cv::warpcv::detail
