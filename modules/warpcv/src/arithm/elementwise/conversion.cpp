// SPDX-License-Identifier: Apache-2.0
// Copies, fills and conversions.
#include "opencv2/warpcv/arithm.hpp"

#include "arithm/elementwise/element_call.hpp"

namespace cv::warpcv {

using namespace detail;

void convertTo(InputArray src, OutputArray dst, int rtype, double alpha, double beta,
               Stream& stream)
{
    Call call("warpcv::convertTo", handleOf(stream), Recordable::Yes);
    requireFinite(call, alpha, "alpha");
    requireFinite(call, beta, "beta");
    // Adding -0.0 leaves every number unchanged, whereas adding 0.0 changes -0.0 to 0.0.
    const Operands operands(call, src, beta == 0 ? -0.0 : beta);
    const int depth = chosenDepth(call, rtype, operands.image->type(), "rtype");
    ElementCall elements(operands, dst, depth);
    if (depth == operands.image->depth() && alpha == 1 && beta == 0)
        return elements.finish(ByteOperation::Copy);
    elements.finish(launchScaledSum(elements.launch(), alpha));
}

void convertTo(InputArray src, OutputArray dst, int rtype, double alpha, Stream& stream)
{
    warpcv::convertTo(src, dst, rtype, alpha, 0, stream);
}

void convertTo(InputArray src, OutputArray dst, int rtype, Stream& stream)
{
    warpcv::convertTo(src, dst, rtype, 1, 0, stream);
}

void setTo(InputOutputArray image, Scalar value, InputArray mask, Stream& stream)
{
    Call call("warpcv::setTo", handleOf(stream), Recordable::Yes);
    Operands operands(call, image, 0, "image");
    operands.setConstant(value);
    ElementCall(operands, image, operands.image->depth(), mask).finish(ByteOperation::Fill);
}

void setTo(InputOutputArray image, Scalar value, Stream& stream)
{
    warpcv::setTo(image, value, noArray(), stream);
}

void copyTo(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Call call("warpcv::copyTo", handleOf(stream), Recordable::Yes);
    const Operands operands(call, src);
    ElementCall(operands, dst, operands.image->depth(), mask).finish(ByteOperation::Copy);
}

void copyTo(InputArray src, OutputArray dst, Stream& stream)
{
    warpcv::copyTo(src, dst, noArray(), stream);
}

} // namespace cv::warpcv
