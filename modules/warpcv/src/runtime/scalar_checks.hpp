// SPDX-License-Identifier: Apache-2.0
// Checks of arguments that are single numbers.
#pragma once

#include "runtime/call.hpp"

namespace cv::warpcv::detail {

void requireFinite(const Caller& caller, double value, const char* name);

/// Throws if the value is outside [minimum, maximum], or is NaN.
void requireWithin(const Caller& caller, double value, double minimum, double maximum,
                   const char* name);

/// Throws unless the value is above 0 and finite.
void requirePositive(const Caller& caller, double value, const char* name);

/// Expands (v, 0, 0, 0), which Scalar makes from one number, to (v, v, v, v). It is for parameters
/// such as a scale, where the user cannot have meant the zeros.
Scalar spreadOneNumber(const Scalar& values);

} // namespace cv::warpcv::detail
