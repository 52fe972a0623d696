// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/restart_intervals.hpp"

namespace cv::warpcv::detail {

Bytes RestartIntervals::next()
{
    size_t length = 0;
    while (at_ < codedData_.length) {
        const size_t prefix = codedData_.find(kMarkerPrefix, at_);
        std::memcpy(&buffer_[length], codedData_.data + at_, prefix - at_);
        length += prefix - at_;
        at_ = prefix;
        while (codedData_.byte(at_) == kMarkerPrefix)
            ++at_;
        if (at_ == codedData_.length || codedData_.data[at_++] != 0)
            break;
        buffer_[length++] = kMarkerPrefix;
    }
    return {buffer_.data(), length};
}

} // namespace cv::warpcv::detail
