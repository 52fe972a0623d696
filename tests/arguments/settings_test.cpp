// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;

std::string textOf(const Algorithm& object)
{
    FileStorage storage(".yml", FileStorage::WRITE | FileStorage::MEMORY);
    object.write(storage);
    return storage.releaseAndGetString();
}

void readInto(Algorithm& object, const std::string& text)
{
    object.read(FileStorage(text, FileStorage::READ | FileStorage::MEMORY).root());
}

/// `stored` is as cv::cuda writes it.
void expectStoredAs(const Ptr<Algorithm>& object, const Ptr<Algorithm>& blank,
                    const std::string& stored)
{
    ASSERT_NE(textOf(*blank), textOf(*object));
    readInto(*blank, "%YAML:1.0\n---\n{format: 3, " + stored + "}");
    EXPECT_EQ(textOf(*blank), textOf(*object));
    readInto(*blank, textOf(*object));
    EXPECT_EQ(textOf(*blank), textOf(*object));
}

TEST(StoredSettings, OpenUnderStocksNames)
{
    expectStoredAs(
        warpcv::createCannyEdgeDetector(1.5, 9, 5, true), warpcv::createCannyEdgeDetector(0, 0),
        "name: Canny_CUDA, low_thresh: 1.5, high_thresh: 9., apperture_size: 5, L2gradient: 1");
    expectStoredAs(
        warpcv::createHoughLinesDetector(2, 0.5, 7, true, 8),
        warpcv::createHoughLinesDetector(1, 1, 1),
        "name: HoughLinesDetector_CUDA, rho: 2., theta: 0.5, threshold: 7, doSort: 1, maxLines: 8");
    expectStoredAs(warpcv::createHoughSegmentDetector(2, 0.5, 3, 4, 5, 6),
                   warpcv::createHoughSegmentDetector(1, 1, 1, 1),
                   "name: PHoughLinesDetector_CUDA, rho: 2., theta: 0.5, minLineLength: 3, "
                   "maxLineGap: 4, maxLines: 5, threshold: 6");
    expectStoredAs(warpcv::createHoughCirclesDetector(2, 2.5, 3, 4, 5, 6, 7),
                   warpcv::createHoughCirclesDetector(1, 1, 1, 1, 1, 1),
                   "name: HoughCirclesDetector_CUDA, dp: 2., minDist: 2.5, cannyThreshold: 3, "
                   "votesThreshold: 4, minRadius: 5, maxRadius: 6, maxCircles: 7");
}

TEST(StoredSettings, OthersAreRefusedAndChangeNothing)
{
    const auto canny = warpcv::createCannyEdgeDetector(1, 2);
    EXPECT_TRUE(
        refuses([&] { readInto(*canny, textOf(*warpcv::createHoughLinesDetector(1, 1, 1))); },
                "Canny_CUDA"));
    EXPECT_TRUE(refuses(
        [&] {
            readInto(*canny, "%YAML:1.0\n---\n{name: Canny_CUDA, low_thresh: 7, high_thresh: x}");
        },
        "high_thresh"));
    EXPECT_EQ(canny->getLowThreshold(), 1);
}

} // namespace
