// SPDX-License-Identifier: Apache-2.0
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

/// The intermediate images of the six separate calls, which are reused from frame to frame.
template <class Image>
struct Stages {
    Image resized, rgb, floats;
    std::vector<Image> planes;
};

SIDE_BY_SIDE(Blob, CV_8UC3)
{
    const Size target(640, 640);
    const Scalar mean(124, 116, 104);
    const double deviation = 58;
    cuda::GpuMatND blob;
    Stages<cuda::GpuMat> gpu;
    Stages<Mat> cpu;
    measure(
        [&](InputArray src, OutputArray /*dst*/) {
            warpcv::blobFromImage(src, blob, 1 / deviation, target, mean, true);
        },
        [&]([[maybe_unused]] InputArray src, OutputArray /*dst*/) {
            IF_STOCK(cuda::resize(src, gpu.resized, target);
                     cuda::cvtColor(gpu.resized, gpu.rgb, COLOR_BGR2RGB);
                     gpu.rgb.convertTo(gpu.floats, CV_32F);
                     cuda::subtract(gpu.floats, mean, gpu.floats);
                     cuda::divide(gpu.floats, Scalar::all(deviation), gpu.floats);
                     cuda::split(gpu.floats, gpu.planes));
        },
        [&](InputArray src, OutputArray /*dst*/) {
            cv::resize(src, cpu.resized, target);
            cv::cvtColor(cpu.resized, cpu.rgb, COLOR_BGR2RGB);
            cpu.rgb.convertTo(cpu.floats, CV_32F);
            cv::subtract(cpu.floats, mean, cpu.floats);
            cv::divide(cpu.floats, Scalar::all(deviation), cpu.floats);
            cv::split(cpu.floats, cpu.planes);
        });
}

} // namespace
} // namespace opencv_test
