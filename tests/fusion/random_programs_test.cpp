// SPDX-License-Identifier: Apache-2.0
// Seeded programs read the same bytes with a scope as without. WARPCV_FUSION_PROGRAMS and
// WARPCV_FUSION_RUNS set how many programs there are, and on how many sets of images each runs.
#include "fusion/random_program.hpp"
#include "fusion/scopes.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"

#include <cstdlib>

namespace {

using namespace support;

constexpr int kBatches = 16;

int setting(const char* name, int usual)
{
    const char* text = std::getenv(name);
    return text != nullptr ? std::atoi(text) : usual;
}

testing::AssertionResult readTheSame(const ProgramRun& fused, const ProgramRun& plain)
{
    if (fused.observed.size() != plain.observed.size())
        return testing::AssertionFailure() << "the programs took different paths";
    for (size_t i = 0; i < plain.observed.size(); ++i) {
        if (plain.observed[i].empty())
            continue;
        if (testing::AssertionResult same = identical(fused.observed[i], plain.observed[i]); !same)
            return same << " in read " << i << " of " << plain.observed.size() << ", "
                        << cv::typeToString(plain.observed[i].type());
    }
    return testing::AssertionSuccess();
}

class RandomPrograms : public testing::TestWithParam<int> {};

TEST_P(RandomPrograms, ReadTheSameBytesWithAScope)
{
    const int programs = setting("WARPCV_FUSION_PROGRAMS", 256);
    const int runs = setting("WARPCV_FUSION_RUNS", backend::isEmulator() ? 1 : 8);
    int fusedKernels = 0;
    for (int program = GetParam() + 1; program <= programs; program += kBatches) {
        for (int run = 0; run < runs; ++run) {
            const int data = program * 1000 + run;
            const int side = backend::isEmulator() ? 40 : run % 2 == 0 ? 300 : 70;
            const ProgramRun plain = runRandomProgram(program, data, side, false);
            const ProgramRun fused = runRandomProgram(program, data, side, true);
            EXPECT_TRUE(readTheSame(fused, plain))
                << "program " << program << ", run " << run << '\n'
                << fused.report;
            EXPECT_EQ(occurrences(fused.report, "One by one, because their"), 0) << fused.report;
            fusedKernels += occurrences(fused.report, "Fused:");
        }
    }
    std::printf("%d fused launches\n", fusedKernels);
    EXPECT_GT(fusedKernels, canWatch() ? programs * runs / kBatches / 2 : 0);
}

INSTANTIATE_TEST_SUITE_P(Batch, RandomPrograms, testing::Range(0, kBatches));

} // namespace
