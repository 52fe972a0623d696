// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include "arithm/elementwise/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

template <class Image>
Mat pixelOf(const Scalar& value, const Image& src)
{
    return {1, 1, CV_64FC(src.channels()), value};
}

Mat number(double value, int depth)
{
    return {1, 1, depth, Scalar(value)};
}

Mat momentsOf(const Mat& src)
{
    Scalar mean;
    Scalar deviation;
    meanStdDev(src, mean, deviation);
    return stacked({pixelOf(mean, src), pixelOf(deviation, src)}).t();
}

/// The minimum and maximum of an integer image, and the index of the first occurrence of each.
Mat extremesOf(const Mat& src)
{
    const Mat_<int> values = src.clone().reshape(1, 1);
    const auto least = std::min_element(values.begin(), values.end());
    const auto greatest = std::max_element(values.begin(), values.end());
    return Mat(
        Vec4i(*least, *greatest, static_cast<int>(least.lpos()), static_cast<int>(greatest.lpos())),
        true);
}

Mat squareIntegralOf(const Mat& src)
{
    Mat sums;
    Mat squares;
    integral(src, sums, squares);
    return squares;
}

/// The source is 64F, with the 32S integral in the upper half's rows and the squares' below.
Operation windowDeviations()
{
    const auto sumsIn = [](const auto& src) {
        using Image = std::decay_t<decltype(src)>;
        return src.type() == CV_64FC1 ? Image(src.rows / 2, src.cols, CV_32S, src.data, src.step)
                                      : src;
    };
    const auto prepare = [sumsIn](const Mat& noise) {
        Mat bytes;
        part(noise, 0).convertTo(bytes, CV_8U);
        Mat sums;
        Mat squares;
        integral(bytes, sums, squares);
        const Rect kept({}, bytes.size());
        sums(kept).copyTo(sumsIn(noise));
        squares(kept).copyTo(part(noise, 1));
    };
    const Rect window(-1, 0, 4, 2);
    const auto reference = [=](const Mat& src) {
        const Mat_<double> sums = sumsIn(src);
        const Mat_<double> squares = part(src, 1);
        Mat_<float> deviations(sums.size());
        deviations.forEach([&](float& deviation, const int* at) {
            const Rect r =
                (window + Point(at[1], at[0])) & Rect(0, 0, sums.cols - 1, sums.rows - 1);
            const auto meanOf = [&](const Mat_<double>& table) {
                return (table(r.br()) + table(r.tl()) - table(r.y, r.br().x) -
                        table(r.br().y, r.x)) /
                       r.area();
            };
            deviation =
                r.empty()
                    ? 0.F
                    : static_cast<float>(std::sqrt(meanOf(squares) - meanOf(sums) * meanOf(sums)));
        });
        return Mat(deviations);
    };
    return Row("rectStdDev", {CV_64FC1}, RUN(rectStdDev, sumsIn(src), part(src, 1), dst, window),
               reference)
        .ofParts(2)
        .approximate()
        .withOneKernel()
        .refusing({CV_8UC1})
        .set(&Operation::prepareSource, prepare);
}

Mat returnedRange(const GpuMat& src)
{
    Vec2d range;
    warpcv::minMax(src, &range[0], &range[1]);
    return Mat(Vec2i(range), true);
}

Mat returnedExtremes(const GpuMat& src)
{
    Vec2d range;
    Point least;
    Point greatest;
    warpcv::minMaxLoc(src, &range[0], &range[1], &least, &greatest);
    return Mat(Vec4i(cvRound(range[0]), cvRound(range[1]), least.y * src.cols + least.x,
                     greatest.y * src.cols + greatest.x),
               true);
}

std::vector<Operation> blockingReductions()
{
    return {
        returning("sum", {CV_8UC3}, RESULT(pixelOf(warpcv::sum(src), src)),
                  REFERENCE(pixelOf(sum(inDoubles(src)), src)))
            .refusing({CV_8UC(5)}),
        returning("absSum", {CV_16SC2}, RESULT(pixelOf(warpcv::absSum(src), src)),
                  REFERENCE(pixelOf(sum(abs(inDoubles(src))), src))),
        returning("sqrSum", {CV_8UC4}, RESULT(pixelOf(warpcv::sqrSum(src), src)),
                  REFERENCE(pixelOf(sum(evaluate(formulas::product, src, src, CV_64F)), src))),
        returning("norm", {CV_8UC1}, RESULT(number(warpcv::norm(src, NORM_L1), CV_64F)),
                  REFERENCE(number(norm(src, NORM_L1), CV_64F))),
        returning("minMax", {CV_32SC1}, RESULT(returnedRange(src)),
                  REFERENCE(extremesOf(src).rowRange(0, 2))),
        returning("minMaxLoc", {CV_8UC1}, RESULT(returnedExtremes(src)), extremesOf)
            .refusing({CV_8UC2}),
    };
}

} // namespace

std::vector<Operation> reduceOperations()
{
    std::vector<Row> whole{
        Row("calcSum", {CV_8UC3, CV_32FC1}, RUN(calcSum, src, dst, noArray()),
            REFERENCE(pixelOf(sum(inDoubles(src)), src)))
            .within(1e-13)
            .refusing({CV_8UC(5)}),
        Row("calcAbsSum", {CV_16SC2}, RUN(calcAbsSum, src, dst, noArray()),
            REFERENCE(pixelOf(sum(abs(inDoubles(src))), src))),
        Row("calcSqrSum", {CV_8UC4}, RUN(calcSqrSum, src, dst, noArray()),
            REFERENCE(pixelOf(sum(evaluate(formulas::product, src, src, CV_64F)), src))),
        Row("meanStdDev", {CV_8UC1, CV_64FC3}, RUN(meanStdDev, src, dst), momentsOf).within(1e-7),
        Row("calcNorm", {CV_32FC1}, RUN(calcNorm, src, dst, NORM_INF, noArray()),
            REFERENCE(number(norm(src, NORM_INF), CV_32F))),
        Row("calcNormDiff", {CV_8UC1}, RUN(calcNormDiff, part(src, 0), part(src, 1), dst, NORM_L1),
            REFERENCE(number(norm(part(src, 0), part(src, 1), NORM_L1), CV_32S)))
            .ofParts(2),
        Row("findMinMax", {CV_32SC1}, RUN(findMinMax, src, dst, noArray()),
            REFERENCE(extremesOf(src).rowRange(0, 2).t())),
        Row("findMinMaxLoc", {CV_8UC1},
            RUN(findMinMaxLoc, src, part(dst, 0), part(dst, 1), noArray()), extremesOf)
            .refusing({CV_8UC2}),
        Row("countNonZero", {CV_8UC1}, RUN(countNonZero, src, dst),
            REFERENCE(number(countNonZero(src), CV_32S)))
            .refusing({CV_8UC2}),
        Row("normalize", {CV_32FC1, CV_8UC3},
            RUN(normalize, src, dst, 10, 200, NORM_MINMAX, -1, noArray()),
            ON_CPU(normalize, src, dst, 10, 200, NORM_MINMAX))
            .approximate()
            .set(&Operation::launches, 2),
    };
    for (Row& row : whole)
        row.set(&Operation::takesScratch, true);
    return joined(
        {{whole.begin(), whole.end()},
         blockingReductions(),
         {
             Row("reduceToARow", {CV_8UC3, CV_32FC1}, RUN(reduce, src, dst, 0, REDUCE_MAX, -1),
                 ON_CPU(reduce, src, dst, 0, REDUCE_MAX))
                 .refusing({CV_8UC(5)}),
             Row("reduceToAColumn", {CV_8UC3}, RUN(reduce, src, dst, 1, REDUCE_SUM, CV_32S),
                 ON_CPU(reduce, src, dst, 1, REDUCE_SUM, CV_32S)),
             Row("integral", {CV_8UC1}, RUN(integral, src, dst), ON_CPU(integral, src, dst))
                 .withOneKernel()
                 .refusing({CV_8UC(5)})
                 .set(&Operation::launches, 2),
             Row("sqrIntegral", {CV_8UC1}, RUN(sqrIntegral, src, dst), squareIntegralOf)
                 .withOneKernel()
                 .set(&Operation::launches, 2),
             windowDeviations(),
         }});
}

} // namespace support
