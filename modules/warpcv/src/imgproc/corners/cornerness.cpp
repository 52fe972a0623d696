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
    }
}

void Cornerness::queue(const Call& call, const GpuMat& src, const GpuMat& responses) const
{
    const auto respondTo = [&](const device::GradientSource& source) {
        CornerJob job = job_;
        job.source = source;
        job.responses = viewOf(responses);
        call.check(launchCornerResponses(job, call.stream()));
    };
    if (!across_)
        return respondTo(gradientsOf(
            *UsableImage(call, src, !isAmong(src.depth(), anyOf(CV_8U, CV_32F)), CV_32F)));
    const ScratchImage dx(call, src.size(), CV_32FC1);
    const ScratchImage dy(call, src.size(), CV_32FC1);
    across_->queue(call, src, *dx);
    down_->queue(call, src, *dy);
    respondTo(gradientsOf(*dx, *dy));
}

} // namespace cv::warpcv::detail
