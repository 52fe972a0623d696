// SPDX-License-Identifier: Apache-2.0
// The front ends of compare, min, max, threshold and inRange.
#include "opencv2/warpcv/arithm.hpp"

#include "arithm/elementwise/element_call.hpp"
#include "arithm/elementwise/otsu.hpp"

#include <opencv2/imgproc.hpp>

#include <climits>
#include <cmath>
#include <utility>

namespace cv::warpcv {
namespace {

using namespace detail;

Relation relationOf(const Caller& caller, int cmpop)
{
    if (cmpop < CMP_EQ || cmpop > CMP_NE)
        caller.fail(Error::StsBadFlag,
                    cv::format("cmpop is %d; it must be one of CmpTypes", cmpop));
    return {isAmong(cmpop, anyOf(CMP_LT, CMP_LE, CMP_NE)),
            isAmong(cmpop, anyOf(CMP_EQ, CMP_LE, CMP_GE)),
            isAmong(cmpop, anyOf(CMP_GT, CMP_GE, CMP_NE)), cmpop == CMP_NE};
}

/// Returns a number that the kernel's floats hold exactly, and that gives the same result as
/// `value` when any integer is compared with it.
double equivalentForIntegers(double value, Relation relation)
{
    const double below = std::floor(value);
    if (value == below || std::isnan(value))
        return value;
    if (relation.less == relation.greater)
        return below + 0.5;
    // x <= 10.6 is x <= 10, and x > 10.6 is x > 10. For < and >=, it becomes 11.
    return relation.less == relation.equal ? below : below + 1;
}

/// OpenCV's tests of cv::cuda require an integer from 128 to 255 to saturate to 127 when it is
/// compared with an 8S image.
bool isSaturatedByContract(double value, int depth)
{
    return depth == CV_8S && value > INT8_MAX && value <= UINT8_MAX && value == std::floor(value);
}

void pickExtreme(Call& call, InputArray src1, InputArray src2, OutputArray dst, ByteOperation which)
{
    Operands operands = Operands::pair(call, src1, src2);
    const int depth = operands.commonDepth();
    if (operands.bareNumber)
        operands.constant = Scalar::all(operands.constant[0]);
    ElementCall elements(operands, dst, depth);
    if (operands.areBytes(depth))
        return elements.finish(which);
    elements.finish(launchExtreme(elements.launch(), which == ByteOperation::Minimum));
}

/// Returns the outcome for elements above the threshold, and then the one for the rest.
std::pair<Outcome, Outcome> outcomesOf(int type, double thresh, double maxval)
{
    constexpr Outcome kKept{true, 0};
    constexpr Outcome kZero{false, 0};
    switch (type) {
    case THRESH_BINARY:
        return {{false, maxval}, kZero};
    case THRESH_BINARY_INV:
        return {kZero, {false, maxval}};
    case THRESH_TRUNC:
        return {{false, thresh}, kKept};
    case THRESH_TOZERO:
        return {kKept, kZero};
    default:
        return {kZero, kKept};
    }
}

/// Rounds `value` to 16F: upwards if `direction` is 1, and downwards if it is -1.
double halfToward(double value, int direction)
{
    constexpr double kLargest = 65504;
    constexpr int kMinExponent = -14;
    constexpr int kFractionBits = 10;
    if (!std::isfinite(value))
        return value;
    const double unit = std::ldexp(1, std::max(std::ilogb(value), kMinExponent) - kFractionBits);
    const double onward = std::max(std::ceil(direction * value / unit) * unit, -kLargest);
    return direction * (onward > kLargest ? INFINITY : onward);
}

void requireNumber(const Caller& caller, double value, const char* name)
{
    if (std::isnan(value))
        caller.fail(Error::StsOutOfRange, cv::format("%s is NaN; it must be a number", name));
}

} // namespace

void compare(InputArray src1, InputArray src2, OutputArray dst, int cmpop, Stream& stream)
{
    Call call("warpcv::compare", handleOf(stream), Recordable::Yes);
    Relation relation = relationOf(call, cmpop);
    Operands operands = Operands::pair(call, src1, src2);
    const int depth = operands.commonDepth();
    if (operands.constantFirst)
        std::swap(relation.less, relation.greater);
    if (isAmong(depth, kIntegerDepths)) {
        for (double& value : operands.constant.val)
            value = isSaturatedByContract(value, depth) ? INT8_MAX
                                                        : equivalentForIntegers(value, relation);
    }
    ElementCall elements(operands, dst, CV_8U);
    elements.finish(operands.areBytes(depth)
                        ? launchCompareBytes(elements.launch(), elements.pixel(), relation)
                        : launchCompare(elements.launch(), relation));
}

void min(InputArray src1, InputArray src2, OutputArray dst, Stream& stream)
{
    Call call("warpcv::min", handleOf(stream), Recordable::Yes);
    pickExtreme(call, src1, src2, dst, ByteOperation::Minimum);
}

void max(InputArray src1, InputArray src2, OutputArray dst, Stream& stream)
{
    Call call("warpcv::max", handleOf(stream), Recordable::Yes);
    pickExtreme(call, src1, src2, dst, ByteOperation::Maximum);
}

double threshold(InputArray src, OutputArray dst, double thresh, double maxval, int type,
                 Stream& stream)
{
    const int rule = type & ~THRESH_OTSU;
    Call call("warpcv::threshold", handleOf(stream),
              rule == type ? Recordable::Yes : Recordable::No);
    if (rule < THRESH_BINARY || rule > THRESH_TOZERO_INV)
        call.fail(Error::StsBadFlag,
                  cv::format("type is %d; it must be THRESH_BINARY to THRESH_TOZERO_INV, with or "
                             "without THRESH_OTSU",
                             type));
    requireNumber(call, thresh, "thresh");
    requireNumber(call, maxval, "maxval");
    Operands operands(call, src);
    const int depth = operands.image->depth();
    if (rule != type)
        thresh = otsuThreshold(call, operands.image);
    if (isAmong(depth, kIntegerDepths)) {
        thresh = std::floor(thresh);
        maxval = nearestElement(maxval, depth);
    }
    operands.constant = Scalar::all(thresh);
    const auto [above, rest] = outcomesOf(rule, thresh, maxval);
    ElementCall elements(operands, dst, depth);
    elements.finish(operands.areBytes(depth)
                        ? launchThresholdBytes(elements.launch(), elements.pixel(), above, rest)
                        : launchThreshold(elements.launch(), above, rest));
    return thresh;
}

void inRange(InputArray src, const Scalar& lowerb, const Scalar& upperb, OutputArray dst,
             Stream& stream)
{
    Call call("warpcv::inRange", handleOf(stream), Recordable::Yes);
    Source source(call, src);
    source.requireType(kEveryDepth, kUpToFourChannels);
    const int depth = source->depth();
    Scalar lower = lowerb;
    Scalar upper = upperb;
    bool empty = false;
    for (int c = 0; c < source->channels(); ++c) {
        if (isAmong(depth, kIntegerDepths)) {
            lower[c] = std::max(std::round(lower[c]), nearestElement(INT_MIN, depth));
            upper[c] = std::min(std::round(upper[c]), nearestElement(INT_MAX, depth));
        }
        if (depth == CV_16F) {
            lower[c] = halfToward(lower[c], 1);
            upper[c] = halfToward(upper[c], -1);
        }
        empty |= !(lower[c] <= upper[c]);
    }
    Target target(call, dst, source->size(), CV_8UC1);
    source.keepSameOrApart(target.device());
    call.check(launchInRange(pixelLaunch(call, *source, target.device()),
                             PixelBytes(lower, source->type()).bytes,
                             PixelBytes(upper, source->type()).bytes, empty));
    target.commit();
}

} // namespace cv::warpcv
