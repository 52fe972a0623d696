// SPDX-License-Identifier: Apache-2.0
// The front end of gaussianBlur, which has a sigma for each image.
#include "arguments/element_images.hpp"
#include "filters/steps.hpp"
#include "opencv2/warpcv/augment.hpp"
#include "training/augment/augment_launch.hpp"
#include "training/batch/batches.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

int checkedBlurSize(const Caller& caller, double sigma, int maxSize)
{
    requireWithin(caller, sigma, 0, FLT_MAX, "sigma");
    if (maxSize < 3 || maxSize > kMaxBlurSize || maxSize % 2 == 0)
        caller.fail(Error::StsOutOfRange, cv::format("maxSize is %d; it must be odd, from 3 to %d",
                                                     maxSize, kMaxBlurSize));
    return static_cast<int>(std::clamp<double>(6.6 * sigma - 2.3, 3, maxSize)) | 1;
}

std::vector<double> weightsOf(const BlurKernel& kernel)
{
    std::vector<double> weights(kernel.size);
    for (int i = 0, distance = -kernel.size / 2; i < kernel.size; ++i, ++distance)
        weights[i] = kernel.peak * std::exp2(1.0 * distance * distance * kernel.exponent);
    return weights;
}

BlurKernel kernelFor(const Caller& caller, double sigma, int maxSize)
{
    // Below this sigma, the neighbours' weights are 0 in float.
    constexpr double kNarrowest = 0.06;
    const int size = checkedBlurSize(caller, sigma, maxSize);
    if (sigma < kNarrowest)
        return {1, 1, 0};
    BlurKernel kernel{size, 1, static_cast<float>(-0.5 / (std::log(2.0) * sigma * sigma))};
    kernel.peak = static_cast<float>(1 / cv::sum(weightsOf(kernel))[0]);
    return kernel;
}

Stencil squareOf(int size, device::Border border)
{
    return Stencil::separable(device::StencilOp::Weighted, {size, size}, {size / 2, size / 2},
                              {border, border, {}});
}

/// The fallback for kernels too large for a tile: runs an ordinary filter on each plane.
void blurPlaneByPlane(const Call& call, const BatchLaunch& batch, int type,
                      const std::vector<BlurKernel>& kernels, device::Border border)
{
    for (size_t i = 0; i < kernels.size(); ++i) {
        Stencil stencil = squareOf(kernels[i].size, border);
        const std::vector<double> weights = weightsOf(kernels[i]);
        stencil.weights = weights;
        stencil.weights.insert(stencil.weights.end(), weights.begin(), weights.end());
        const Ptr<CheckedFilter> filter = filterOf(stencil, type, CV_MAT_DEPTH(type));
        for (int plane = 0; plane < batch.layout.planes; ++plane) {
            const device::BatchImage image = batch.layout.plane(batch.images[i], plane);
            filter->queue(call, {image.rows, image.cols, type, image.src.data, image.src.step},
                          {image.rows, image.cols, type, image.dst.data, image.dst.step});
        }
    }
}

} // namespace

int getGaussianBlurSize(double sigma, int maxSize)
{
    return checkedBlurSize(Caller("warpcv::getGaussianBlurSize"), sigma, maxSize);
}

void gaussianBlur(const Batch& src, const BatchOutput& dst, const PerImage<double>& sigma,
                  int maxSize, int borderMode, cuda::Stream& stream)
{
    Call call("warpcv::gaussianBlur", handleOf(stream));
    const device::Border border = checkedBorder(call, borderMode, "borderMode");
    BatchSource source(call, src);
    if (source.count() == 0)
        return BatchTarget::deliverNoImages(dst);
    int largest = 1;
    const auto kernels = source.forEachImage(sigma, "sigma", [&](double one) {
        const BlurKernel kernel = kernelFor(call, one, maxSize);
        largest = std::max(largest, kernel.size);
        return kernel;
    });
    BatchTarget target(call, dst, source, InPlace::NeedsCopy);

    const BatchLaunch batch = batchLaunch(call, *source, *target);
    const Stencil stencil = squareOf(largest, border);
    const int stackedRows = saturate_cast<int>(
        std::min<double>(1.0 * batch.rows() * source->planes * source.count(), INT_MAX));
    const auto planned = planTile(stencil, device::StencilTile::Form::BothAxes, source.type(),
                                  {batch.cols(), stackedRows}, deviceFacts(), overrides());
    const auto hasShortSteps = [](const device::BatchImage& image) {
        return image.src.hasShortStep() && image.dst.hasShortStep();
    };
    if (planned && std::all_of(batch.images.begin(), batch.images.end(), hasShortSteps))
        call.check(launchBlur(
            batch, neighbourhoodOf(source.type(), stencil.size, stencil.anchor, stencil.borders),
            planned->tile, kernels.data()));
    else
        blurPlaneByPlane(call, batch, source.type(), kernels, border);
    target.commit();
}

} // namespace cv::warpcv
