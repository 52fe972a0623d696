// SPDX-License-Identifier: Apache-2.0
// Scopes where a tool is missing or fails. Only the emulator can play these.
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"
#include "fusion/random_program.hpp"
#include "fusion/scopes.hpp"
#include "opencv2/warpcv.hpp"
#include "support/checks.hpp"

#include <cuda_runtime_api.h>

#include <optional>
#include <thread>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using warpcv::Fusion;

[[maybe_unused]] const bool kMemoryIsCached = emulator::quirks().ignoresConfinement = true;

/// Sets a quirk for a scope.
class Playing {
public:
    explicit Playing(std::atomic<bool>& quirk) : quirk_(quirk) { quirk_ = true; }
    ~Playing() { quirk_ = false; }
    Playing(const Playing&) = delete;
    Playing& operator=(const Playing&) = delete;

private:
    std::atomic<bool>& quirk_;
};

/// Each depth has a kernel of its own, which no other test builds.
std::string reportOfChain(int depth, int flags = kAtOnce)
{
    GpuMat image(3, 5, CV_MAKETYPE(depth, 2), Scalar(3, 4));
    std::string report = reportOf(
        [&] {
            warpcv::sqr(image, image);
            warpcv::sqr(image, image);
            warpcv::sqrt(image, image);
        },
        flags);
    EXPECT_TRUE(identical(Mat(image), Mat(image.size(), image.type(), Scalar(9, 16))));
    return report;
}

TEST(Faults, WithoutCuptiNothingIsRecordedUnlessThereIsNoForeignWork)
{
    ASSERT_TRUE(canWatch());
    const Playing profiler(emulator::quirks().cuptiIsTaken);
    EXPECT_EQ(reportOfChain(CV_32F), "0 recorded calls, 0 launches.\nCalls were not recorded, "
                                     "because another tool has detached CUPTI.\n");
    EXPECT_EQ(occurrences(reportOfChain(CV_32F, kAtOnce | Fusion::NO_FOREIGN_WORK), "Fused"), 1);
}

TEST(Faults, LosingCuptiWithinAScopeIsAnError)
{
    std::optional<Playing> profiler;
    EXPECT_TRUE(refuses(
        [&] {
            const Fusion scope;
            profiler.emplace(emulator::quirks().cuptiIsTaken);
        },
        "may have run too early"));
}

TEST(Faults, WithoutACompilerCallsRunOneByOne)
{
    const Playing broken(emulator::quirks().compilerFails);
    EXPECT_EQ(occurrences(reportOfChain(CV_16U), "because their kernel could not be compiled"), 1);
}

TEST(Faults, ReleasedImagesMakeRoomWhenMemoryRunsOut)
{
    constexpr int kSide = 512;
    GpuMat image(kSide, kSide, CV_8U, Scalar(0));
    warpcv::releaseScratch();
    emulator::quirks().memoryLimit = SIZE_MAX - emulator::freeBytes() + kSide * kSide * 5 / 2;
    EXPECT_NO_THROW(reportOf([&] {
        for (int i = 0; i < 6; ++i) {
            GpuMat next;
            warpcv::add(image, Scalar(1), next);
            image = next;
        }
    }));
    emulator::quirks().memoryLimit = SIZE_MAX;
    EXPECT_EQ(countNonZero(Mat(image) != 6), 0);
}

TEST(Faults, EachGpuHasItsOwnCalls)
{
    // OpenCV's own Stream::Null knows only the GPUs that there were at its first call.
    cuda::Stream& stream = cuda::Stream::Null();
    const Playing two(emulator::quirks().secondDevice);
    GpuMat images[2];
    const std::string report = reportOf([&] {
        for (const int device : {1, 0}) {
            cudaSetDevice(device);
            warpcv::abs(Mat(2, 2, CV_8S, Scalar(-3)), images[device], stream);
            warpcv::abs(images[device], images[device], stream);
        }
    });
    EXPECT_EQ(occurrences(report, "is on another GPU"), 1) << report;
    EXPECT_TRUE(identical(Mat(images[0]), Mat(images[1])));
}

TEST(Faults, WhereManagedMemoryNeedsAnIdleGpuALaunchIsWaitedFor)
{
    for (const bool needsIdleGpu : {false, true}) {
        emulator::quirks().noConcurrentManagedAccess = needsIdleGpu;
        std::thread([&] {
            GpuMat image(4, 4, CV_8U, Scalar(0));
            const Fusion scope;
            warpcv::abs(image, image);
            const int waits = emulator::counters().streamWaits;
            warpcv::createBoxMaxFilter(CV_8U, {3, 3})->apply(image, image);
            EXPECT_EQ(emulator::counters().streamWaits - waits, needsIdleGpu ? 1 : 0);
        }).join();
    }
    emulator::quirks().noConcurrentManagedAccess = false;
}

TEST(RealNvrtc, CompilesTheKernelsOfRandomPrograms)
{
    const Playing checked(emulator::quirks().checksWithNvrtc);
    for (int program = 1001; program <= 1024; ++program) {
        const std::string report = runRandomProgram(program, program, 20, true).report;
        EXPECT_EQ(occurrences(report, "could not"), 0) << report;
    }
}

} // namespace
