// SPDX-License-Identifier: Apache-2.0
// The front ends of the bitwise operations and shifts.
#include "opencv2/warpcv/arithm.hpp"

#include "arithm/elementwise/element_call.hpp"

#include <cmath>

namespace cv::warpcv {
namespace {

using namespace detail;

void combine(Call& call, InputArray src1, InputArray src2, OutputArray dst, InputArray mask,
             ByteOperation operation)
{
    Operands operands = Operands::pair(call, src1, src2);
    // A constant such as 0xFF00 is a bit pattern, so it must not saturate in a signed image.
    if (isAmong(operands.image->depth(), anyOf(CV_8S, CV_16S, CV_32S))) {
        const double patterns = std::ldexp(1, 8 * static_cast<int>(operands.image->elemSize1()));
        for (double& value : operands.constant.val) {
            if (value >= patterns / 2 && value < patterns)
                value -= patterns;
        }
    }
    ElementCall(operands, dst, operands.commonDepth(), mask).finish(operation);
}

enum class Direction { Left, Right };

void shift(Call& call, InputArray src, const Scalar& counts, OutputArray dst, Direction direction)
{
    constexpr double kShiftsAllOut = 32;
    Operands operands(call, src);
    operands.image.requireType(kIntegerDepths, kUpToFourChannels);
    operands.setConstant({});
    for (int c = 0; c < operands.period; ++c) {
        if (!(counts[c] >= 0))
            call.fail(Error::StsOutOfRange,
                      cv::format("val[%d] is %g; it must be 0 or more", c, counts[c]));
        operands.constant[c] = cvRound(std::min(counts[c], kShiftsAllOut));
    }
    ElementCall elements(operands, dst, operands.image->depth());
    elements.finish(launchShift(elements.launch(), direction == Direction::Left));
}

} // namespace

void bitwise_not(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Call call("warpcv::bitwise_not", handleOf(stream), Recordable::Yes);
    const Operands operands(call, src);
    ElementCall elements(operands, dst, operands.image->depth(), mask);
    constexpr uint8_t kEveryBit = 0xFF;
    elements.finish(launchBytes(elements.byteLaunch(), {&kEveryBit, 1}, ByteOperation::Xor));
}

void bitwise_and(InputArray src1, InputArray src2, OutputArray dst, InputArray mask, Stream& stream)
{
    Call call("warpcv::bitwise_and", handleOf(stream), Recordable::Yes);
    combine(call, src1, src2, dst, mask, ByteOperation::And);
}

void bitwise_or(InputArray src1, InputArray src2, OutputArray dst, InputArray mask, Stream& stream)
{
    Call call("warpcv::bitwise_or", handleOf(stream), Recordable::Yes);
    combine(call, src1, src2, dst, mask, ByteOperation::Or);
}

void bitwise_xor(InputArray src1, InputArray src2, OutputArray dst, InputArray mask, Stream& stream)
{
    Call call("warpcv::bitwise_xor", handleOf(stream), Recordable::Yes);
    combine(call, src1, src2, dst, mask, ByteOperation::Xor);
}

void lshift(InputArray src, Scalar val, OutputArray dst, Stream& stream)
{
    Call call("warpcv::lshift", handleOf(stream), Recordable::Yes);
    shift(call, src, val, dst, Direction::Left);
}

void lshift(InputArray src, Scalar_<int> val, OutputArray dst, Stream& stream)
{
    warpcv::lshift(src, Scalar(val[0], val[1], val[2], val[3]), dst, stream);
}

void rshift(InputArray src, Scalar val, OutputArray dst, Stream& stream)
{
    Call call("warpcv::rshift", handleOf(stream), Recordable::Yes);
    shift(call, src, val, dst, Direction::Right);
}

void rshift(InputArray src, Scalar_<int> val, OutputArray dst, Stream& stream)
{
    warpcv::rshift(src, Scalar(val[0], val[1], val[2], val[3]), dst, stream);
}

} // namespace cv::warpcv
