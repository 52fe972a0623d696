// SPDX-License-Identifier: Apache-2.0
// Ordinary cv::cuda code that knows nothing of WarpCV. It tracks corners from one photograph to the
// next, matches ORB features between them, and draws the tracks above the matches.
#include <opencv2/cudafeatures2d.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudaoptflow.hpp>
#include <opencv2/imgcodecs.hpp>

#include <cstdio>
#include <stdexcept>
#include <string>

namespace {

struct Frame {
    explicit Frame(const std::string& path) : photo(cv::imread(path))
    {
        if (photo.empty())
            throw std::runtime_error("cannot read '" + path + "' as an image");
        cv::cuda::cvtColor(cv::cuda::GpuMat(photo), grey, cv::COLOR_BGR2GRAY);
        const auto orb = cv::cuda::ORB::create(150);
        orb->setBlurForDescriptor(true);
        cv::cuda::GpuMat found;
        orb->detectAndComputeAsync(grey, cv::noArray(), found, descriptors);
        orb->convert(found, keypoints);
    }

    cv::Mat photo;
    cv::cuda::GpuMat grey, descriptors;
    std::vector<cv::KeyPoint> keypoints;
};

/// The two photographs side by side, with each corner's motion drawn ten times as long.
cv::Mat drawTracks(const Frame& first, const Frame& second)
{
    cv::cuda::GpuMat corners;
    cv::cuda::createGoodFeaturesToTrackDetector(CV_8UC1, 200, 0.01, 12)
        ->detect(first.grey, corners);
    cv::cuda::GpuMat moved;
    cv::cuda::GpuMat status;
    cv::cuda::SparsePyrLKOpticalFlow::create()->calc(first.grey, second.grey, corners, moved,
                                                     status);

    cv::Mat picture;
    cv::hconcat(first.photo, second.photo, picture);
    if (corners.empty())
        return picture;
    const std::vector<cv::Point2f> from = cv::Mat(corners);
    const std::vector<cv::Point2f> to = cv::Mat(moved);
    const std::vector<uchar> tracked = cv::Mat(status);
    for (size_t i = 0; i < from.size(); ++i) {
        if (tracked[i] != 0)
            cv::arrowedLine(picture, from[i], from[i] + 10 * (to[i] - from[i]), {0, 255, 0}, 1,
                            cv::LINE_AA, 0, 0.3);
    }
    std::printf("Tracked %d of %zu corners\n", cv::countNonZero(tracked), from.size());
    return picture;
}

cv::Mat drawClearMatches(const Frame& first, const Frame& second)
{
    std::vector<std::vector<cv::DMatch>> nearest;
    cv::cuda::DescriptorMatcher::createBFMatcher(cv::NORM_HAMMING)
        ->knnMatch(first.descriptors, second.descriptors, nearest, 2);
    std::vector<cv::DMatch> clear;
    for (const auto& two : nearest) {
        if (two.size() == 2 && two[0].distance < 0.7 * two[1].distance)
            clear.push_back(two[0]);
    }
    std::printf("Matched %zu of %zu features\n", clear.size(), nearest.size());
    cv::Mat picture;
    cv::drawMatches(first.photo, first.keypoints, second.photo, second.keypoints, clear, picture);
    return picture;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 4) {
        std::fprintf(stderr, "usage: %s FIRST_FRAME SECOND_FRAME PICTURE.png\n", argv[0]);
        return 2;
    }
    try {
        const Frame first(argv[1]);
        const Frame second(argv[2]);
        const cv::Mat tracks = drawTracks(first, second);
        cv::Mat picture;
        cv::vconcat(tracks, drawClearMatches(first, second), picture);
        if (!cv::imwrite(argv[3], picture))
            throw std::runtime_error(std::string("cannot write '") + argv[3] + "'");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
