// SPDX-License-Identifier: Apache-2.0
// The names that cv::cuda has so that its bindings can pass scalars.
#include "opencv2/warpcv/arithm.hpp"

namespace cv::warpcv {

void addWithScalar(InputArray src1, Scalar src2, OutputArray dst, InputArray mask, int dtype,
                   Stream& stream)
{
    warpcv::add(src1, src2, dst, mask, dtype, stream);
}

void subtractWithScalar(InputArray src1, Scalar src2, OutputArray dst, InputArray mask, int dtype,
                        Stream& stream)
{
    warpcv::subtract(src1, src2, dst, mask, dtype, stream);
}

void multiplyWithScalar(InputArray src1, Scalar src2, OutputArray dst, double scale, int dtype,
                        Stream& stream)
{
    warpcv::multiply(src1, src2, dst, scale, dtype, stream);
}

void divideWithScalar(InputArray src1, Scalar src2, OutputArray dst, double scale, int dtype,
                      Stream& stream)
{
    warpcv::divide(src1, src2, dst, scale, dtype, stream);
}

void absdiffWithScalar(InputArray src1, Scalar src2, OutputArray dst, Stream& stream)
{
    warpcv::absdiff(src1, src2, dst, stream);
}

void compareWithScalar(InputArray src1, Scalar src2, OutputArray dst, int cmpop, Stream& stream)
{
    warpcv::compare(src1, src2, dst, cmpop, stream);
}

void minWithScalar(InputArray src1, Scalar src2, OutputArray dst, Stream& stream)
{
    warpcv::min(src1, src2, dst, stream);
}

void maxWithScalar(InputArray src1, Scalar src2, OutputArray dst, Stream& stream)
{
    warpcv::max(src1, src2, dst, stream);
}

void bitwise_and_with_scalar(InputArray src1, Scalar src2, OutputArray dst, InputArray mask,
                             Stream& stream)
{
    warpcv::bitwise_and(src1, src2, dst, mask, stream);
}

void bitwise_or_with_scalar(InputArray src1, Scalar src2, OutputArray dst, InputArray mask,
                            Stream& stream)
{
    warpcv::bitwise_or(src1, src2, dst, mask, stream);
}

void bitwise_xor_with_scalar(InputArray src1, Scalar src2, OutputArray dst, InputArray mask,
                             Stream& stream)
{
    warpcv::bitwise_xor(src1, src2, dst, mask, stream);
}

} // namespace cv::warpcv
