// SPDX-License-Identifier: Apache-2.0
#include "imgproc/corners/cornerness.hpp"

#include "arithm/steps.hpp"
#include "imgproc/edges/edges.hpp"

namespace cv::warpcv::detail {
namespace {

constexpr int kMaxSobelSize = 31;
constexpr int kMaxCornerBlock = 1024;

/// The scale that the CPU uses. There, a `ksize` of 0 means Scharr's kernel at twice the scale.
double derivativeScale(int depth, int blockSize, int ksize)
{
    const int doublings = ksize > 0 ? ksize - 1 : 2 + static_cast<int>(ksize < 0);
    return std::ldexp(1.0 / blockSize / (depth == CV_8U ? 255 : 1), -doublings);
}

} // namespace

Cornerness::Cornerness(const Caller& caller, int srcType, int blockSize, int ksize,
                       std::optional<double> k, int borderType)
    : srcType_(srcType)
{
    requireTypeAmong(caller, srcType, kEveryDepth, anyOf(1), "srcType");
    requireWithin(caller, blockSize, 1, kMaxCornerBlock, "blockSize");
    if (ksize > kMaxSobelSize || (ksize > 0 && ksize % 2 == 0))
        caller.fail(Error::StsOutOfRange,
                    cv::format("ksize is %d; it must be odd and up to %d, or not positive", ksize,
                               kMaxSobelSize));
    requireFinite(caller, k.value_or(0), "k");
    job_.border = checkedBorder(caller, borderType, "borderType");
    if (job_.border == device::Border::Wrap)
        caller.fail(Error::StsBadFlag, "borderType is BORDER_WRAP, which corners do not support");
    job_.aperture = apertureOf(ksize);
    job_.scale = static_cast<float>(derivativeScale(CV_MAT_DEPTH(srcType), blockSize, ksize));
    job_.block = blockSize;
    job_.harris = k.has_value();
    job_.k = static_cast<float>(k.value_or(0));
    if (ksize > 2 * device::kMaxApertureRadius + 1 || blockSize > kMaxTiledCornerBlock) {
        const auto derivative = [&](int dx, int dy) {
            return warpcv::createDerivFilter(srcType, CV_32F, dx, dy, ksize > 0 ? ksize : -1, false,
                                             1, borderType)
                .staticCast<CheckedFilter>();
        };
        across_ = derivative(1, 0);
        down_ = derivative(0, 1);
        sums_ = filterOf(Stencil::separable(device::StencilOp::Sum, {blockSize, blockSize},
                                            {blockSize / 2, blockSize / 2},
                                            {job_.border, job_.border, {}}),
                         CV_32FC3, CV_32F);
    }
}

void Cornerness::queue(const Call& call, const GpuMat& src, const GpuMat& responses) const
{
    CornerJob job = job_;
    job.responses = viewOf(responses);
    if (!across_) {
        const UsableImage image(call, src, !isAmong(src.depth(), anyOf(CV_8U, CV_32F)), CV_32F);
        job.source = gradientsOf(*image);
        return call.check(launchCornerResponses(job, call.stream()));
    }
    const ScratchImage products(call, src.size(), CV_32FC3);
    const ScratchImage sums(call, src.size(), CV_32FC3);
    // The derivatives are dead by the time that the sums are written.
    const GpuMat dx = sums->reshape(1).colRange(0, src.cols);
    const GpuMat dy = sums->reshape(1).colRange(src.cols, 2 * src.cols);
    across_->queue(call, src, dx);
    down_->queue(call, src, dy);
    call.check(launchDerivativeProducts(viewOf(dx), viewOf(dy), job.scale, viewOf(*products),
                                        call.stream()));
    sums_->queue(call, *products, *sums);
    call.check(launchResponsesOfSums(job, viewOf(*sums), call.stream()));
}

} // namespace cv::warpcv::detail
