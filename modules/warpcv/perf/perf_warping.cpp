// SPDX-License-Identifier: Apache-2.0
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

Mat turnAboutTheMiddle(Size size)
{
    return cv::getRotationMatrix2D(Point2f(size / 2), 10, 1);
}

SIDE_BY_SIDE(ResizeLinear, CV_8UC1, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(resize, src, dst, Size(), 1.5, 1.5, INTER_LINEAR);
}

SIDE_BY_SIDE(ResizeCubic, CV_8UC1, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(resize, src, dst, Size(), 0.6, 0.6, INTER_CUBIC);
}

SIDE_BY_SIDE(ResizeArea, CV_8UC1, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(resize, src, dst, Size(), 0.3, 0.3, INTER_AREA);
}

SIDE_BY_SIDE(WarpAffine, CV_8UC1, CV_8UC3, CV_32FC3)
{
    const Mat matrix = turnAboutTheMiddle(size());
    MEASURE_EACH(warpAffine, src, dst, matrix, size());
}

SIDE_BY_SIDE(WarpPerspective, CV_8UC1, CV_8UC3, CV_32FC3)
{
    Mat matrix = turnAboutTheMiddle(size());
    matrix.push_back(Mat(Matx13d(1e-5, -1e-5, 1)));
    MEASURE_EACH(warpPerspective, src, dst, matrix, size());
}

SIDE_BY_SIDE(Remap, CV_8UC1, CV_8UC3, CV_32FC3)
{
    cuda::GpuMat onDevice[2];
    warpcv::buildWarpAffineMaps(turnAboutTheMiddle(size()), false, size(), onDevice[0],
                                onDevice[1]);
    const Mat onHost[] = {Mat(onDevice[0]), Mat(onDevice[1])};
    const auto map = [&](int i) {
        return library() == "cpu" ? _InputArray(onHost[i]) : _InputArray(onDevice[i]);
    };
    MEASURE_EACH(remap, src, dst, map(0), map(1), INTER_LINEAR);
}

SIDE_BY_SIDE(PyrDown, CV_8UC1, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(pyrDown, src, dst);
}

SIDE_BY_SIDE(PyrUp, CV_8UC1, CV_8UC3)
{
    MEASURE_EACH(pyrUp, src, dst);
}

} // namespace
} // namespace opencv_test
