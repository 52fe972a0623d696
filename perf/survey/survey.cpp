// SPDX-License-Identifier: Apache-2.0
#include "survey/survey.hpp"

#include "runtime/overrides.hpp"
#include "survey/draw.hpp"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <regex>

namespace perf {
namespace {

constexpr int kWallSamples = 9;

struct Options {
    unsigned seed, calls;
    std::regex filter;
    bool withOthers;
};

/// Some calls of cv::cuda crash on ROIs, or leave CUDA unusable. The calls are therefore timed in a
/// child process, and after a crash another child goes on from here.
struct Progress {
    unsigned index;
    bool isInStock;
};

struct Times {
    double gpu = 0, wall = 0;
};

Times timesOf(const Subject& subject)
{
    return {gpuMicroseconds(subject, kQuick), wallMicroseconds(subject, kWallSamples).call};
}

/// Returns zeros if cv::cuda refuses the call.
Times timesOfStock(const Subject& subject)
{
    try {
        return timesOf(subject);
    } catch (const cv::Exception&) {
        if (cudaDeviceSynchronize() != cudaSuccess)
            _exit(1);
        cudaGetLastError();
        return {};
    }
}

void measure(const Options& options, Progress& progress)
{
    const bool stockCrashed = std::exchange(progress.isInStock, false);
    const auto [trial, family] = drawTrial(options.seed, progress.index);
    const std::string name = cv::format(
        "%s, %s, %dx%d%s%s", trial.name.c_str(), typeName(trial.type).c_str(), trial.size.width,
        trial.size.height, trial.margin != 0 ? ", ROI" : "", trial.inPlace ? ", in place" : "");
    if (!std::regex_search(family + (": " + name), options.filter))
        return;
    const PreparedTrial prepared(trial);
    Times own = timesOf(prepared.subject(trial.warpcv));
    const double floor = options.withOthers ? prepared.floorMicroseconds() : 0;
    Times stock;
    if (trial.stock && options.withOthers && !stockCrashed) {
        progress.isInStock = true;
        stock = timesOfStock(prepared.subject(trial.stock));
        // A quick measurement cannot decide a close race.
        if (std::abs(stock.gpu - own.gpu) < 0.15 * stock.gpu) {
            stock.gpu = gpuMicroseconds(prepared.subject(trial.stock));
            own.gpu = gpuMicroseconds(prepared.subject(trial.warpcv));
        }
        progress.isInStock = false;
    }
    static const std::string gpu = cv::cuda::DeviceInfo().name();
    std::printf(R"({"gpu": "%s", "seed": %u, "index": %u, "family": "%s", "call": "%s", )"
                R"("warpcv": %.3f, "stock": %.3f, "floor": %.3f, "warpcv_wall": %.1f, )"
                R"("stock_wall": %.1f})"
                "\n",
                gpu.c_str(), options.seed, progress.index, family, name.c_str(), own.gpu, stock.gpu,
                floor, own.wall, stock.wall);
    std::fflush(stdout);
}

} // namespace

int runSurvey(int argc, char** argv)
{
    const cv::CommandLineParser parser(
        argc, argv,
        "{help | | Prints this text.}"
        "{seed | 1 | Chooses the calls.}"
        "{calls | 1000 | How many calls to draw.}"
        "{filter | . | Times only the calls whose 'family: name' matches this expression.}"
        "{alone | | Leaves out cv::cuda and the floor.}"
        "{force | | Overrides the planners with light, heavy, direct, staged or generic kernels.}");
    const Options options{parser.get<unsigned>("seed"), parser.get<unsigned>("calls"),
                          std::regex(parser.get<std::string>("filter")), !parser.has("alone")};
    if (parser.has("help") || !parser.check()) {
        parser.printMessage();
        return 2;
    }
    const auto forced = parser.get<std::string>("force");
    cv::warpcv::detail::Overrides& overrides = cv::warpcv::detail::overrides();
    overrides.genericKernels = forced == "generic";
    if (forced == "light" || forced == "heavy")
        overrides.light = forced == "light";
    if (forced == "direct" || forced == "staged")
        overrides.staged = forced == "staged";
    void* shared =
        mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CV_Assert(shared != MAP_FAILED);
    Progress& progress = *new (shared) Progress{};
    while (progress.index < options.calls) {
        if (fork() == 0) {
            prepareGpu();
            for (; progress.index < options.calls; ++progress.index)
                measure(options, progress);
            _exit(0);
        }
        wait(nullptr);
        if (progress.index < options.calls && !progress.isInStock)
            throw std::runtime_error(cv::format("Call %u failed.", progress.index));
    }
    return 0;
}

} // namespace perf
