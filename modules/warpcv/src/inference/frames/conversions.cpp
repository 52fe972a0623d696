// SPDX-License-Identifier: Apache-2.0
// convertFromYuv and convertToYuv.
#include "arguments/images.hpp"
#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "inference/frames/surfaces_launch.hpp"
#include "opencv2/warpcv/frames.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr Choices kImageDepths = anyOf(CV_8U, CV_16U);
constexpr Choices kImageChannels = anyOf(3, 4);

void checkSurface(const Caller& caller, const ImageView& surface)
{
    if (!hasChromaPairs(surface.format))
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("the surface has format %d; it must be PIXEL_NV12, PIXEL_NV21 or "
                               "PIXEL_P010",
                               surface.format));
    checkImages(caller, &surface, 1);
}

SurfaceJob jobFor(const Caller& caller, const ImageView& surface, const cuda::GpuMat& image,
                  bool isRgb)
{
    const auto planeAt = [&](int index) {
        const MemorySpan plane = planeOf(surface, index);
        if (mayOverlap(plane, memorySpanOf(image)))
            caller.fail(Error::StsInplaceNotSupported,
                        "the surface overlaps the image; each needs memory of its own");
        return device::Plane{static_cast<uint8_t*>(const_cast<void*>(plane.data)), plane.step};
    };
    SurfaceJob job{viewOf(image),
                   planeAt(0),
                   planeAt(1),
                   image.depth(),
                   image.channels(),
                   isRgb,
                   surface.format == PIXEL_NV21,
                   sourceFormat(surface).yuv,
                   {}};
    const Matx34d fromBgr = YuvStandard(surface).fromBgr();
    const double white = image.depth() == CV_8U ? UINT8_MAX : UINT16_MAX;
    for (int row = 0; row < 3; ++row) {
        const int sample = job.vComesFirst && row != 0 ? 3 - row : row;
        for (int c = 0; c < 3; ++c)
            job.fromBgr[row][c] = static_cast<float>(fromBgr(sample, isRgb ? 2 - c : c) / white);
        job.fromBgr[row][3] = static_cast<float>(fromBgr(sample, 3));
    }
    return job;
}

} // namespace

void convertFromYuv(const ImageView& surface, OutputArray dst, int dtype, bool swapRB,
                    cuda::Stream& stream)
{
    Call call("warpcv::convertFromYuv", handleOf(stream));
    checkSurface(call, surface);
    if (dtype == -1)
        dtype = surface.format == PIXEL_P010 ? CV_16UC3 : CV_8UC3;
    requireTypeAmong(call, dtype, kImageDepths, kImageChannels, "dtype");
    Target target(call, dst, {surface.cols, surface.rows}, dtype);
    call.check(launchFromSurface(jobFor(call, surface, target.device(), swapRB), call.stream()));
    target.commit();
}

void convertToYuv(InputArray src, const ImageView& surface, bool swapRB, cuda::Stream& stream)
{
    Call call("warpcv::convertToYuv", handleOf(stream));
    const Source source(call, src);
    source.requireType(kImageDepths, kImageChannels);
    checkSurface(call, surface);
    if (source->size() != Size(surface.cols, surface.rows))
        call.fail(Error::StsUnmatchedSizes,
                  cv::format("the output surface is %dx%d; it must be %dx%d, as src is",
                             surface.cols, surface.rows, source->cols, source->rows));
    if (mayOverlap(planeOf(surface, 0), planeOf(surface, 1)))
        refuseOverlappingOutputs(call);
    call.check(launchToSurface(jobFor(call, surface, *source, swapRB), call.stream()));
    call.finish();
}

} // namespace cv::warpcv
