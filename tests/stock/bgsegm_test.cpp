// SPDX-License-Identifier: Apache-2.0
// Compares with cudabgsegm. WARPCV_VIDEO_FRAMES may name a folder of a real video's frames.
#include "stock/side_by_side.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudabgsegm.hpp>
#include <opencv2/imgcodecs.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

std::vector<Mat> video()
{
    RNG random(15);
    const char* folder = std::getenv("WARPCV_VIDEO_FRAMES"); // NOLINT(concurrency-mt-unsafe)
    if (folder == nullptr)
        return videoOf(random, randomScene(random, {500, 381}, 3), 150);
    std::vector<String> files;
    glob(folder, files);
    std::vector<Mat> frames(files.size());
    std::transform(files.begin(), files.end(), frames.begin(),
                   [](const String& file) { return imread(file); });
    return frames;
}

/// Returns the largest share of a mask, or of the last background image, in which the two differ.
double largestDifference(BackgroundSubtractor& ours, BackgroundSubtractor& stock, int conversion,
                         double rate)
{
    static const std::vector<Mat> frames = video();
    EXPECT_FALSE(frames.empty());
    GpuMat results[2];
    double largest = 0;
    const auto note = [&] {
        const Mat different = Mat(results[0]).reshape(1) != Mat(results[1]).reshape(1);
        largest = std::max(largest, 1.0 * countNonZero(different) / different.size().area());
    };
    for (const Mat& frame : frames) {
        GpuMat converted;
        warpcv::cvtColor(frame, converted, conversion);
        ours.apply(converted, results[0], rate);
        stock.apply(converted, results[1], rate);
        note();
    }
    ours.getBackgroundImage(results[0]);
    stock.getBackgroundImage(results[1]);
    note();
    std::printf("Different: %.4f%%\n", 100 * largest);
    return largest;
}

TEST(StockSubtractors, Mog2)
{
    for (const int conversion : {COLOR_BGR2GRAY, COLOR_BGR2RGB, COLOR_BGR2BGRA}) {
        for (const double rate : {-1.0, 0.01}) {
            const auto stock = cuda::createBackgroundSubtractorMOG2();
            // Its least variance starts as whatever was in memory.
            stock->setVarMin(4);
            EXPECT_EQ(largestDifference(*warpcv::createBackgroundSubtractorMOG2(), *stock,
                                        conversion, rate),
                      0);
        }
    }
}

TEST(StockSubtractors, Mog)
{
    for (const int conversion : {COLOR_BGR2GRAY, COLOR_BGR2RGB, COLOR_BGR2BGRA}) {
        // With more than two modes, cv::cuda's sort can overwrite one.
        for (const int modes : {2, 5}) {
            EXPECT_LE(largestDifference(*warpcv::createBackgroundSubtractorMOG(200, modes),
                                        *cuda::createBackgroundSubtractorMOG(200, modes),
                                        conversion, -1),
                      modes == 2 ? 0 : 0.0005);
        }
    }
}

} // namespace
