// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/segments.hpp"

#include <vector>

namespace cv::warpcv::detail {

/// Splits a scan's coded data at its restart markers, and removes stuffed bytes and fill bytes.
class RestartIntervals {
public:
    /// This many bytes may be read after an interval, so that a reader need check its position only
    /// once a block. A block has at most 64 symbols of 31 bits.
    static constexpr size_t kPadding = 512;

    explicit RestartIntervals(Bytes codedData)
        : codedData_(codedData), buffer_(codedData.length + kPadding)
    {
    }

    /// Returns the next interval, which is valid until the next call, or is empty at the end.
    Bytes next();

private:
    Bytes codedData_;
    size_t at_ = 0;
    std::vector<uint8_t> buffer_;
};

} // namespace cv::warpcv::detail
