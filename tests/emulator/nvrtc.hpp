// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <string>
#include <vector>

namespace emulator {

struct NvrtcProgram {
    std::string source;
    std::vector<const char*> headerTexts{}, headerNames{};
    std::string log{}, code{};
};

/// Compiles with the real NVRTC, whose functions the emulator's hide. It sets only the log.
bool passesRealNvrtc(NvrtcProgram& program, const std::vector<const char*>& options);

} // namespace emulator
