// SPDX-License-Identifier: Apache-2.0
// The emulator must catch what it claims to catch, or the suites that run on it prove nothing.
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "emulator/emulator.hpp"
#include "runtime/launch.cuh"

#include <gtest/gtest.h>
#include <opencv2/core/cuda.hpp>

namespace {

using cv::cuda::GpuMat;
namespace device = cv::warpcv::device;

template <auto Kernel, class Argument>
cudaError_t run(dim3 grid, dim3 block, Argument argument, size_t sharedBytes = 0)
{
    return cv::warpcv::detail::launch<Kernel>({grid, block, sharedBytes}, nullptr, argument);
}

__global__ void loadWord(const uint8_t* address)
{
    device::waitForPreviousKernel();
    device::load<uint32_t>(address);
}

/// The third thread does not wait.
template <bool Atomically>
__global__ void accessTooEarly(uint8_t* address)
{
    if (threadIdx.x != 2)
        device::waitForPreviousKernel();
    if (Atomically)
        atomicAdd(reinterpret_cast<unsigned*>(address), 1U);
    else
        device::store(address, 1U);
}

__global__ void doNothing(int /*unused*/) {}

__global__ void leaveBeforeBarrier(int /*unused*/)
{
    if (threadIdx.x != 3)
        __syncthreads();
}

__global__ void splitBetweenBarriers(int half)
{
    if (static_cast<int>(threadIdx.x) < half) {
        __syncthreads();
        return;
    }
    __syncthreads();
}

__global__ void writeShared(int index)
{
    device::dynamicSharedMemory[index] = {};
}

__global__ void sumThreadIndices(int* total)
{
    __shared__ int warpSums[4];
    int sum = static_cast<int>(threadIdx.x);
    for (unsigned delta = 16; delta > 0; delta /= 2)
        sum += __shfl_down_sync(UINT_MAX, sum, delta);
    if (threadIdx.x % 32 == 0)
        warpSums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(total, warpSums[0] + warpSums[1] + warpSums[2] + warpSums[3]);
}

__global__ void exchangeInPartialWarps(unsigned* results)
{
    results[threadIdx.x] =
        __shfl_xor_sync(UINT_MAX, threadIdx.x, 1) + 100 * __shfl_sync(UINT_MAX, threadIdx.x, 2);
    __syncwarp();
}

__global__ void readWithoutBarrier(uint32_t* seen)
{
    if (threadIdx.x == 0)
        device::dynamicSharedMemory[0].x = 7;
    else
        *seen = device::dynamicSharedMemory[0].x;
}

TEST(Emulator, FaultsOnAMisalignedAccess)
{
    const GpuMat image(2, 16, CV_8U);
    EXPECT_EQ(run<loadWord>(1, 1, image.data + 4), cudaSuccess);
    EXPECT_EQ(run<loadWord>(1, 1, image.data + 2), cudaErrorMisalignedAddress);
}

TEST(Emulator, FaultsOnRowPaddingAndPastTheEnd)
{
    const GpuMat pitched(2, 15, CV_8U);
    EXPECT_EQ(run<loadWord>(1, 1, pitched.ptr(1) + 8), cudaSuccess);
    EXPECT_EQ(run<loadWord>(1, 1, pitched.ptr(0) + 12), cudaErrorIllegalAddress);
    const GpuMat row(1, 15, CV_8U);
    EXPECT_EQ(run<loadWord>(1, 1, row.data + 12), cudaErrorIllegalAddress);
}

TEST(Emulator, FaultsOutsideAConfinedView)
{
    const GpuMat image(4, 32, CV_8U);
    emulator::confineAccess(image.ptr(1) + 5, 11, 2, image.step);
    EXPECT_EQ(run<loadWord>(1, 1, image.ptr(2) + 12), cudaSuccess);
    for (const uint8_t* outside : {image.ptr(1) + 4, image.ptr(0) + 8, image.ptr(3) + 8})
        EXPECT_EQ(run<loadWord>(1, 1, outside), cudaErrorIllegalAddress);
}

TEST(Emulator, FaultsOnAnAccessBeforeTheWait)
{
    const GpuMat image(2, 16, CV_8U);
    EXPECT_EQ(run<accessTooEarly<false>>(1, 2, image.data), cudaSuccess);
    EXPECT_EQ(run<accessTooEarly<false>>(1, 3, image.data), cudaErrorIllegalAddress);
    EXPECT_EQ(run<accessTooEarly<true>>(1, 2, image.data), cudaSuccess);
    EXPECT_EQ(run<accessTooEarly<true>>(1, 3, image.data), cudaErrorIllegalAddress);
}

TEST(Emulator, FaultsBeyondSharedMemory)
{
    EXPECT_EQ(run<writeShared>(1, 1, 1, 32), cudaSuccess);
    EXPECT_EQ(run<writeShared>(1, 1, 2, 32), cudaErrorIllegalAddress);
}

TEST(Emulator, EnforcesLaunchLimits)
{
    EXPECT_EQ(run<doNothing>(dim3(1, 65535), 1, 0), cudaSuccess);
    EXPECT_EQ(run<doNothing>(dim3(1, 65536), 1, 0), cudaErrorInvalidConfiguration);
    EXPECT_EQ(run<doNothing>(0, 1, 0), cudaErrorInvalidConfiguration);
    EXPECT_EQ(run<doNothing>(1, dim3(33, 32), 0), cudaErrorInvalidConfiguration);
    EXPECT_EQ(run<doNothing>(1, 1, 0, 49153), cudaErrorInvalidConfiguration);
}

TEST(Emulator, FaultsOnADivergentBarrierAndRecovers)
{
    EXPECT_EQ(run<leaveBeforeBarrier>(1, 8, 0), cudaErrorLaunchFailure);
    EXPECT_EQ(run<splitBetweenBarriers>(1, 8, 4), cudaErrorLaunchFailure);
    EXPECT_EQ(run<splitBetweenBarriers>(1, 8, 8), cudaSuccess);
}

TEST(Emulator, RunsShufflesSharedMemoryAndAtomics)
{
    int total = 0;
    ASSERT_EQ(run<sumThreadIndices>(3, 128, &total), cudaSuccess);
    EXPECT_EQ(total, 3 * 127 * 128 / 2);

    unsigned results[40] = {};
    ASSERT_EQ(run<exchangeInPartialWarps>(1, 40, &results[0]), cudaSuccess);
    EXPECT_EQ(results[6], 207U);
    EXPECT_EQ(results[39], 3438U);
}

TEST(Emulator, ReverseOrderExposesAMissingBarrier)
{
    uint32_t seen = 0;
    ASSERT_EQ(run<readWithoutBarrier>(1, 2, &seen, 16), cudaSuccess);
    EXPECT_EQ(seen, 7U);
    emulator::setReverseOrder(true);
    EXPECT_EQ(run<readWithoutBarrier>(1, 2, &seen, 16), cudaSuccess);
    emulator::setReverseOrder(false);
    EXPECT_EQ(seen, 0xA5A5A5A5U);
}

TEST(Emulator, CountsOpenCvsOwnCalls)
{
    const emulator::Counters& counters = emulator::counters();
    const int allocations = counters.allocations;
    const int waits = counters.streamWaits;
    const GpuMat image(cv::Mat::eye(3, 3, CV_8U));
    EXPECT_EQ(counters.allocations, allocations + 1);
    EXPECT_EQ(counters.streamWaits, waits + 1);
    EXPECT_EQ(cv::sum(cv::Mat(image))[0], 3);
}

TEST(Emulator, RoundsAMultiplyAddDown)
{
    EXPECT_EQ(__fmaf_rd(7, 0.25F, 0x1p23F), 0x1p23F + 1);
    EXPECT_EQ(__fmaf_rd(-0x1p-60F, 1, 1), std::nextafter(1.F, 0.F));
}

TEST(EmulatorDeathTest, RefusesOpenCvsOwnKernels)
{
    const GpuMat image(4, 4, CV_8U);
    GpuMat converted;
    EXPECT_DEATH(image.convertTo(converted, CV_32F), "cannot run here");
}

} // namespace
