// SPDX-License-Identifier: Apache-2.0
// Makes one blob and checks it.
#include <opencv2/warpcv.hpp>

#include <cstdio>

int main()
{
    constexpr int kSkipped = 77;
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0) {
        std::puts("No CUDA GPU was found: the blob call is skipped.");
        return kSkipped;
    }
    const cv::cuda::GpuMat frame(cv::Mat(48, 64, CV_8UC3, cv::Scalar(10, 20, 30)));
    cv::cuda::GpuMat planes;
    cv::warpcv::blobFromImage(frame, planes, 0.5, {8, 8}, {}, true);

    const cv::Mat expected = cv::repeat(cv::Mat(cv::Vec3f(15, 10, 5)), 1, 64);
    const double difference = cv::norm(cv::Mat(planes).reshape(1, 3), expected, cv::NORM_INF);
    std::printf("The blob differs from the expected one by %g.\n", difference);
    return difference == 0 ? 0 : 1;
}
