// SPDX-License-Identifier: Apache-2.0
// More rows than a grid has blocks, and offsets beyond 32 bits.
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

using Call = std::function<void(const GpuMat& src, GpuMat& dst)>;

/// One call for each skeleton. In each, an output row depends only on the source rows near it.
std::vector<Call> calls()
{
    return {
        [](const GpuMat& src, GpuMat& dst) { warpcv::pyrDown(src, dst); },
        [](const GpuMat& src, GpuMat& dst) { warpcv::cvtColor(src, dst, cv::COLOR_GRAY2BGR); },
        [](const GpuMat& src, GpuMat& dst) { warpcv::cvtColor(src, dst, cv::COLOR_BayerBG2GRAY); },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::resize(src, dst, {2 * src.cols, src.rows});
        },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::warpAffine(src, dst, cv::Matx23d(1, 0, 0.5, 0, 1, 0), src.size());
        },
        [](const GpuMat& src, GpuMat& dst) { warpcv::addWeighted(src, 0.5, src, 0.25, 3, dst); },
        [](const GpuMat& src, GpuMat& dst) { warpcv::copyTo(src, dst, src); },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::merge({src, src}, dst);
        },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::createSobelFilter(CV_8U, -1, 1, 0)->apply(src, dst);
        },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::createBoxFilter(CV_8U, -1, {9, 3})->apply(src, dst);
        },
        [](const GpuMat& src, GpuMat& dst) { warpcv::bilateralFilter(src, dst, 3, 40, 2); },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::createMinEigenValCorner(CV_8U, 3, 3)->compute(src, dst);
        },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::createCannyEdgeDetector(200, 200)->detect(src, dst);
        },
        [](const GpuMat& src, GpuMat& dst) {
            const GpuMat templ(Mat::eye(2, 3, CV_8U) * 9);
            warpcv::createTemplateMatching(CV_8U, cv::TM_SQDIFF)->match(src, templ, dst);
        },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::adjustLighting(src, dst, warpcv::Lighting(0.5), {0, 255});
        },
        [](const GpuMat& src, GpuMat& dst) { warpcv::gaussianBlur(src, dst, 0.8); },
        [](const GpuMat& src, GpuMat& dst) { warpcv::flip(src, dst, 1); },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::copyMakeBorder(src, dst, 0, 3, 2, 1, cv::BORDER_REFLECT);
        },
        [](const GpuMat& src, GpuMat& dst) { warpcv::reduce(src, dst, 1, cv::REDUCE_SUM, CV_32S); },
        [](const GpuMat& src, GpuMat& dst) {
            warpcv::normalize(src, dst, 1, 0, cv::NORM_INF, CV_16F);
        },
    };
}

/// Checks the reductions of a source that is 0 except for its last rows, which are `end`.
void expectWholeImageResults(const GpuMat& src, const Mat& end)
{
    EXPECT_EQ(warpcv::sum(src), cv::sum(end));
    EXPECT_EQ(warpcv::countNonZero(src), cv::countNonZero(end));
    EXPECT_EQ(warpcv::moments(src).m10, cv::moments(end).m10);
    cv::Point found;
    cv::Point inEnd;
    warpcv::minMaxLoc(src, nullptr, nullptr, nullptr, &found);
    cv::minMaxLoc(end, nullptr, nullptr, nullptr, &inEnd);
    EXPECT_EQ(found, inEnd + cv::Point(0, src.rows - end.rows));

    GpuMat dst;
    Mat expected;
    warpcv::reduce(src, dst, 0, cv::REDUCE_SUM, CV_32S);
    cv::reduce(end, expected, 0, cv::REDUCE_SUM, CV_32S);
    EXPECT_TRUE(identical(Mat(dst), expected));
    warpcv::calcHist(src, dst);
    const cv::Mat_<int> histogram = Mat(dst);
    EXPECT_EQ(histogram(0),
              std::min<double>(cv::Size2d(src.size()).area() - cv::countNonZero(end), INT_MAX));
    EXPECT_EQ(histogram(7), cv::countNonZero(end == 7));
    warpcv::transpose(src, dst);
    EXPECT_TRUE(identical(Mat(dst.colRange(dst.cols - end.rows, dst.cols)), end.t()));
    warpcv::integral(src.colRange(0, src.cols / 2), dst);
    cv::integral(end.colRange(0, src.cols / 2), expected);
    EXPECT_TRUE(identical(Mat(dst.rowRange(dst.rows - expected.rows, dst.rows)), expected));
}

/// The last rows of the result are what the last rows of the source give by themselves.
void expectTheEndToBeRight(const GpuMat& src)
{
    constexpr int kRows = 16;
    const GpuMat end = src.rowRange(src.rows - kRows, src.rows);
    GpuMat(end).upload(randomImage(cv::theRNG(), end.size(), end.type()));
    expectWholeImageResults(src, Mat(end));
    for (const Call& call : calls()) {
        GpuMat whole;
        GpuMat part;
        call(src, whole);
        call(GpuMat(Mat(end)), part);
        EXPECT_TRUE(identical(Mat(whole.rowRange(whole.rows - part.rows + 2, whole.rows)),
                              Mat(part.rowRange(2, part.rows))));
    }
}

TEST(HugeImages, OverAMillionRows)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "too slow to emulate";
    expectTheEndToBeRight(GpuMat(2'200'000, 300, CV_8U, cv::Scalar(0)));
}

TEST(HugeImages, OverFourGibibytes)
{
    if (backend::isEmulator() || cv::cuda::DeviceInfo().freeMemory() < size_t{40} << 30)
        GTEST_SKIP() << "needs a GPU with 40 GiB free";
    expectTheEndToBeRight(GpuMat(66'000, 66'000, CV_8U, cv::Scalar(0)));
}

TEST(HugeImages, ATallColumn)
{
    const Mat column = randomImage(cv::theRNG(), {1, 524'281}, CV_8U);
    const GuardedImage src(column);
    const GuardedImage dst(column.size(), CV_8UC3);
    warpcv::cvtColor(src.view(), dst.view(), cv::COLOR_GRAY2BGR);
    EXPECT_TRUE(identical(Mat(dst.view()).reshape(1), cv::repeat(column, 1, 3)));
}

} // namespace
