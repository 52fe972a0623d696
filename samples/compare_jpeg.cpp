// SPDX-License-Identifier: Apache-2.0
// Compares JpegDecoder with cv::imread on every .jpg and .jpeg file under some folders, in colour
// and in grey. It fails if a picture is further off than the manual says, and lists the files that
// are refused.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace {

constexpr double kLargestDifference = 4;
constexpr double kLargestMean = 0.25;

struct Tally {
    int right = 0;
    int misread = 0;
    int refused = 0;
    double largest = 0;
    double largestMean = 0;
};

/// Counts the file, and prints its name unless it was decoded correctly.
void compare(const cv::warpcv::JpegDecoder& decoder, const std::string& path, Tally& tally)
{
    std::ifstream file(path, std::ios::binary);
    const std::vector<uchar> bytes(std::istreambuf_iterator<char>(file), {});
    for (const int flags : {cv::IMREAD_COLOR, cv::IMREAD_GRAYSCALE}) {
        const cv::Mat expected = cv::imread(path, flags);
        cv::cuda::GpuMat image;
        try {
            decoder.decode(bytes, image, flags);
        } catch (const cv::Exception& error) {
            if (error.code == cv::Error::GpuNotSupported)
                throw;
            std::printf("refused  %s: %s (cv::imread %s)\n", path.c_str(), error.err.c_str(),
                        expected.empty() ? "refuses it too" : "gives a picture");
            ++tally.refused;
            return;
        }
        if (image.size() != expected.size() || image.type() != expected.type()) {
            std::printf("MISREAD  %s: %dx%d, where cv::imread gives %dx%d\n", path.c_str(),
                        image.cols, image.rows, expected.cols, expected.rows);
            ++tally.misread;
            return;
        }
        const cv::Mat actual(image);
        const double largest = cv::norm(actual, expected, cv::NORM_INF);
        const double mean = cv::norm(actual, expected, cv::NORM_L1) /
                            static_cast<double>(expected.total() * expected.channels());
        if (largest > kLargestDifference || mean > kLargestMean) {
            std::printf("MISREAD  %s: up to %.0f levels off, and %.2f on average\n", path.c_str(),
                        largest, mean);
            ++tally.misread;
            return;
        }
        tally.largest = std::max(tally.largest, largest);
        tally.largestMean = std::max(tally.largestMean, mean);
    }
    ++tally.right;
}

std::vector<std::string> jpegFilesIn(const char* folder)
{
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::string extension = cv::toLowerCase(entry.path().extension().string());
        if (entry.is_regular_file() && (extension == ".jpg" || extension == ".jpeg"))
            paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc < 2) {
        std::fprintf(stderr, "usage: %s FOLDER...\n", argv[0]);
        return 2;
    }
    try {
        const cv::warpcv::JpegDecoder decoder;
        Tally tally;
        for (int i = 1; i < argc; ++i) {
            for (const std::string& path : jpegFilesIn(argv[i]))
                compare(decoder, path, tally);
        }
        std::printf(
            "%d right, %d misread, %d refused. The right ones are up to %.0f levels off, and "
            "at most %.3f on average.\n",
            tally.right, tally.misread, tally.refused, tally.largest, tally.largestMean);
        return tally.misread == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
