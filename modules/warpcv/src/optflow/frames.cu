// SPDX-License-Identifier: Apache-2.0
#include "optflow/frames_launch.hpp"
#include "optflow/pixels.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct ToFloatFrames : FloatFramesJob {
    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const auto read = [&](const Plane& frame) {
            return areBytes ? wholeToFloat(loadAt<uint8_t>(frame.row(y), x))
                            : loadAt<float>(frame.row(y), x);
        };
        const float values[] = {read(frames[0]), read(frames[1])};
        setValue(planes, 0, x, y, values[0] * scale);
        setValue(planes, 1, x, y, values[1] * scale);
    }
};

} // namespace

cudaError_t launchFloatFrames(const FloatFramesJob& job, cudaStream_t stream)
{
    return launchForPixels(ToFloatFrames{job}, job.planes.cols, job.planes.rows, 1, stream);
}

} // namespace cv::warpcv::detail
