// SPDX-License-Identifier: Apache-2.0
// Prints the size of a class whose members depend on OpenCV's HAVE_OPENCV_CUDA macros.
#include <opencv2/stitching.hpp>

#include <cstdio>

int main()
{
    std::printf("%zu\n", sizeof(cv::detail::MultiBandBlender));
}
