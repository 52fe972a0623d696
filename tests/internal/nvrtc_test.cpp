// SPDX-License-Identifier: Apache-2.0
// NVRTC compiles device/ as it is. It has no standard headers, and none of the toolkit's.
#include "emulator/nvrtc.hpp"

#include <gtest/gtest.h>

#include <filesystem>

namespace {

namespace fs = std::filesystem;

testing::AssertionResult compiles(const std::string& source)
{
    emulator::NvrtcProgram program{source};
    // Without the second option, NVRTC takes a generic lambda for a host function.
    const bool passes = emulator::passesRealNvrtc(
        program, {"--std=c++17", "--device-as-default-execution-space", "--gpu-architecture=sm_75",
                  "-I" SOURCE_DIR, "-I" SOURCE_DIR "/../include"});
    return testing::AssertionResult(passes) << program.log;
}

TEST(Nvrtc, CompilesEveryDeviceHeader)
{
    std::string all;
    for (const auto& entry : fs::recursive_directory_iterator(SOURCE_DIR "/device")) {
        if (entry.is_regular_file())
            all += "#include \"" + entry.path().lexically_relative(SOURCE_DIR).string() + "\"\n";
    }
    ASSERT_FALSE(all.empty());
    EXPECT_TRUE(compiles(all));
}

TEST(Nvrtc, RefusesWhatOnlyTheHostHas)
{
    EXPECT_FALSE(compiles("#include <optional>\n"));
}

} // namespace
