// SPDX-License-Identifier: Apache-2.0
// OpenCV's tests read pictures that its source does not hold. This writes stand-ins, which serve
// wherever a test computes its own reference.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <cstdio>
#include <filesystem>
#include <string>

int main(int argc, char** argv)
{
    const cv::Mat aloe = argc == 3 ? cv::imread(std::string(argv[1]) + "/aloeL.jpg") : cv::Mat();
    if (aloe.empty()) {
        std::fprintf(stderr, "usage: %s OPENCV/samples/data OUTPUT_FOLDER\n", argv[0]);
        return 2;
    }
    cv::Mat half;
    cv::resize(aloe, half, {}, 0.5, 0.5, cv::INTER_AREA);
    for (const char* suite : {"/gpu/stereobm", "/gpu/stereobp"}) {
        const std::string folder = std::string(argv[2]) + suite;
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error || !cv::imwrite(folder + "/aloe-L.png", half)) {
            std::fprintf(stderr, "cannot write to %s\n", folder.c_str());
            return 1;
        }
    }
    return 0;
}
