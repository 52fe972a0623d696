// SPDX-License-Identifier: Apache-2.0
// Times the programs with and without a Fusion scope, and prints a line of JSON for each.
#include "programs/chains.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/warpcv/fusion.hpp>

#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

namespace {

using namespace cv;
using warpcv::Fusion;

struct Way {
    const char* name;
    bool transfers;
    bool changesSize;
};

constexpr Way kWays[] = {{"without_transfers", false, false},
                         {"with_transfers", true, false},
                         {"changing_sizes", false, true}};

struct Outcome {
    double time;
    size_t digest; ///< Of the results.
};

size_t digestOf(const std::vector<Mat>& results)
{
    std::string bytes;
    for (const Mat& result : results)
        bytes.append(result.ptr<char>(), result.total() * result.elemSize());
    return std::hash<std::string>()(bytes);
}

Outcome run(const perf::Chain& chain, const Way& way, bool fused)
{
    theRNG() = RNG(1);
    perf::Frames frames(perf::scenesFor(chain, chain.size), way.transfers);
    const perf::Chain::Frame frame = chain.start();
    const auto once = [&] {
        if (way.changesSize)
            frames.changeSize();
        if (!fused)
            return frame(frames);
        const Fusion scope(Fusion::WAIT_FOR_COMPILER);
        frame(frames);
    };
    Outcome outcome{perf::microseconds(once), digestOf(frames.results())};
    // The GPU's clock takes a while to rise.
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(60);
    while (std::chrono::steady_clock::now() < end)
        outcome.time = std::min(outcome.time, perf::microseconds(once));
    return outcome;
}

/// The first scope makes every CUDA call of its process a little slower, so another process runs
/// the programs without one. The two take turns, so that a change in the machine affects both.
class PlainProcess {
public:
    /// Nothing may have used CUDA or started a thread yet.
    PlainProcess()
    {
        CV_Assert(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends_) == 0);
        const bool isChild = fork() == 0;
        close(ends_[isChild ? 0 : 1]);
        setNumThreads(8);
        if (isChild)
            serve();
    }

    Outcome run(size_t chain, size_t way) const
    {
        const size_t request[] = {chain, way};
        Outcome outcome{};
        CV_Assert(write(ends_[0], request, sizeof request) > 0);
        CV_Assert(read(ends_[0], &outcome, sizeof outcome) > 0);
        return outcome;
    }

private:
    [[noreturn]] void serve() const
    {
        for (size_t request[2]; read(ends_[1], request, sizeof request) > 0;) {
            const Outcome outcome = ::run(perf::chains()[request[0]], kWays[request[1]], false);
            CV_Assert(write(ends_[1], &outcome, sizeof outcome) > 0);
        }
        std::exit(0);
    }

    int ends_[2] = {};
};

void timeChain(const PlainProcess& plain, size_t index)
{
    const perf::Chain chain = perf::chains()[index];
    std::printf(R"({"chain": "%s")", chain.name);
    bool identical = true;
    for (size_t way = 0; way < std::size(kWays); ++way) {
        Vec2d best = Vec2d::all(DBL_MAX);
        for (int turn = 0; turn < 4; ++turn) {
            const Outcome without = plain.run(index, way);
            const Outcome with = run(chain, kWays[way], true);
            identical = identical && with.digest == without.digest;
            best = {std::min(best[0], without.time), std::min(best[1], with.time)};
        }
        std::printf(R"(, "%s": [%.1f, %.1f])", kWays[way].name, best[0], best[1]);
    }
    std::printf(R"(, "identical": %s})"
                "\n",
                identical ? "true" : "false");
}

/// The host's time for each of a run of calls that are only recorded.
double recordingTime(const std::function<void(cuda::GpuMat& image)>& call)
{
    constexpr int kCalls = 24;
    std::vector<double> times(301);
    cuda::GpuMat image(480, 640, CV_32FC3, Scalar::all(1));
    for (double& time : times) {
        const Fusion scope(Fusion::WAIT_FOR_COMPILER);
        call(image);
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < kCalls; ++i)
            call(image);
        time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                   .count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2] / kCalls;
}

void timeRecording()
{
    const double inPlace = recordingTime([](cuda::GpuMat& image) { cuda::abs(image, image); });
    const double intoNew = recordingTime([](cuda::GpuMat& image) {
        cuda::GpuMat result;
        cuda::abs(image, result);
        image = result;
    });
    std::printf(R"({"recording": %.2f, "recording_with_new_output": %.2f})"
                "\n",
                inPlace, intoNew);
}

} // namespace

int main()
{
    try {
        const PlainProcess plain;
        std::printf(R"({"gpu": "%s"})"
                    "\n",
                    cuda::DeviceInfo().name());
        for (size_t chain = 0; chain < perf::chains().size(); ++chain)
            timeChain(plain, chain);
        timeRecording();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
