// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace cv::warpcv::python {

/// An argument that is one value for all images, or a sequence with one for each.
template <class Value>
using OneOrEach = std::variant<std::vector<Value>, Value>;

template <class Value>
std::vector<Value> listed(const OneOrEach<Value>& given)
{
    const auto* one = std::get_if<Value>(&given);
    return one != nullptr ? std::vector<Value>{*one} : std::get<std::vector<Value>>(given);
}

} // namespace cv::warpcv::python
