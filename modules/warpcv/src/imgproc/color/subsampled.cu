// SPDX-License-Identifier: Apache-2.0
// Launches the conversions to and from YUV 4:2:0 and 4:2:2, with the planes that each layout has.
#include "device/fusion/sampler_stages.cuh"
#include "device/pointwise/subsampled_yuv.cuh"
#include "imgproc/color/conversion.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

Plane everyOtherRow(const Plane& plane, unsigned first)
{
    return {plane.row(first), 2 * plane.step};
}

PairedPlane everyOtherRowPaired(const Plane& plane, unsigned first)
{
    return {plane.row(first), 4 * plane.step, 2 * plane.step};
}

/// The chroma planes follow the luma as half rows, so the second may start in the middle of a row.
struct PlanarChroma {
    PairedPlane u, v;

    PlanarChroma(const Image& yuv, int variant)
    {
        const int lumaRows = yuv.rows / 3 * 2;
        const size_t half = yuv.cols / 2;
        const PairedPlane first{yuv.row(lumaRows), yuv.step, half};
        const PairedPlane second{first.row(lumaRows / 2), yuv.step,
                                 lumaRows % 4 == 0 ? half : yuv.step - half};
        u = variant == kI420 ? first : second;
        v = variant == kI420 ? second : first;
    }
};

template <class Operation, class PlaneType, int Planes>
cudaError_t mapBlocks(const Operation& operation, const PlaneType (&planes)[Planes],
                      const Image& bgr, cudaStream_t stream)
{
    return launchMap(operation, planes, bgr.cols / 2, bgr.rows / 2, stream);
}

template <class Operation>
cudaError_t mapPairs(const Operation& operation, ColorLaunch launch)
{
    launch.dst.cols /= 2;
    return mapPixels(operation, launch);
}

void offerFrom420(const ColorLaunch& launch, const PairedPlane& u, const PairedPlane& v, int stride)
{
    if (!isRecording())
        return;
    Stage stage(StageKind::Sampler);
    stage.addOutput({launch.dst, DEPTH_8U}, launch.dst.cols * launch.dstChannels, launch.dst.rows);
    offer(stage, SamplerStage<Yuv420Sampler>{{launch.src, u, v, stride, launch.rgb}});
}

} // namespace

cudaError_t launchFromYuv422(const ColorLaunch& launch)
{
    if (launch.dstChannels == 1)
        return mapPixels(LumaOf422{launch.variant == kUyvy}, launch);
    return visitColorChannels(launch.dstChannels, [&](auto out) {
        return mapPairs(FromYuv422<out()>{launch.rgb, static_cast<uint32_t>(launch.variant)},
                        launch);
    });
}

cudaError_t launchToYuv422(const ColorLaunch& launch)
{
    uint32_t order = 0;
    for (uint32_t i = 0; i < 4; ++i)
        order |= i << 4 * (launch.variant >> 4 * i & 3);
    return visitColorChannels(launch.srcChannels, [&](auto in) {
        return mapPairs(ToYuv422<in()>{launch.rgb, order}, launch);
    });
}

cudaError_t launchFromTwoPlanes(const ColorLaunch& launch, const Plane& chroma)
{
    const auto samplesFrom = [&](bool second) {
        return PairedPlane{chroma.data + (second ? 1 : 0), 2 * chroma.step, chroma.step};
    };
    offerFrom420(launch, samplesFrom(launch.variant == kNv21), samplesFrom(launch.variant != kNv21),
                 2);
    const Plane planes[] = {everyOtherRow(launch.src, 0), everyOtherRow(launch.src, 1), chroma,
                            everyOtherRow(launch.dst, 0), everyOtherRow(launch.dst, 1)};
    return visitColorChannels(launch.dstChannels, [&](auto out) {
        return mapBlocks(FromInterleavedChroma<out()>{launch.rgb, launch.variant == kNv21}, planes,
                         launch.dst, launch.stream);
    });
}

cudaError_t launchFromYuv420(const ColorLaunch& launch)
{
    if (launch.dstChannels == 1)
        return mapPixels(CopyByte(), launch);
    if (launch.variant == kNv12 || launch.variant == kNv21)
        return launchFromTwoPlanes(launch, {launch.src.row(launch.dst.rows), launch.src.step});
    const PlanarChroma chroma(launch.src, launch.variant);
    offerFrom420(launch, chroma.u, chroma.v, 1);
    const PairedPlane planes[] = {
        everyOtherRowPaired(launch.src, 0), everyOtherRowPaired(launch.src, 1), chroma.u, chroma.v,
        everyOtherRowPaired(launch.dst, 0), everyOtherRowPaired(launch.dst, 1)};
    return visitColorChannels(launch.dstChannels, [&](auto out) {
        return mapBlocks(FromPlanarChroma<out()>{launch.rgb}, planes, launch.dst, launch.stream);
    });
}

cudaError_t launchToYuv420(const ColorLaunch& launch)
{
    if (launch.variant == kNv12 || launch.variant == kNv21) {
        const Plane planes[] = {everyOtherRow(launch.src, 0),
                                everyOtherRow(launch.src, 1),
                                everyOtherRow(launch.dst, 0),
                                everyOtherRow(launch.dst, 1),
                                {launch.dst.row(launch.src.rows), launch.dst.step}};
        return visitColorChannels(launch.srcChannels, [&](auto in) {
            return mapBlocks(ToInterleavedChroma<in()>{{launch.rgb}, launch.variant == kNv21},
                             planes, launch.src, launch.stream);
        });
    }
    const PlanarChroma chroma(launch.dst, launch.variant);
    const PairedPlane planes[] = {everyOtherRowPaired(launch.src, 0),
                                  everyOtherRowPaired(launch.src, 1),
                                  everyOtherRowPaired(launch.dst, 0),
                                  everyOtherRowPaired(launch.dst, 1),
                                  chroma.u,
                                  chroma.v};
    return visitColorChannels(launch.srcChannels, [&](auto in) {
        return mapBlocks(ToPlanarChroma<in()>{launch.rgb}, planes, launch.src, launch.stream);
    });
}

} // namespace cv::warpcv::detail
