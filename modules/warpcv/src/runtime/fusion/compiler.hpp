// SPDX-License-Identifier: Apache-2.0
// NVRTC, with the device headers that the library embeds.
#pragma once

#include <string>

namespace cv::warpcv::detail {

// Each of these functions throws if NVRTC is not installed.

/// Describes everything but the source that decides what compile() returns.
std::string compilerIdentity(int architecture);

/// Whether NVRTC has the version of the compiler that built the library, and so the same maths.
bool compilerMatchesLibrary();

/// Returns the machine code. Throws the compiler's log if it fails.
std::string compile(const std::string& source, int architecture);

} // namespace cv::warpcv::detail
