// SPDX-License-Identifier: Apache-2.0
// OpenCV's tests read pictures that are not in its source tree. This program writes stand-ins,
// which work wherever a test computes its own reference, or expects something that can be arranged.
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

/// A black scene with the picture at the place where a test expects to find it.
cv::Mat onBlack(const cv::Mat& picture, cv::Point place)
{
    cv::Mat scene = cv::Mat::zeros(300, 480, picture.type());
    picture.copyTo(scene({place, picture.size()}));
    return scene;
}

cv::Mat rings()
{
    cv::Mat picture = cv::Mat::zeros(400, 500, CV_8U);
    for (int radius = 5; radius < 320; radius += 9)
        cv::circle(picture, {250, 200}, radius, 255, 3);
    return picture;
}

/// Labels on the CPU with SAUF, which numbers the components in raster order, as the test does.
cv::Mat labelsOf(const cv::Mat& picture)
{
    cv::Mat labels;
    cv::connectedComponents(picture, labels, 8, CV_32S, cv::CCL_SAUF);
    return cv::Mat_<uchar>(labels);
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
    const cv::Rect leaf(344, 0, 120, 100);
    const std::pair<const char*, cv::Mat> pictures[] = {
        {"gpu/connectedcomponents/concentric_circles.png", rings()},
        {"gpu/connectedcomponents/ccomp_exp.png", labelsOf(rings())},
        {"gpu/matchtemplate/black.png", onBlack(half(leaf), {284, 12})},
        {"gpu/matchtemplate/cat.png", half(leaf)},
        {"gpu/matchtemplate/scene.png", half},
        {"gpu/matchtemplate/template.png", half(leaf)},
        {"gpu/matchtemplate/source-0.png", half},
        {"gpu/matchtemplate/target-0.png", half({200, 300, 30, 24})},
        {"gpu/opticalflow/frame0.png", sample("rubberwhale1.png")},
        {"gpu/opticalflow/frame1.png", sample("rubberwhale2.png")},
        {"gpu/opticalflow/rubberwhale1.png", sample("rubberwhale1.png")},
        {"gpu/opticalflow/rubberwhale2.png", sample("rubberwhale2.png")},
        // The test of FAST expects every corner, so there must be fewer than its default cap.
        {"gpu/features2d/aloe.png", half({200, 100, 320, 280})},
        {"cv/shared/templ.png", sample("templ.png")},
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
