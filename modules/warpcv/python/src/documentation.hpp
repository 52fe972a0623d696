// SPDX-License-Identifier: Apache-2.0
// The docstrings, which the build takes from the comments in the public headers.
#pragma once

#include <nanobind/nanobind.h>

#include <string>

namespace cv::warpcv::python {

/// The name is that of a function or a class, or is `Class.member`. Returns "" for no comment.
const char* documentationOf(const std::string& name);

/// For a name in a module or a class.
const char* documentationOf(nanobind::handle scope, const char* name);

} // namespace cv::warpcv::python
