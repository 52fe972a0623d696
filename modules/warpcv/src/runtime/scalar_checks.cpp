// SPDX-License-Identifier: Apache-2.0
#include "runtime/scalar_checks.hpp"

namespace cv::warpcv::detail {

void requireFinite(const Caller& caller, double value, const char* name)
{
    if (!std::isfinite(value))
        caller.fail(Error::StsOutOfRange, cv::format("%s is %g; it must be finite", name, value));
}

void requireWithin(const Caller& caller, double value, double minimum, double maximum,
                   const char* name)
{
    if (!(value >= minimum && value <= maximum))
        caller.fail(Error::StsOutOfRange, cv::format("%s is %.10g; it must be from %.10g to %.10g",
                                                     name, value, minimum, maximum));
}

void requirePositive(const Caller& caller, double value, const char* name)
{
    requireFinite(caller, value, name);
    if (value <= 0)
        caller.fail(Error::StsOutOfRange, cv::format("%s is %g; it must be positive", name, value));
}

Scalar spreadOneNumber(const Scalar& values)
{
    return values.isReal() ? Scalar::all(values[0]) : values;
}

} // namespace cv::warpcv::detail
