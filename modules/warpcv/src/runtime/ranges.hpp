// SPDX-License-Identifier: Apache-2.0
// Arguments that are single numbers.
#pragma once

#include "runtime/call.hpp"

namespace cv::warpcv::detail {

void requireFinite(const Caller& caller, double value, const char* name);

/// Throws unless the value is from `least` to `most`, which NaN is not.
void requireWithin(const Caller& caller, double value, double least, double most, const char* name);

/// Throws unless the value is above 0 and finite.
void requirePositive(const Caller& caller, double value, const char* name);

/// A Scalar makes (v, 0, 0, 0) of one number. This gives v to every channel, for a parameter such
/// as a scale, in which those zeros cannot have been meant.
Scalar spreadOneNumber(const Scalar& values);

} // namespace cv::warpcv::detail
