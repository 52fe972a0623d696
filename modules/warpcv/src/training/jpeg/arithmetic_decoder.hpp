// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/segments.hpp"

namespace cv::warpcv::detail {

/// The binary arithmetic decoder of ITU-T T.81, annex D.
class ArithmeticDecoder {
public:
    /// The adaptive estimate of one decision's probability.
    struct BitModel {
        uint8_t state = 0;
        bool likelier = false;
    };

    /// `data` must have had its stuffed bytes removed.
    explicit ArithmeticDecoder(Bytes data);

    bool decode(BitModel& context);

    /// Skips a sign or refinement bit, whose probability estimate is fixed.
    void skipEvenDecision()
    {
        BitModel even;
        decode(even);
    }

    /// Whether the decisions so far needed data that is not there.
    bool ranOut() const { return ranOut_; }

    bool hasUnreadData() const { return at_ < data_.length; }

private:
    void readByte();

    Bytes data_;
    size_t at_ = 2;
    uint32_t interval_ = 0x10000;
    uint32_t offset_; ///< The coded number's offset in the interval, times 2^16.
    int bufferedBits_ = 0;
    bool ranOut_ = false;
};

} // namespace cv::warpcv::detail
