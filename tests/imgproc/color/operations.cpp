// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include "imgproc/color/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
namespace warpcv = cv::warpcv;

Operation converting(const char* name, const std::vector<int>& types, int code,
                     cv::Size granule = {1, 1})
{
    Operation operation{name, types,
                        [code](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                            warpcv::cvtColor(src, dst, code, 0, stream);
                        },
                        [code](const Mat& src) { return referenceColor(src, code); }};
    operation.granule = granule;
    return operation;
}

Operation approximate(Operation operation)
{
    operation.approximate = true;
    return operation;
}

Operation malvar()
{
    return {"demosaicingMalvar",
            {CV_8UC1, CV_16UC1},
            [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                warpcv::demosaicing(src, dst, warpcv::COLOR_BayerGB2BGR_MHT, 0, stream);
            },
            [](const Mat& src) { return referenceMalvar(src, 1); }};
}

Operation twoPlanes()
{
    Operation operation =
        converting("cvtColorTwoPlane", {CV_8UC1}, cv::COLOR_YUV2RGBA_NV21, {2, 3});
    operation.run = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        const int lumaRows = src.rows - src.rows / 3;
        warpcv::cvtColorTwoPlane(src.rowRange(0, lumaRows), src.rowRange(lumaRows, src.rows), dst,
                                 cv::COLOR_YUV2RGBA_NV21, stream);
    };
    return operation;
}

/// swapChannels works in place, so it is given a copy in `dst`. A source that cannot be copied
/// there is passed as it is, to be refused.
Operation swapping()
{
    const auto run = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        const bool fits = src.size() == dst.size() && src.type() == dst.type();
        if (fits) {
            const OutsideCapture ownCopy;
            src.copyTo(dst, stream);
            stream.waitForCompletion();
        }
        warpcv::swapChannels(fits ? dst : src, cv::Vec4i(2, 0, 3, 1).val, stream);
    };
    const auto reference = [](const Mat& src) {
        Mat dst = src.clone();
        cv::mixChannels(src, dst, {2, 0, 0, 1, 3, 2, 1, 3});
        return dst;
    };
    return Row("swapChannels", {CV_8UC4}, run, reference)
        .refusing({CV_8UC3, CV_32FC4})
        .set(&Operation::waits, true)
        .set(&Operation::takesNoOutput, true);
}

Operation gamma()
{
    return approximate(Operation{"gammaCorrection",
                                 {CV_8UC3, CV_8UC4},
                                 [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                                     warpcv::gammaCorrection(src, dst, true, stream);
                                 },
                                 [](const Mat& src) { return referenceGamma(src, true); }});
}

Operation compositing()
{
    return approximate(
        Operation{"alphaComp",
                  {CV_8UC4, CV_16UC4},
                  [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                      warpcv::alphaComp(src, src, dst, warpcv::ALPHA_OVER, stream);
                  },
                  [](const Mat& src) { return referenceAlphaComp(src, src, warpcv::ALPHA_OVER); }});
}

/// The source stacks two images and then their weights, all of one channel.
Operation blending()
{
    return Row("blendLinear", {CV_32FC1},
               RUN(blendLinear, part(src, 0, 4), part(src, 1, 4), part(src, 2, 4), part(src, 3, 4),
                   dst),
               ON_CPU(blendLinear, part(src, 0, 4), part(src, 1, 4), part(src, 2, 4),
                      part(src, 3, 4), dst))
        .ofParts(4)
        .withOneKernel()
        .approximate()
        .refusing({CV_64FC1})
        .preparing([](const Mat& noise) { part(noise, 1) += 101; });
}

} // namespace

std::vector<Operation> colorOperations()
{
    using namespace cv;
    return {
        converting("cvtColorSwap", {CV_8UC3, CV_16UC4, CV_32FC3}, COLOR_BGR2RGB),
        approximate(converting("cvtColorToGray", {CV_8UC3, CV_16UC3, CV_32FC4}, COLOR_BGR2GRAY)),
        converting("cvtColorFromGray", {CV_8UC1, CV_32FC1}, COLOR_GRAY2BGRA),
        converting("cvtColorToPacked", {CV_8UC3}, COLOR_BGR2BGR565),
        converting("cvtColorToHsv", {CV_8UC3}, COLOR_BGR2HSV),
        approximate(converting("cvtColorToLab", {CV_8UC3}, COLOR_BGR2Lab)),
        converting("cvtColorFromNv12", {CV_8UC1}, COLOR_YUV2BGR_NV12, {2, 3}),
        converting("cvtColorFromYv12", {CV_8UC1}, COLOR_YUV2BGRA_YV12, {2, 3}),
        converting("cvtColorFromUyvy", {CV_8UC2}, COLOR_YUV2RGB_UYVY, {2, 1}),
        converting("cvtColorToI420", {CV_8UC3, CV_8UC4}, COLOR_BGR2YUV_I420, {2, 2}),
        converting("cvtColorToNv12", {CV_8UC3}, warpcv::COLOR_BGR2YUV_NV12, {2, 2}),
        converting("cvtColorToYuy2", {CV_8UC3}, COLOR_BGR2YUV_YUY2, {2, 1}),
        converting("cvtColorBayer", {CV_8UC1, CV_16UC1}, COLOR_BayerBG2BGR),
        malvar(),
        twoPlanes(),
        swapping(),
        gamma(),
        compositing(),
        blending(),
    };
}

} // namespace support
