// SPDX-License-Identifier: Apache-2.0
#include "dropin/cases.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/warpcv.hpp>

#include <array>

namespace perf {
namespace {

using namespace cv;
using cuda::GpuMat;

/// The channels go one below the other in `dst`, as in a blob.
std::array<GpuMat, 3> planesFor(Operands& in)
{
    const int rows = in.src.rows;
    in.dst.create(3 * rows, in.src.cols, in.src.depth());
    return {in.dst.rowRange(0, rows), in.dst.rowRange(rows, 2 * rows),
            in.dst.rowRange(2 * rows, 3 * rows)};
}

std::array<GpuMat, 3> thirdsOf(const GpuMat& image)
{
    const int rows = image.rows / 3;
    return {image.rowRange(0, rows), image.rowRange(rows, 2 * rows),
            image.rowRange(2 * rows, 3 * rows)};
}

/// A ROI that starts `pixels` columns in, so that its rows are not aligned.
GpuMat shifted(const GpuMat& image, int pixels)
{
    return image.colRange(pixels, image.cols - 16 + pixels);
}

GpuMat shiftedOutput(Operands& in, int pixels)
{
    in.dst.create(in.src.size(), in.src.type());
    return shifted(in.dst, pixels);
}

template <class Create>
DropinCase::Call lookingUp(Create create)
{
    return [create, table = Ptr<cuda::LookUpTable>()](Operands& in, cuda::Stream& stream) mutable {
        if (!table) {
            Mat entries(1, 256, in.src.type());
            randu(entries, 0, 256);
            table = create(entries);
        }
        table->transform(in.src, in.dst, stream);
    };
}

std::vector<DropinCase> headlineCases()
{
    const std::vector<int> every{CV_8UC1, CV_8UC3, CV_32FC3};
    const Scalar mean(104, 117, 123);
    return {
        {"elementwise", "add", every, BOTH(add, in.src, in.src2, in.dst, noArray(), -1),
         Extra::Image},
        {"elementwise", "subtract_scalar", every,
         BOTH(subtract, in.src, mean, in.dst, noArray(), -1)},
        {"elementwise", "addWeighted", every,
         BOTH(addWeighted, in.src, 0.7, in.src2, 0.3, 1, in.dst, -1), Extra::Image},
        {"elementwise", "threshold", every,
         BOTH(threshold, in.src, in.dst, in.src.depth() == CV_8U ? 127 : 0.5, 255, THRESH_BINARY)},
        {"elementwise", "flip", every, BOTH(flip, in.src, in.dst, 1)},
        {"elementwise", "copyMakeBorder", every,
         BOTH(copyMakeBorder, in.src, in.dst, 8, 8, 8, 8, BORDER_REFLECT_101, Scalar())},
        {"elementwise", "split", {CV_8UC3, CV_32FC3}, BOTH(split, in.src, planesFor(in).data())},
        {"elementwise", "transpose", {CV_8UC1}, BOTH(transpose, in.src, in.dst)},

        {"reductions", "calcSum", every, BOTH(calcSum, in.src, in.dst, noArray())},
        {"reductions", "integral", {CV_8UC1}, BOTH(integral, in.src, in.dst)},
        {"reductions", "findMinMax", {CV_32FC1}, BOTH(findMinMax, in.src, in.dst, noArray())},
        {"reductions",
         "normalize_to_8U",
         {CV_32FC1},
         BOTH(normalize, in.src, in.dst, 0, 255, NORM_MINMAX, CV_8U, noArray())},
    };
}

} // namespace

std::vector<DropinCase> arithmCases()
{
    const char* const family = "more_arithm";
    const std::vector<int> planes{CV_8UC1, CV_32FC1};
    const std::vector<int> floats{CV_32FC1};
    const std::vector<int> bgr{CV_8UC3};
    const Scalar fractions(103.9, 116.8, 123.7);
    std::vector<DropinCase> all = headlineCases();
    all.insert(
        all.end(),
        {
            {family,
             "add",
             {CV_16UC1, CV_32SC1, CV_64FC1},
             BOTH(add, in.src, in.src2, in.dst, noArray(), -1),
             Extra::Image},
            {family,
             "add_of_unaligned_ROIs",
             {CV_8UC3, CV_32FC1},
             BOTH(add, shifted(in.src, 1), shifted(in.src2, 2), shiftedOutput(in, 3), noArray(),
                  -1),
             Extra::Image},
            {family, "add_with_a_mask", planes, BOTH(add, in.src, in.src, in.dst, in.mask, -1),
             Extra::Mask},
            {family, "subtract_fractions", bgr,
             BOTH(subtract, in.src, fractions, in.dst, noArray(), -1)},
            {family, "multiply", planes, BOTH(multiply, in.src, in.src2, in.dst, 1 / 255.0, -1),
             Extra::Image},
            {family, "divide", planes, BOTH(divide, in.src, in.src2, in.dst, 1, -1), Extra::Image},
            {family,
             "divide_by_scalar",
             {CV_32FC3},
             BOTH(divide, in.src, fractions, in.dst, 1, -1)},
            {family, "absdiff", planes, BOTH(absdiff, in.src, in.src2, in.dst), Extra::Image},
            {family, "max", planes, BOTH(max, in.src, in.src2, in.dst), Extra::Image},
            {family, "compare", planes, BOTH(compare, in.src, in.src2, in.dst, CMP_GT),
             Extra::Image},
            {family, "bitwise_and", bgr, BOTH(bitwise_and, in.src, in.src2, in.dst, noArray()),
             Extra::Image},
            {family, "rshift", {CV_8UC3, CV_16UC1}, BOTH(rshift, in.src, Scalar::all(2), in.dst)},
            {family, "sqrt", planes, BOTH(sqrt, in.src, in.dst)},
            {family, "exp", floats, BOTH(exp, in.src, in.dst)},
            {family, "log", floats, BOTH(log, in.src, in.dst)},
            {family, "pow", floats, BOTH(pow, in.src, 2.2, in.dst)},
            {family, "inRange", bgr,
             BOTH(inRange, in.src, Scalar::all(20), Scalar::all(220), in.dst)},
            {family, "LookUpTable", bgr, lookingUp(warpcv::createLookUpTable),
             lookingUp(cuda::createLookUpTable)},
            {family, "magnitude", floats, BOTH(magnitude, in.src, in.src2, in.dst), Extra::Image},
            {family, "cartToPolar", {CV_32FC2}, BOTH(cartToPolar, in.src, in.dst, false)},
            {family, "polarToCart", {CV_32FC2}, BOTH(polarToCart, in.src, in.dst, false)},
            {family, "convertTo_32F", bgr,
             CALL(warpcv::convertTo, in.src, in.dst, CV_32F, 1 / 255.0),
             CALL(in.src.convertTo, in.dst, CV_32F, 1 / 255.0)},
            {family,
             "convertTo_16F",
             bgr,
             CALL(warpcv::convertTo, in.src, in.dst, CV_16F, 1 / 255.0),
             {}},
            {family,
             "convertTo_8U",
             {CV_32FC3},
             CALL(warpcv::convertTo, in.src, in.dst, CV_8U, 255),
             CALL(in.src.convertTo, in.dst, CV_8U, 255)},
            {family, "copyTo_with_a_mask", bgr, CALL(warpcv::copyTo, in.src, in.dst, in.mask),
             CALL(in.src.copyTo, in.dst, in.mask), Extra::Mask},
            {family, "merge", planes, BOTH(merge, thirdsOf(in.src).data(), 3, in.dst)},
            {family, "transpose", {CV_8UC4, CV_64FC1}, BOTH(transpose, in.src, in.dst)},
            {family, "transpose", {CV_8UC3, CV_16UC1}, CALL(warpcv::transpose, in.src, in.dst), {}},
            {family, "copyMakeBorder_constant", bgr,
             BOTH(copyMakeBorder, in.src, in.dst, 8, 8, 7, 7, BORDER_CONSTANT, fractions)},
            {family, "calcSum", {CV_16UC1}, BOTH(calcSum, in.src, in.dst, noArray())},
            {family, "calcNorm_L2", planes, BOTH(calcNorm, in.src, in.dst, NORM_L2, noArray())},
            {family,
             "calcNormDiff_L1",
             {CV_8UC1},
             BOTH(calcNormDiff, in.src, in.src2, in.dst, NORM_L1),
             Extra::Image},
            {family, "meanStdDev", planes, BOTH(meanStdDev, in.src, in.dst)},
            {family, "findMinMax", {CV_8UC1}, BOTH(findMinMax, in.src, in.dst, noArray())},
            {family, "countNonZero", {CV_8UC1}, BOTH(countNonZero, in.src, in.dst)},
            {family, "reduce_to_a_row", planes,
             BOTH(reduce, in.src, in.dst, 0, REDUCE_SUM, CV_32F)},
            {family, "reduce_to_a_column", planes,
             BOTH(reduce, in.src, in.dst, 1, REDUCE_SUM, CV_32F)},
            {family, "sqrIntegral", {CV_8UC1}, BOTH(sqrIntegral, in.src, in.dst)},
        });
    return all;
}

} // namespace perf
