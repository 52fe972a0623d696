// SPDX-License-Identifier: Apache-2.0
// The part of nvJPEG that WarpCV calls, implemented with cv::imdecode. It tests WarpCV's code
// around that library, but not the pixels that nvJPEG gives.
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace {

enum JpegStatus { kDecoded = 0, kBadParameter = 2, kBadJpeg = 3, kWouldRace = 8 };
enum JpegOutput { kLuma = 2, kInterleavedRgb = 5, kInterleavedBgr = 6 };

struct JpegPlanes {
    uint8_t* data[4];
    size_t steps[4];
};

struct JpegState {
    std::mutex inUse;
    int batchSize = 0;
    int batchFormat = 0;
};

} // namespace

extern "C" {

int nvjpegCreateEx(int /*backend*/, void* /*device*/, void* /*pinned*/, unsigned /*flags*/,
                   void** handle)
{
    ++emulator::counters().allocations;
    *handle = handle;
    return kDecoded;
}

int nvjpegJpegStateCreate(void* /*handle*/, void** state)
{
    ++emulator::counters().allocations;
    *state = new JpegState;
    return kDecoded;
}

int nvjpegJpegStateDestroy(void* state)
{
    delete static_cast<JpegState*>(state);
    return kDecoded;
}

int nvjpegDecode(void* /*handle*/, void* state, const uint8_t* file, size_t length, int format,
                 const void* output, cudaStream_t /*stream*/)
{
    const std::unique_lock alone(static_cast<JpegState*>(state)->inUse, std::try_to_lock);
    if (!alone)
        return kWouldRace;
    if (format != kLuma && format != kInterleavedRgb && format != kInterleavedBgr)
        return kBadParameter;
    cv::Mat pixels = cv::imdecode(cv::_InputArray(file, static_cast<int>(length)),
                                  (format == kLuma ? cv::IMREAD_GRAYSCALE : cv::IMREAD_COLOR) |
                                      cv::IMREAD_IGNORE_ORIENTATION);
    if (pixels.empty())
        return kBadJpeg;
    if (format == kInterleavedRgb)
        cv::cvtColor(pixels, pixels, cv::COLOR_BGR2RGB);
    const auto& planes = *static_cast<const JpegPlanes*>(output);
    const cv::Mat image(pixels.size(), pixels.type(), planes.data[0], planes.steps[0]);
    if (!emulator::isInsideAllocation(image.data, image.dataend - image.data))
        return kBadParameter;
    pixels.copyTo(image);
    return kDecoded;
}

int nvjpegDecodeBatchedInitialize(void* /*handle*/, void* state, int count, int /*threads*/,
                                  int format)
{
    static_cast<JpegState*>(state)->batchSize = count;
    static_cast<JpegState*>(state)->batchFormat = format;
    return kDecoded;
}

int nvjpegDecodeBatched(void* handle, void* state, const uint8_t* const* files,
                        const size_t* lengths, const void* outputs, cudaStream_t stream)
{
    const JpegState& batch = *static_cast<JpegState*>(state);
    int status = kDecoded;
    for (int i = 0; i < batch.batchSize && status == kDecoded; ++i)
        status = nvjpegDecode(handle, state, files[i], lengths[i], batch.batchFormat,
                              static_cast<const JpegPlanes*>(outputs) + i, stream);
    return status;
}

} // extern "C"
