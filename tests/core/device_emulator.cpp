// SPDX-License-Identifier: Apache-2.0
#include "core/device.hpp"
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"

namespace support {
namespace {

[[maybe_unused]] const bool kMemoryIsCached = emulator::quirks().ignoresConfinement = true;

} // namespace

void queueSlowCopy(const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,
                   cv::cuda::Stream& stream)
{
    src.copyTo(dst, stream);
}

void withFreeMemory(size_t bytes, const std::function<void()>& work)
{
    const size_t used = SIZE_MAX - emulator::freeBytes();
    emulator::quirks().memoryLimit = used + bytes;
    work();
    emulator::quirks().memoryLimit = SIZE_MAX;
}

} // namespace support
