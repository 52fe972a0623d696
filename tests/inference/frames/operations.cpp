// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {

using cv::Mat;
using namespace cv::warpcv;

std::vector<Operation> frameOperations()
{
    const auto fromP010 =
        RUN(convertFromYuv, yuvView(PIXEL_P010, src, YUV_BT2020), dst, CV_16UC4, true);
    const auto toSurface = [](int format) {
        return RUN(convertToYuv, src, yuvView(format, dst, YUV_BT709), false);
    };
    const auto blankSurface = [](int depth) {
        return REFERENCE(Mat::zeros(src.rows / 2 * 3, src.cols, depth));
    };
    const auto encoding = [&](const char* name, int format, int depth) {
        return likeOnAPlainImage(name, {CV_8UC3, CV_8UC4, CV_16UC3}, toSurface(format),
                                 blankSurface(depth))
            .set(&Operation::granule, cv::Size(2, 2))
            .set(&Operation::takesNoOutput, true)
            .refusing({CV_8UC1, CV_32FC3});
    };
    const auto decoding = [](Row row) {
        return row.set(&Operation::granule, cv::Size(2, 3))
            .set(&Operation::overlap, Operation::Overlap::Refused)
            .refusing({CV_8UC3});
    };
    return {
        decoding(Row("convertFromNv12", {CV_8UC1},
                     RUN(convertFromYuv, yuvView(PIXEL_NV12, src), dst, -1, false),
                     ON_CPU(cvtColor, src, dst, cv::COLOR_YUV2BGR_NV12))
                     .withOneKernel()),
        decoding(likeOnAPlainImage("convertFromP010", {CV_16UC1}, fromP010,
                                   REFERENCE(Mat::zeros(src.rows / 3 * 2, src.cols, CV_16UC4)))),
        encoding("convertToNv12", PIXEL_NV12, CV_8U),
        encoding("convertToP010", PIXEL_P010, CV_16U)};
}

} // namespace support
