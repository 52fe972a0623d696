// SPDX-License-Identifier: Apache-2.0
// The front end of planarToGray.
#include "opencv2/warpcv/analysis.hpp"
#include "training/analysis/analysis_launch.hpp"
#include "training/batch/batches.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr int kColourPlanes = 3;

void requireThreePlanes(const Caller& caller, const BatchSource& source)
{
    requireTypeAmong(caller, source.type(), anyOf(CV_8U, CV_16U, CV_16F, CV_32F), anyOf(1), "src");
    const auto splits = [](const cuda::GpuMat& image) { return image.rows % kColourPlanes == 0; };
    if (source.shape() ? source->planes != kColourPlanes
                       : !std::all_of(source->images.begin(), source->images.end(), splits))
        caller.fail(Error::StsBadSize,
                    "src must be a blob of 3 planes, or images whose height 3 divides");
}

/// If a blob's rows have no padding, views each image's plane as one row of a single image, so that
/// the whole batch takes one launch.
void joinImages(BatchLaunch& batch)
{
    constexpr double kLongestRow = 1 << 30;
    const device::BatchImage first = batch.images[0];
    const size_t rowBytes = static_cast<size_t>(first.cols)
                            << device::sizeShift(batch.layout.depth);
    if (batch.images.size() == 1 || (first.rows > 1 && first.dst.step != rowBytes) ||
        1.0 * first.cols * first.rows >= kLongestRow)
        return;
    const device::BatchImage second = batch.images[1];
    const auto spanning = [](const device::Plane& one, const device::Plane& next) {
        return device::Plane{one.data, static_cast<size_t>(next.data - one.data)};
    };
    batch.images = {{spanning(first.src, second.src), spanning(first.dst, second.dst),
                     first.cols * first.rows, static_cast<int>(batch.images.size())}};
}

} // namespace

void planarToGray(const Batch& src, const BatchOutput& dst, int code, cuda::Stream& stream)
{
    Call call("warpcv::planarToGray", handleOf(stream));
    if (code != COLOR_RGB2GRAY && code != COLOR_BGR2GRAY)
        call.fail(Error::StsBadFlag,
                  cv::format("code is %d; it must be COLOR_RGB2GRAY or COLOR_BGR2GRAY", code));
    BatchSource source(call, src);
    if (source.count() == 0)
        return BatchTarget::deliverNoImages(dst);
    requireThreePlanes(call, source);
    BatchTarget target(call, dst, source, InPlace::NeedsCopy, kColourPlanes);
    BatchLaunch batch = batchLaunch(call, *source, *target);
    if (source.shape())
        joinImages(batch);
    const int blue = code == COLOR_BGR2GRAY ? 0 : 2;
    for (const device::BatchImage& image : batch.images) {
        const size_t planeStep = source.shape() ? source->planeStep : image.rows * image.src.step;
        const auto plane = [&](int index) {
            return device::Plane{image.src.data + index * planeStep, image.src.step};
        };
        call.check(launchPlanarGray({plane(blue), plane(1), plane(2 - blue), image.dst},
                                    source.depth(), image.cols, image.rows, call.stream()));
    }
    target.commit();
}

} // namespace cv::warpcv
