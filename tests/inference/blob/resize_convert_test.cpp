// SPDX-License-Identifier: Apache-2.0
// resizeConvert, the form of the blob call whose output is an image.
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;
using cv::Mat;
using cv::Rect;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

class ResizeConvert : public testing::Test {
protected:
    static Mat resized(const Mat& source, cv::Size size)
    {
        Mat result;
        cv::resize(source, result, size);
        return result;
    }

    cv::RNG random{21};
    const Mat image = randomImage(random, {61, 47}, CV_8UC3);
};

TEST_F(ResizeConvert, EqualsResizeThenCvtColorThenConvertTo)
{
    Mat expected;
    cv::cvtColor(resized(image, {40, 70}), expected, cv::COLOR_BGR2RGB);
    expected.convertTo(expected, CV_32F, 1 / 255.0);
    GpuMat output;
    warpcv::resizeConvert(GpuMat(image), output, {40, 70}, CV_32F, 1 / 255.0, true);
    EXPECT_TRUE(identical(Mat(output), expected));
}

TEST_F(ResizeConvert, KeepsTheDepthAndSizeByDefault)
{
    for (const int type : {CV_8UC3, CV_16UC4, CV_16FC2, CV_32FC1}) {
        const Mat source = randomImage(random, {33, 9}, type);
        GpuMat output;
        warpcv::resizeConvert(GpuMat(source), output, {});
        EXPECT_TRUE(identical(Mat(output), source)) << type;
    }
}

TEST_F(ResizeConvert, TheSourceMayBeReplacedByItsResult)
{
    const Rect part(3, 2, 50, 40);
    GpuMat both = GpuMat(image)(part);
    warpcv::resizeConvert(both, both, {30, 20});
    EXPECT_TRUE(identical(Mat(both), resized(image(part), {30, 20})));

    Mat host = image.clone();
    warpcv::resizeConvert(host, host, {30, 20});
    EXPECT_TRUE(identical(host, resized(image, {30, 20})));
}

TEST_F(ResizeConvert, BetweenTwoRoisOfOneImage)
{
    const Rect left(0, 0, 30, 47);
    const Rect right(30, 5, 31, 20);
    const GpuMat canvas(image);
    warpcv::resizeConvert(canvas(left), canvas(right), right.size());
    Mat expected = image.clone();
    resized(image(left), right.size()).copyTo(expected(right));
    EXPECT_TRUE(identical(Mat(canvas), expected));
}

TEST_F(ResizeConvert, AViewThatDoesNotFitIsNotDetached)
{
    const GpuMat canvas(image);
    GpuMat roi = canvas(Rect(0, 0, 10, 10));
    GpuMat external(10, 10, CV_8UC3, canvas.data);
    for (GpuMat* view : {&roi, &external}) {
        EXPECT_TRUE(refuses(
            [&] {
                warpcv::resizeConvert(GpuMat(image), *view, {11, 10});
            },
            "does not fit"));
        EXPECT_EQ(view->data, canvas.data);
    }
    EXPECT_TRUE(identical(Mat(canvas), image));
}

TEST_F(ResizeConvert, AHostViewThatDoesNotFitIsNotDetached)
{
    const cv::UMat canvas(100, 100, CV_8UC3);
    cv::UMat roi = canvas(Rect(0, 0, 10, 10));
    EXPECT_TRUE(refuses([&] { warpcv::resizeConvert(image, roi, {11, 10}); }, "does not fit"));
}

TEST_F(ResizeConvert, AnOutputWhoseRowsOverlapIsRefused)
{
    const GuardedImage memory({10, 10}, CV_8UC3);
    GpuMat output = memory.view();
    output.step = 10;
    EXPECT_TRUE(refuses([&] { warpcv::resizeConvert(image, output, {10, 10}); }, "step"));
    EXPECT_TRUE(memory.untouched());
}

TEST_F(ResizeConvert, TheOutputsOwnAllocatorIsUsed)
{
    struct Counting : GpuMat::Allocator {
        bool allocate(GpuMat* mat, int rows, int cols, size_t elemSize) override
        {
            ++allocations;
            return GpuMat::defaultAllocator()->allocate(mat, rows, cols, elemSize);
        }
        void free(GpuMat* mat) override { GpuMat::defaultAllocator()->free(mat); }
        int allocations = 0;
    } allocator;
    GpuMat output(&allocator);
    warpcv::resizeConvert(GpuMat(image), output, {11, 10});
    GpuMat blob(&allocator);
    warpcv::blobFromImage(output, blob);
    EXPECT_EQ(allocator.allocations, 2);
    EXPECT_EQ(output.allocator, &allocator);
}

TEST_F(ResizeConvert, AnOwnedImageOfAnotherSizeIsReplaced)
{
    GpuMat output(5, 5, CV_32F);
    warpcv::resizeConvert(GpuMat(image), output, {11, 10});
    EXPECT_TRUE(identical(Mat(output), resized(image, {11, 10})));
}

} // namespace
