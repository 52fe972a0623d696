// SPDX-License-Identifier: Apache-2.0
#include "frames.hpp"

#include <opencv2/cudawarping.hpp>

void halve(cv::cuda::GpuMat& frame, cv::cuda::GpuMat& halved, cv::cuda::Stream& stream)
{
    cv::cuda::GpuMat floats;
    frame.convertTo(floats, CV_32F, stream);
    cv::cuda::pyrDown(floats, halved, stream);
    frame.release();
}
