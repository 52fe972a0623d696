// SPDX-License-Identifier: Apache-2.0
// A seeded program: random calls, with streams, threads, scopes and foreign work between them.
#pragma once

#include <opencv2/core.hpp>

#include <string>
#include <vector>

namespace support {

struct ProgramRun {
    std::vector<cv::Mat> observed; ///< Everything that the program read, in order.
    std::string report;
};

/// Programs with the same `structure` make much the same calls, on other sizes and numbers.
ProgramRun runRandomProgram(uint64_t structure, uint64_t data, int longestSide, bool fused);

} // namespace support
