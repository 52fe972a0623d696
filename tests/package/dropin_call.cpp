// SPDX-License-Identifier: Apache-2.0
// Unedited cv::cuda code. Its GpuMats pass to a library, and to the plug-in that PLUGIN names.
#include "frames.hpp"

#include <opencv2/core.hpp>

#ifdef HAVE_OPENCV_CUDAIMGPROC
#include <opencv2/cudaimgproc.hpp>
#else
#error "the program would take its CPU path"
#endif

#if CV_VERSION_MAJOR == 4
#include <opencv4/opencv2/cudaarithm.hpp>
#else
#include <opencv5/opencv2/cudaarithm.hpp>
#endif

#include <dlfcn.h>

#include <cstdio>

namespace {

bool halvesAndReleases(Halve* function, cv::cuda::GpuMat& halved)
{
    cv::cuda::GpuMat frame(cv::Mat(48, 64, CV_8UC3, cv::Scalar::all(10)));
    cv::cuda::cvtColor(frame, frame, cv::COLOR_BGR2GRAY);
    const uchar* const memory = frame.data;
    cv::cuda::Stream stream;
    function(frame, halved, stream);
    stream.waitForCompletion();
    // Only WarpCV's release puts the memory in the one cache that the whole process shares.
    const cv::cuda::GpuMat others[] = {{48, 64, CV_8U}, {48, 64, CV_8U}, {48, 64, CV_8U}};
    return cv::cuda::sum(halved)[0] == 10 * 24 * 32 &&
           (others[0].data == memory || others[1].data == memory || others[2].data == memory);
}

} // namespace

int main()
{
    constexpr int kSkipped = 77;
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0) {
        std::puts("No CUDA GPU was found: the drop-in calls are skipped.");
        return kSkipped;
    }
    cv::cuda::GpuMat halved;
    bool right = halvesAndReleases(halve, halved);
#ifdef PLUGIN
    void* plugin = dlopen(PLUGIN, RTLD_NOW | RTLD_LOCAL);
    halved.release();
    right = right && plugin != nullptr &&
            halvesAndReleases(reinterpret_cast<Halve*>(dlsym(plugin, "halve")), halved) &&
            dlclose(plugin) == 0;
#endif
    halved.release();
    std::printf("The drop-in calls on OpenCV %s are %s.\n", CV_VERSION, right ? "right" : "wrong");
    return right ? 0 : 1;
}
