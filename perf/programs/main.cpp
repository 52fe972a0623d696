// SPDX-License-Identifier: Apache-2.0
// Times whole programs by the wall clock, and prints a line of JSON for each.
//
// It is built twice, for cv::cuda and for the drop-in. The first of the two to run saves its
// results in the given folder, and the second reports how its own differ from them.
#include "programs/chains.hpp"

#include <opencv2/cudafilters.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace {

using namespace cv;
using cuda::GpuMat;
using perf::microseconds;
using perf::sceneOf;
namespace fs = std::filesystem;

struct Difference {
    double largest = 0;
    double share = 0; ///< Of the values that differ at all.
};

Difference compareWithSaved(const std::vector<Mat>& results, const fs::path& path)
{
    const bool isFirst = !fs::exists(path);
    std::fstream file(path, std::ios::binary | (isFirst ? std::ios::out : std::ios::in));
    Difference difference;
    for (const Mat& result : results) {
        if (result.empty())
            continue;
        Mat saved = result.clone();
        const auto bytes = static_cast<std::streamsize>(saved.total() * saved.elemSize());
        CV_Assert(isFirst ? file.write(saved.ptr<char>(), bytes).good()
                          : file.read(saved.ptr<char>(), bytes).good());
        const Mat differs = result.reshape(1) != saved.reshape(1);
        difference = {std::max(difference.largest, norm(result, saved, NORM_INF)),
                      std::max(difference.share, mean(differs)[0] / 255)};
    }
    return difference;
}

void timeChain(const perf::Chain& chain, const fs::path& folder)
{
    theRNG() = RNG(1);
    const std::vector<Mat> inputs = perf::scenesFor(chain, chain.size);
    const perf::Chain::Frame frame = chain.start();
    perf::Frames transferred(inputs, true);
    const double withTransfers = microseconds([&] { frame(transferred); });
    const Difference difference = compareWithSaved(transferred.results(), folder / chain.name);
    perf::Frames resident(inputs, false);
    std::printf(
        R"({"chain": "%s", "with_transfers": %.1f, "without_transfers": %.1f, "largest_difference": %g, "share_that_differs": %g})"
        "\n",
        chain.name, withTransfers, microseconds([&] { frame(resident); }), difference.largest,
        difference.share);
}

void timeStep(const std::string& name, const std::function<void()>& work)
{
    std::printf(R"({"step": "%s", "time": %.1f})"
                "\n",
                name.c_str(), microseconds(work));
}

void timeSteps()
{
    for (const int threads : {8, 1}) {
        setNumThreads(threads);
        for (const auto& [label, size] : {std::pair{"640x480", Size(640, 480)},
                                          {"1080p", Size(1920, 1080)},
                                          {"4K", Size(3840, 2160)}}) {
            Mat host = sceneOf(size, CV_8UC3);
            GpuMat image(host);
            const std::string detail =
                cv::format(" %s, %d %s", label, threads, threads == 1 ? "thread" : "threads");
            timeStep("Upload" + detail, [&] { image.upload(host); });
            timeStep("Download" + detail, [&] { image.download(host); });
        }
    }
    timeStep("Create and release a 1080p GpuMat", [] { GpuMat(1080, 1920, CV_8UC3).release(); });
    timeStep("Create and destroy a Stream", [] { cuda::Stream().queryIfComplete(); });
    timeStep("Create and destroy a 9x9 Gaussian filter", [] {
        cuda::createGaussianFilter(CV_8UC3, CV_8UC3, {9, 9}, 0);
    });
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::fprintf(stderr, "usage: %s FOLDER_FOR_RESULTS\n", argv[0]);
        return 2;
    }
    try {
        setNumThreads(8);
        std::printf(R"({"gpu": "%s", "opencv": "%s", "cores": %d})"
                    "\n",
                    cuda::DeviceInfo().name(), CV_VERSION, getNumberOfCPUs());
        fs::create_directories(argv[1]);
        for (const perf::Chain& chain : perf::chains())
            timeChain(chain, argv[1]);
        timeSteps();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
