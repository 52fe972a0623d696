// SPDX-License-Identifier: Apache-2.0
// Ordinary cv::cuda code that knows nothing of WarpCV. It matches a rectified stereo pair, and
// draws the left photograph beside its depth: red is near, blue is far, and black has no answer.
#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudastereo.hpp>
#include <opencv2/cudawarping.hpp>
#include <opencv2/imgcodecs.hpp>

#include <cstdio>
#include <stdexcept>
#include <string>

namespace {

using cv::cuda::GpuMat;

GpuMat readPhotograph(const std::string& path, int width)
{
    const cv::Mat photo = cv::imread(path);
    if (photo.empty())
        throw std::runtime_error("cannot read '" + path + "' as an image");
    const double scale = 1.0 * width / photo.cols;
    GpuMat resized;
    cv::cuda::resize(GpuMat(photo), resized, {}, scale, scale, cv::INTER_AREA);
    return resized;
}

GpuMat greyOf(const GpuMat& photo)
{
    GpuMat grey;
    cv::cuda::cvtColor(photo, grey, cv::COLOR_BGR2GRAY);
    return grey;
}

/// Prints the range of depths. A calibrated camera would have the Q of cv::stereoRectify. This one
/// has a focal length of one image width, and its distances are in baselines.
void printDepths(const GpuMat& sixteenths, const GpuMat& hasAnswer)
{
    const cv::Size size = sixteenths.size();
    const cv::Matx44d q(1, 0, 0, -size.width / 2.0, 0, 1, 0, -size.height / 2.0, 0, 0, 0,
                        size.width, 0, 0, 1.0 / cv::StereoMatcher::DISP_SCALE, 0);
    GpuMat points;
    cv::cuda::reprojectImageTo3D(sixteenths, points, q, 3);
    std::vector<GpuMat> coordinates;
    cv::cuda::split(points, coordinates);
    double nearest = 0;
    double furthest = 0;
    cv::cuda::minMax(coordinates[2], &nearest, &furthest, hasAnswer);
    std::printf("%.0f%% of the pixels have a depth, from %.1f to %.1f baselines\n",
                100.0 * cv::cuda::countNonZero(hasAnswer) / size.area(), nearest, furthest);
}

} // namespace

int main(int argc, char** argv)
{
    const int width = argc == 5 ? std::atoi(argv[4]) : 640;
    if (argc < 4 || argc > 5 || width < 80) {
        std::fprintf(stderr, "usage: %s LEFT RIGHT PICTURE.png [WIDTH, from 80]\n", argv[0]);
        return 2;
    }
    try {
        const GpuMat left = readPhotograph(argv[1], width);
        const GpuMat right = readPhotograph(argv[2], width);
        const int disparities = width / 80 * 16;
        GpuMat sixteenths;
        cv::cuda::createStereoSGM(0, disparities)->compute(greyOf(left), greyOf(right), sixteenths);

        GpuMat hasAnswer;
        cv::cuda::compare(sixteenths, cv::Scalar(0), hasAnswer, cv::CMP_GT);
        printDepths(sixteenths, hasAnswer);
        GpuMat colours;
        cv::cuda::drawColorDisp(sixteenths, colours, disparities * cv::StereoMatcher::DISP_SCALE);
        cv::cuda::cvtColor(colours, colours, cv::COLOR_BGRA2BGR);

        GpuMat picture(left.rows, 2 * left.cols, CV_8UC3, cv::Scalar());
        left.copyTo(picture.colRange(0, left.cols));
        colours.copyTo(picture.colRange(left.cols, picture.cols), hasAnswer);
        if (!cv::imwrite(argv[3], cv::Mat(picture)))
            throw std::runtime_error(std::string("cannot write '") + argv[3] + "'");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
