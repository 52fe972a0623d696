// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/restart_intervals.hpp"

namespace cv::warpcv::detail {

Bytes RestartIntervals::copyNext(uint8_t* target)
{
    size_t length = 0;
    while (at_ < codedData_.length) {
        const size_t prefix = codedData_.find(kMarkerPrefix, at_);
        std::memcpy(target + length, codedData_.data + at_, prefix - at_);
        length += prefix - at_;
        at_ = prefix;
        while (codedData_.byte(at_) == kMarkerPrefix)
            ++at_;
        if (at_ == codedData_.length || codedData_.data[at_++] != 0)
            break;
        target[length++] = kMarkerPrefix;
    }
    return {target, length};
}

} // namespace cv::warpcv::detail
