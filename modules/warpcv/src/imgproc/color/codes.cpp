// SPDX-License-Identifier: Apache-2.0
// The tables that map OpenCV's colour conversion codes to kernels.
#include "imgproc/color/codes.hpp"

#include "opencv2/warpcv/color.hpp"

#include <array>

namespace cv::warpcv::detail {
namespace {

constexpr Choices k8U = anyOf(CV_8U);
constexpr Choices kInteger = anyOf(CV_8U, CV_16U);
constexpr Choices k8UOr32F = anyOf(CV_8U, CV_32F);
constexpr Choices kAnyDepth = anyOf(CV_8U, CV_16U, CV_32F);
constexpr Choices kColor = anyOf(3, 4);

constexpr ColorFamily kReorder{launchReorder, kAnyDepth, anyOf(1, 3, 4), 0};
constexpr ColorFamily kToGray{launchToGray, kAnyDepth, kColor, 0};
constexpr ColorFamily kFromGray{launchFromGray, kAnyDepth, anyOf(1), 0};
constexpr ColorFamily kToPacked{launchToPacked, k8U, kColor, 0};
constexpr ColorFamily kGrayToPacked{launchToPacked, k8U, anyOf(1), 0};
constexpr ColorFamily kFromPacked{launchFromPacked, k8U, anyOf(2), 0};
constexpr ColorFamily kToXyz{launchToXyz, kAnyDepth, kColor, kColor};
constexpr ColorFamily kFromXyz{launchFromXyz, kAnyDepth, kColor, kColor};
constexpr ColorFamily kToLumaChroma{launchToLumaChroma, kAnyDepth, kColor, kColor};
constexpr ColorFamily kFromLumaChroma{launchFromLumaChroma, kAnyDepth, kColor, kColor};
constexpr ColorFamily kToHsv{launchToHsv, k8UOr32F, kColor, kColor};
constexpr ColorFamily kFromHsv{launchFromHsv, k8UOr32F, kColor, kColor};
constexpr ColorFamily kToHls{launchToHls, k8UOr32F, kColor, kColor};
constexpr ColorFamily kFromHls{launchFromHls, k8UOr32F, kColor, kColor};
constexpr ColorFamily kToLab{launchToLab, k8UOr32F, kColor, kColor};
constexpr ColorFamily kFromLab{launchFromLab, k8UOr32F, kColor, kColor};
constexpr ColorFamily kToLuv{launchToLuv, k8UOr32F, kColor, kColor};
constexpr ColorFamily kFromLuv{launchFromLuv, k8UOr32F, kColor, kColor};
constexpr ColorFamily kPremultiply{launchPremultiply, kInteger, anyOf(4), 0};
constexpr ColorFamily kUnpremultiply{launchUnpremultiply, k8U, anyOf(4), 0};
constexpr ColorFamily kFrom422{launchFromYuv422, k8U, anyOf(2), kColor, Sampling::EvenWidth};
constexpr ColorFamily kLumaOf422{launchFromYuv422, k8U, anyOf(2), 0};
constexpr ColorFamily kTo422{launchToYuv422, k8U, kColor, 0, Sampling::EvenWidth};
constexpr ColorFamily kFrom420{launchFromYuv420, k8U, anyOf(1), kColor, Sampling::From420};
constexpr ColorFamily kLumaOf420{launchFromYuv420, k8U, anyOf(1), 0, Sampling::From420};
constexpr ColorFamily kTo420{launchToYuv420, k8U, kColor, 0, Sampling::To420};
constexpr ColorFamily kBayer{launchBilinearDemosaic, kInteger, anyOf(1), kColor,
                             Sampling::Full,         false};
constexpr ColorFamily kBayerGray{launchBilinearDemosaic, kInteger, anyOf(1), 0,
                                 Sampling::Full,         false};
constexpr ColorFamily kMalvar{launchMalvarDemosaic, kInteger, anyOf(1), kColor,
                              Sampling::Full,       false};
constexpr ColorFamily kMalvarGray{launchMalvarDemosaic, kInteger, anyOf(1), 0,
                                  Sampling::Full,       false};

constexpr int kNone = -1;

struct Row {
    int bgrCode;
    int rgbCode;
    const ColorFamily& family;
    int dstChannels;
    int variant = 0;
};

constexpr Row kRows[] = {
    {COLOR_BGR2BGRA, COLOR_RGB2BGRA, kReorder, 4},
    {COLOR_BGRA2BGR, COLOR_RGBA2BGR, kReorder, 3},
    {kNone, COLOR_RGB2BGR, kReorder, 3},
    {kNone, COLOR_RGBA2BGRA, kReorder, 4},
    {COLOR_BGR2GRAY, COLOR_RGB2GRAY, kToGray, 1},
    {COLOR_BGRA2GRAY, COLOR_RGBA2GRAY, kToGray, 1},
    {COLOR_GRAY2BGR, kNone, kFromGray, 3},
    {COLOR_GRAY2BGRA, kNone, kFromGray, 4},

    {COLOR_BGR2BGR565, COLOR_RGB2BGR565, kToPacked, 2, 6},
    {COLOR_BGRA2BGR565, COLOR_RGBA2BGR565, kToPacked, 2, 6},
    {COLOR_GRAY2BGR565, kNone, kGrayToPacked, 2, 6},
    {COLOR_BGR5652BGR, COLOR_BGR5652RGB, kFromPacked, 3, 6},
    {COLOR_BGR5652BGRA, COLOR_BGR5652RGBA, kFromPacked, 4, 6},
    {COLOR_BGR5652GRAY, kNone, kFromPacked, 1, 6},
    {COLOR_BGR2BGR555, COLOR_RGB2BGR555, kToPacked, 2, 5},
    {COLOR_BGRA2BGR555, COLOR_RGBA2BGR555, kToPacked, 2, 5},
    {COLOR_GRAY2BGR555, kNone, kGrayToPacked, 2, 5},
    {COLOR_BGR5552BGR, COLOR_BGR5552RGB, kFromPacked, 3, 5},
    {COLOR_BGR5552BGRA, COLOR_BGR5552RGBA, kFromPacked, 4, 5},
    {COLOR_BGR5552GRAY, kNone, kFromPacked, 1, 5},

    {COLOR_BGR2XYZ, COLOR_RGB2XYZ, kToXyz, 3},
    {COLOR_XYZ2BGR, COLOR_XYZ2RGB, kFromXyz, 3},
    {COLOR_BGR2YUV, COLOR_RGB2YUV, kToLumaChroma, 3, 0},
    {COLOR_YUV2BGR, COLOR_YUV2RGB, kFromLumaChroma, 3, 0},
    {COLOR_BGR2YCrCb, COLOR_RGB2YCrCb, kToLumaChroma, 3, 1},
    {COLOR_YCrCb2BGR, COLOR_YCrCb2RGB, kFromLumaChroma, 3, 1},

    {COLOR_BGR2HSV, COLOR_RGB2HSV, kToHsv, 3, 180},
    {COLOR_BGR2HSV_FULL, COLOR_RGB2HSV_FULL, kToHsv, 3, 256},
    {COLOR_HSV2BGR, COLOR_HSV2RGB, kFromHsv, 3, 180},
    {COLOR_HSV2BGR_FULL, COLOR_HSV2RGB_FULL, kFromHsv, 3, 255},
    {COLOR_BGR2HLS, COLOR_RGB2HLS, kToHls, 3, 180},
    {COLOR_BGR2HLS_FULL, COLOR_RGB2HLS_FULL, kToHls, 3, 256},
    {COLOR_HLS2BGR, COLOR_HLS2RGB, kFromHls, 3, 180},
    {COLOR_HLS2BGR_FULL, COLOR_HLS2RGB_FULL, kFromHls, 3, 255},

    {COLOR_BGR2Lab, COLOR_RGB2Lab, kToLab, 3, 1},
    {COLOR_LBGR2Lab, COLOR_LRGB2Lab, kToLab, 3, 0},
    {COLOR_Lab2BGR, COLOR_Lab2RGB, kFromLab, 3, 1},
    {COLOR_Lab2LBGR, COLOR_Lab2LRGB, kFromLab, 3, 0},
    {COLOR_BGR2Luv, COLOR_RGB2Luv, kToLuv, 3, 1},
    {COLOR_LBGR2Luv, COLOR_LRGB2Luv, kToLuv, 3, 0},
    {COLOR_Luv2BGR, COLOR_Luv2RGB, kFromLuv, 3, 1},
    {COLOR_Luv2LBGR, COLOR_Luv2LRGB, kFromLuv, 3, 0},

    {COLOR_RGBA2mRGBA, kNone, kPremultiply, 4},
    {COLOR_mRGBA2RGBA, kNone, kUnpremultiply, 4},

    {COLOR_YUV2BGR_NV12, COLOR_YUV2RGB_NV12, kFrom420, 3, kNv12},
    {COLOR_YUV2BGRA_NV12, COLOR_YUV2RGBA_NV12, kFrom420, 4, kNv12},
    {COLOR_YUV2BGR_NV21, COLOR_YUV2RGB_NV21, kFrom420, 3, kNv21},
    {COLOR_YUV2BGRA_NV21, COLOR_YUV2RGBA_NV21, kFrom420, 4, kNv21},
    {COLOR_YUV2BGR_I420, COLOR_YUV2RGB_I420, kFrom420, 3, kI420},
    {COLOR_YUV2BGRA_I420, COLOR_YUV2RGBA_I420, kFrom420, 4, kI420},
    {COLOR_YUV2BGR_YV12, COLOR_YUV2RGB_YV12, kFrom420, 3, kYv12},
    {COLOR_YUV2BGRA_YV12, COLOR_YUV2RGBA_YV12, kFrom420, 4, kYv12},
    {COLOR_YUV2GRAY_420, kNone, kLumaOf420, 1},
    {COLOR_BGR2YUV_I420, COLOR_RGB2YUV_I420, kTo420, 1, kI420},
    {COLOR_BGRA2YUV_I420, COLOR_RGBA2YUV_I420, kTo420, 1, kI420},
    {COLOR_BGR2YUV_YV12, COLOR_RGB2YUV_YV12, kTo420, 1, kYv12},
    {COLOR_BGRA2YUV_YV12, COLOR_RGBA2YUV_YV12, kTo420, 1, kYv12},
    {COLOR_BGR2YUV_NV12, COLOR_RGB2YUV_NV12, kTo420, 1, kNv12},
    {COLOR_BGR2YUV_NV21, COLOR_RGB2YUV_NV21, kTo420, 1, kNv21},

    {COLOR_YUV2BGR_YUY2, COLOR_YUV2RGB_YUY2, kFrom422, 3, kYuy2},
    {COLOR_YUV2BGRA_YUY2, COLOR_YUV2RGBA_YUY2, kFrom422, 4, kYuy2},
    {COLOR_YUV2BGR_YVYU, COLOR_YUV2RGB_YVYU, kFrom422, 3, kYvyu},
    {COLOR_YUV2BGRA_YVYU, COLOR_YUV2RGBA_YVYU, kFrom422, 4, kYvyu},
    {COLOR_YUV2BGR_UYVY, COLOR_YUV2RGB_UYVY, kFrom422, 3, kUyvy},
    {COLOR_YUV2BGRA_UYVY, COLOR_YUV2RGBA_UYVY, kFrom422, 4, kUyvy},
    {COLOR_YUV2GRAY_YUY2, kNone, kLumaOf422, 1, kYuy2},
    {COLOR_YUV2GRAY_UYVY, kNone, kLumaOf422, 1, kUyvy},
    {COLOR_BGR2YUV_YUY2, COLOR_RGB2YUV_YUY2, kTo422, 2, kYuy2},
    {COLOR_BGRA2YUV_YUY2, COLOR_RGBA2YUV_YUY2, kTo422, 2, kYuy2},
    {COLOR_BGR2YUV_YVYU, COLOR_RGB2YUV_YVYU, kTo422, 2, kYvyu},
    {COLOR_BGRA2YUV_YVYU, COLOR_RGBA2YUV_YVYU, kTo422, 2, kYvyu},
    {COLOR_BGR2YUV_UYVY, COLOR_RGB2YUV_UYVY, kTo422, 2, kUyvy},
    {COLOR_BGRA2YUV_UYVY, COLOR_RGBA2YUV_UYVY, kTo422, 2, kUyvy},
};

/// Four consecutive codes, for the patterns BG, GB, RG and GR.
struct BayerRow {
    int firstCode;
    int dstChannels;
    const ColorFamily& family;
};

constexpr BayerRow kBayerRows[] = {{COLOR_BayerBG2BGR, 3, kBayer},
                                   {COLOR_BayerBG2BGRA, 4, kBayer},
                                   {COLOR_BayerBG2GRAY, 1, kBayerGray},
                                   {COLOR_BayerBG2BGR_MHT, 3, kMalvar},
                                   {COLOR_BayerBG2GRAY_MHT, 1, kMalvarGray}};

/// Interprets the patterns' names as cv::cvtColor does.
ColorCode bayerCode(int code)
{
    constexpr std::array kRedSites = {0, 1, 3, 2};
    for (const BayerRow& row : kBayerRows) {
        if (code >= row.firstCode && code < row.firstCode + 4)
            return {&row.family, row.dstChannels, kRedSites[code - row.firstCode], false};
    }
    return {};
}

} // namespace

ColorCode cvtColorCode(int code)
{
    if (code < 0)
        return {};
    for (const Row& row : kRows) {
        if (code == row.bgrCode || code == row.rgbCode)
            return {&row.family, row.dstChannels, row.variant, code == row.rgbCode};
    }
    return code < COLOR_BayerBG2BGR_MHT ? bayerCode(code) : ColorCode();
}

ColorCode demosaicingCode(int code)
{
    // cv::cuda::demosaicing swaps the red and blue sites, compared with cv::cvtColor.
    ColorCode meaning = bayerCode(code);
    meaning.variant ^= 3;
    return meaning;
}

} // namespace cv::warpcv::detail
