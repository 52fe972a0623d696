// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/scan.hpp"

namespace cv::warpcv::detail {

/// Checks whether the coded data holds every block of the image. nvJPEG and cv::imdecode both fill
/// in missing blocks without reporting it.
///
/// For a progressive file this allocates 8 bytes for each block, so check the image's size first.
Integrity checkIntegrity(const std::vector<Scan>& scans);

} // namespace cv::warpcv::detail
