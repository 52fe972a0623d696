// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/scan.hpp"

namespace cv::warpcv::detail {

/// Checks an arithmetic-coded scan by decoding its decisions block by block. It stores no
/// coefficients.
class ArithmeticScanChecker {
public:
    explicit ArithmeticScanChecker(const Scan& scan) : scan_(scan) {}

    /// `data` is an interval, followed by kIntervalPadding. An AC scan needs the `masks` of its
    /// blocks.
    Integrity checkInterval(Bytes data, int64_t mcus, NonZeroMask* masks) const;

private:
    const Scan& scan_;
};

} // namespace cv::warpcv::detail
