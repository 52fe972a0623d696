// SPDX-License-Identifier: Apache-2.0
#include "training/analysis/reference.hpp"

#include "filters/reference.hpp"
#include "support/images.hpp"

#include <opencv2/imgproc.hpp>

namespace support {
namespace {

using namespace cv;

Mat asRealAs(const Mat& source, const Mat& values)
{
    return withDepth(values, source.depth() == CV_64F ? CV_64F : CV_32F);
}

Mat gaussianDerivative(const Mat& values, bool across, double sigma, int border)
{
    const int reach = cvCeil(10 * sigma);
    Mat_<double> bell(2 * reach + 1, 1);
    Mat_<double> slope(bell.size());
    for (int i = -reach; i <= reach; ++i) {
        bell(i + reach) = std::exp(-0.5 * i * i / (sigma * sigma));
        slope(i + reach) = bell(i + reach) * i / (sigma * sigma);
    }
    return correlatedSeparably(values, across ? slope : bell, across ? bell : slope, border) /
           std::pow(sum(bell)[0], 2);
}

} // namespace

std::vector<Mat> referenceHessian(const Mat& image, double sigma, int border)
{
    const auto derive = [&](const Mat& values, bool across) {
        return gaussianDerivative(values, across, sigma / std::sqrt(2), border);
    };
    const Mat x = derive(image, true);
    const Mat y = derive(image, false);
    return {asRealAs(image, derive(x, true)), asRealAs(image, derive(y, true)),
            asRealAs(image, derive(y, false))};
}

std::vector<Mat> referenceEigenvalues(const Mat& xx, const Mat& xy, const Mat& yy)
{
    Mat_<double> a = withDepth(xx, CV_64F).reshape(1);
    Mat_<double> c = withDepth(yy, CV_64F).reshape(1);
    const Mat_<double> b = withDepth(xy, CV_64F).reshape(1);
    for (int i = 0; i < static_cast<int>(a.total()); ++i) {
        Vec2d values;
        eigen(Matx22d(a(i), b(i), b(i), c(i)), values);
        a(i) = values[0];
        c(i) = values[1];
    }
    return {asRealAs(xx, a).reshape(xx.channels()), asRealAs(xx, c).reshape(xx.channels())};
}

Mat referenceSpot(Size size, int depth, Point2d centre, Size2d sigma, double peak)
{
    Mat_<double> values(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            values(y, x) = peak * std::exp(-std::pow((x - centre.x) / sigma.width, 2) / 2 -
                                           std::pow((y - centre.y) / sigma.height, 2) / 2);
    }
    return withDepth(values, depth);
}

Mat referencePlanarGray(const Mat& planes)
{
    const int rows = planes.rows / 3;
    const Mat wide = withDepth(planes, planes.depth() == CV_16F ? CV_32F : -1);
    Mat image;
    merge(std::vector{wide.rowRange(0, rows), wide.rowRange(rows, 2 * rows),
                      wide.rowRange(2 * rows, 3 * rows)},
          image);
    cvtColor(image, image, COLOR_RGB2GRAY);
    return withDepth(image, planes.depth());
}

} // namespace support
