// SPDX-License-Identifier: Apache-2.0
// OpenCV's tests read pictures that its source does not hold. This writes stand-ins, which serve
// wherever a test computes its own reference.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <cstdio>
#include <filesystem>
#include <string>

namespace {

bool write(const std::filesystem::path& path, const cv::Mat& picture)
{
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (!error && !picture.empty() && cv::imwrite(path.string(), picture))
        return true;
    std::fprintf(stderr, "cannot make %s\n", path.c_str());
    return false;
}

} // namespace

int main(int argc, char** argv)
{
    const auto sample = [&](const char* name) {
        return cv::imread(std::string(argv[1]) + "/" + name);
    };
    const cv::Mat aloe = argc == 3 ? sample("aloeL.jpg") : cv::Mat();
    if (aloe.empty()) {
        std::fprintf(stderr, "usage: %s OPENCV/samples/data OUTPUT_FOLDER\n", argv[0]);
        return 2;
    }
    cv::Mat half;
    cv::resize(aloe, half, {}, 0.5, 0.5, cv::INTER_AREA);
    const std::pair<const char*, cv::Mat> pictures[] = {
        {"gpu/stereobm/aloe-L.png", half},
        {"gpu/stereobp/aloe-L.png", half},
        {"cv/shared/3MP.png", aloe},
        {"cv/shared/5MP.png", sample("building.jpg")},
        {"cv/shared/airplane.png", sample("aero1.jpg")},
        {"cv/shared/baboon.png", sample("baboon.jpg")},
        {"cv/shared/box.png", sample("box.png")},
        {"cv/shared/box_in_scene.png", sample("box_in_scene.png")},
        {"cv/shared/fruits.png", sample("fruits.jpg")},
        {"cv/shared/fruits_ecc.png", sample("orange.jpg")},
        {"cv/shared/graffiti.png", sample("graf1.png")},
        {"cv/shared/lena.png", sample("home.jpg")}};
    for (const auto& [name, picture] : pictures) {
        if (!write(std::filesystem::path(argv[2]) / name, picture))
            return 1;
    }
    return 0;
}
