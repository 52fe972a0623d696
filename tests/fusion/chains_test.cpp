// SPDX-License-Identifier: Apache-2.0
// The benchmark's twelve programs give the same bytes with one line added.
#include "fusion/scopes.hpp"
#include "programs/chains.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"

#include <cuda_runtime_api.h>

namespace {

using namespace support;

std::vector<cv::Mat> resultsOf(const perf::Chain& chain, bool transfers, std::string* report)
{
    cv::theRNG() = cv::RNG(1);
    const cv::Size size = backend::isEmulator() ? cv::Size(240, 210) : chain.size;
    perf::Frames frames(perf::scenesFor(chain, size), transfers);
    const perf::Chain::Frame frame = chain.start();
    // The second frame finds the images that the first one kept, and has another size.
    for (int i = 0; i < 2; ++i) {
        if (report != nullptr)
            *report = reportOf([&] { frame(frames); });
        else
            frame(frames);
        frames.changeSize();
    }
    CV_Assert(cudaDeviceSynchronize() == cudaSuccess);
    return frames.results();
}

class Chains : public WatchedTest, public testing::WithParamInterface<int> {};

TEST_P(Chains, GiveTheSameBytesInFewLaunches)
{
    // The emulator plays so small a GPU that a large resize or remap keeps its own kernel.
    const int ofResize = backend::isEmulator() ? 1 : 0;
    const int launches[] = {1, 1 + ofResize, 5, 1, 1, 2, 25, 2, 2, 7, 6 + 2 * ofResize, 6};
    const perf::Chain chain = perf::chains()[GetParam()];
    for (const bool transfers : {true, false}) {
        if (!transfers && backend::isEmulator())
            continue;
        std::string report;
        const std::vector<cv::Mat> plain = resultsOf(chain, transfers, nullptr);
        const std::vector<cv::Mat> fused = resultsOf(chain, transfers, &report);
        for (size_t i = 0; i < plain.size(); ++i)
            EXPECT_TRUE(plain[i].empty() || identical(fused[i], plain[i])) << report;
        EXPECT_LE(std::stoi(report.substr(report.find(',') + 1)), launches[GetParam()]) << report;
    }
}

INSTANTIATE_TEST_SUITE_P(Twelve, Chains, testing::Range(0, 12));

} // namespace
