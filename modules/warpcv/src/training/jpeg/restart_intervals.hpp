// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/segments.hpp"

namespace cv::warpcv::detail {

/// Splits a scan's coded data at its restart markers, and removes stuffed bytes and fill bytes.
class RestartIntervals {
public:
    explicit RestartIntervals(Bytes codedData) : codedData_(codedData) {}

    /// Copies the next interval to `target`, and returns the copy, which is empty at the end. All
    /// the copies together are no longer than the coded data.
    Bytes copyNext(uint8_t* target);

private:
    Bytes codedData_;
    size_t at_ = 0;
};

} // namespace cv::warpcv::detail
