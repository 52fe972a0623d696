// SPDX-License-Identifier: Apache-2.0
// The front ends of element-wise sums, products and mathematical functions.
#include "opencv2/warpcv/arithm.hpp"

#include "arithm/elementwise/element_call.hpp"

#include <utility>

namespace cv::warpcv {
namespace {

using namespace detail;

enum class Sign { Plus, Minus };

void addOrSubtract(Call& call, InputArray src1, InputArray src2, OutputArray dst, InputArray mask,
                   int dtype, Sign sign)
{
    const Operands operands = Operands::pair(call, src1, src2);
    const int depth = operands.outputDepth(dtype);
    ElementCall elements(operands, dst, depth, mask);
    if (operands.areBytes(depth)) {
        const ByteOperation difference =
            operands.constantFirst ? ByteOperation::SubtractFromSecond : ByteOperation::Subtract;
        return elements.finish(sign == Sign::Plus ? ByteOperation::Add : difference);
    }
    // The kernel computes alpha * a + b, so the subtrahend must be a. A constant can only be b, so
    // a constant subtrahend is negated instead.
    ElementLaunch launch = elements.launch();
    double alpha = sign == Sign::Plus ? 1 : -1;
    if (operands.other) {
        std::swap(launch.first, launch.second);
    } else if (!operands.constantFirst) {
        for (double& value : launch.constant)
            value *= alpha;
        alpha = 1;
    }
    elements.finish(launchScaledSum(launch, alpha));
}

enum class Factor { Multiplies, Divides };

bool hasFactorForEachPixel(InputArray src1, InputArray src2)
{
    return !src1.isMatx() && !src2.isMatx() && !src1.empty() && !src2.empty() &&
           src2.type() == CV_32FC1 && (src1.type() == CV_8UC4 || src1.type() == CV_16SC4);
}

void scalePixels(Call& call, InputArray src1, InputArray src2, OutputArray dst, double scale,
                 int dtype, Factor factor)
{
    Source image(call, src1, "src1");
    Source factors(call, src2, "src2");
    factors.requireSizeOf(image);
    const int depth = chosenDepth(call, dtype, image->type());
    Target target(call, dst, image->size(), CV_MAKETYPE(depth, 4));
    image.keepSameOrApart(target.device());
    factors.keepSameOrApart(target.device());
    const auto multiply = [&](const GpuMat& from, const GpuMat& to, double times) {
        call.check(launchPixelProduct(pixelLaunch(call, from, to), viewOf(*factors), times,
                                      factor == Factor::Divides));
    };
    if (depth == image->depth()) {
        multiply(*image, target.device(), scale);
    } else {
        const UsableImage floats = UsableImage::asFloats(call, *image);
        multiply(*floats, *floats, 1);
        queueCopy(call, *floats, target.device(), scale);
    }
    target.commit();
}

/// Integer division truncates, as in cv::cuda, for the depths that cv::cuda accepts. For other
/// depths it rounds, as on the CPU.
bool truncates(const ElementLaunch& launch, double scale)
{
    return scale == 1 && launch.first.depth == launch.second.depth &&
           isAmong(launch.first.depth, kIntegerDepths) &&
           isAmong(launch.out.depth, kIntegerDepths) &&
           device::sizeShift(launch.out.depth) >= device::sizeShift(launch.first.depth);
}

void multiplyOrDivide(Call& call, InputArray src1, InputArray src2, OutputArray dst, double scale,
                      int dtype, Factor factor)
{
    requireFinite(call, scale, "scale");
    if (hasFactorForEachPixel(src1, src2))
        return scalePixels(call, src1, src2, dst, scale, dtype, factor);
    const Operands operands = Operands::pair(call, src1, src2);
    ElementCall elements(operands, dst, operands.outputDepth(dtype));
    ElementLaunch launch = elements.launch();
    Division division = operands.constantFirst ? Division::OfTheConstant : Division::Rounded;
    if (operands.other) {
        division = truncates(launch, scale) ? Division::Truncated : division;
        // Nothing cancels in a product, so a float result needs no more than float's precision.
        if (launch.out.depth == CV_32F)
            launch.inDouble = launch.first.depth == CV_64F || launch.second.depth == CV_64F;
    } else {
        const bool isDivisor = factor == Factor::Divides && !operands.constantFirst;
        for (double& value : launch.constant)
            value = isDivisor && value != 0 ? value / scale : value * scale;
        scale = 1;
    }
    elements.finish(factor == Factor::Multiplies ? launchProduct(launch, scale)
                                                 : launchQuotient(launch, scale, division));
}

void distance(const Operands& operands, OutputArray dst)
{
    const int depth = operands.commonDepth();
    ElementCall elements(operands, dst, depth);
    if (operands.areBytes(depth))
        return elements.finish(ByteOperation::Distance);
    elements.finish(launchDistance(elements.launch()));
}

/// OpenCV numbers its depths in order of width, except for 16F.
int widerDepth(int a, int b)
{
    const auto rank = [](int depth) { return depth == CV_16F ? 2 * CV_32F - 1 : 2 * depth; };
    return rank(a) > rank(b) ? a : b;
}

void weigh(Call& call, InputArray src1, double alpha, InputArray src2, double beta, double gamma,
           OutputArray dst, int dtype)
{
    requireFinite(call, alpha, "alpha");
    requireFinite(call, beta, "beta");
    requireFinite(call, gamma, "gamma");
    const Operands operands = Operands::pair(call, src1, src2);
    if (!operands.other)
        call.fail(Error::StsBadArg, "src1 and src2 must both be images; one is a scalar");
    const int wider = widerDepth(operands.image->depth(), (*operands.other)->depth());
    ElementCall elements(operands, dst,
                         chosenDepth(call, dtype, CV_MAKETYPE(wider, operands.image->channels())));
    elements.finish(launchWeightedSum(elements.launch(), alpha, beta, gamma));
}

void apply(Call& call, InputArray src, OutputArray dst, Maths function, double power = 0)
{
    const Operands operands(call, src, power);
    ElementCall elements(operands, dst, operands.image->depth());
    elements.finish(launchMaths(elements.launch(), function));
}

} // namespace

void add(InputArray src1, InputArray src2, OutputArray dst, InputArray mask, int dtype,
         Stream& stream)
{
    Call call("warpcv::add", handleOf(stream), Recordable::Yes);
    addOrSubtract(call, src1, src2, dst, mask, dtype, Sign::Plus);
}

void subtract(InputArray src1, InputArray src2, OutputArray dst, InputArray mask, int dtype,
              Stream& stream)
{
    Call call("warpcv::subtract", handleOf(stream), Recordable::Yes);
    addOrSubtract(call, src1, src2, dst, mask, dtype, Sign::Minus);
}

void multiply(InputArray src1, InputArray src2, OutputArray dst, double scale, int dtype,
              Stream& stream)
{
    Call call("warpcv::multiply", handleOf(stream), Recordable::Yes);
    multiplyOrDivide(call, src1, src2, dst, scale, dtype, Factor::Multiplies);
}

void divide(InputArray src1, InputArray src2, OutputArray dst, double scale, int dtype,
            Stream& stream)
{
    Call call("warpcv::divide", handleOf(stream), Recordable::Yes);
    multiplyOrDivide(call, src1, src2, dst, scale, dtype, Factor::Divides);
}

void absdiff(InputArray src1, InputArray src2, OutputArray dst, Stream& stream)
{
    Call call("warpcv::absdiff", handleOf(stream), Recordable::Yes);
    distance(Operands::pair(call, src1, src2), dst);
}

void addWeighted(InputArray src1, double alpha, InputArray src2, double beta, double gamma,
                 OutputArray dst, int dtype, Stream& stream)
{
    Call call("warpcv::addWeighted", handleOf(stream), Recordable::Yes);
    weigh(call, src1, alpha, src2, beta, gamma, dst, dtype);
}

void scaleAdd(InputArray src1, double alpha, InputArray src2, OutputArray dst, Stream& stream)
{
    Call call("warpcv::scaleAdd", handleOf(stream), Recordable::Yes);
    weigh(call, src1, alpha, src2, 1, 0, dst, -1);
}

void abs(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::abs", handleOf(stream), Recordable::Yes);
    distance(Operands(call, src), dst);
}

void sqr(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::sqr", handleOf(stream), Recordable::Yes);
    const Operands operands(call, src);
    ElementCall elements(operands, dst, operands.image->depth());
    ElementLaunch launch = elements.launch();
    launch.second = launch.first;
    elements.finish(launchProduct(launch, 1));
}

void sqrt(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::sqrt", handleOf(stream), Recordable::Yes);
    apply(call, src, dst, Maths::Root);
}

void exp(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::exp", handleOf(stream), Recordable::Yes);
    apply(call, src, dst, Maths::Exponential);
}

void log(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::log", handleOf(stream), Recordable::Yes);
    apply(call, src, dst, Maths::Logarithm);
}

void pow(InputArray src, double power, OutputArray dst, Stream& stream)
{
    Call call("warpcv::pow", handleOf(stream), Recordable::Yes);
    requireFinite(call, power, "power");
    apply(call, src, dst, Maths::Power, power);
}

} // namespace cv::warpcv
