// SPDX-License-Identifier: Apache-2.0
// Marks what has moved between two pictures, with ordinary cv::cuda calls that one line fuses.
#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv/fusion.hpp>

#include <cstdio>

namespace {

using cv::cuda::GpuMat;

/// Returns the second picture, dimmed, with its changed pixels in red.
GpuMat markMotion(const GpuMat& before, const GpuMat& after)
{
    GpuMat difference;
    cv::cuda::absdiff(before, after, difference);
    cv::cuda::cvtColor(difference, difference, cv::COLOR_BGR2GRAY);
    GpuMat moved;
    cv::cuda::threshold(difference, moved, 25, 255, cv::THRESH_BINARY);
    GpuMat marked;
    after.convertTo(marked, -1, 0.6);
    marked.setTo(cv::Scalar(0, 0, 255), moved);
    return marked;
}

void run(const char* first, const char* second, const char* output)
{
    const GpuMat before(cv::imread(first));
    const GpuMat after(cv::imread(second));
    const cv::Mat plain(markMotion(before, after));

    // A video loop needs no flag: its first frames run unfused while the kernel is compiled.
    cv::warpcv::Fusion scope(cv::warpcv::Fusion::WAIT_FOR_COMPILER);
    const cv::Mat fused(markMotion(before, after));
    scope.flush();

    std::printf("%s", scope.report().c_str());
    CV_Assert(cv::norm(plain, fused, cv::NORM_INF) == 0);
    CV_Assert(cv::imwrite(output, fused));
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 4) {
        std::fprintf(stderr, "usage: %s BEFORE AFTER OUTPUT\n", argv[0]);
        return 2;
    }
    try {
        run(argv[1], argv[2], argv[3]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
