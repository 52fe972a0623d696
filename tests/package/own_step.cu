// SPDX-License-Identifier: Apache-2.0
// Must compile with only what the CMake target WarpCV::kernels provides.
#include <opencv2/warpcv/functors.cuh>

struct Square {
    __device__ float operator()(float value) const { return value * value; }
};

void square(cv::cuda::GpuMat& image)
{
    cv::warpcv::transform<float, float>(image, image, Square());
}
