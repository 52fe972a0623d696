// SPDX-License-Identifier: Apache-2.0
// Bad images and parameters throw, name their cause and leave the output as it was.
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <climits>
#include <cmath>

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;
using cv::warpcv::Image2BlobParams;
namespace warpcv = cv::warpcv;

class BlobErrors : public testing::Test {
protected:
    /// Tries both an output that is written in place and one that would be created anew.
    void expectRefused(cv::InputArrayOfArrays images, const Image2BlobParams& params,
                       const char* cause)
    {
        EXPECT_TRUE(refuses(
            [&] { warpcv::blobFromImagesWithParams(images, buffer.view(), params); }, cause));
        EXPECT_TRUE(buffer.untouched()) << cause;

        const Mat before = Mat::eye(3, 3, CV_8U);
        cv::cuda::GpuMatND owned;
        owned.upload(before);
        EXPECT_TRUE(
            refuses([&] { warpcv::blobFromImagesWithParams(images, owned, params); }, cause));
        EXPECT_TRUE(identical(download(owned), before)) << cause;
    }

    template <class Field, class Value>
    void expectRefusedWith(Field Image2BlobParams::*field, const Value& value, const char* cause)
    {
        Image2BlobParams params = good;
        params.*field = value;
        expectRefused(image, params, cause);
    }

    void expectRawRefused(const warpcv::ImageView& view, const char* cause)
    {
        const warpcv::BlobBuffer blob(buffer.view().data, buffer.bytes());
        EXPECT_TRUE(refuses([&] { warpcv::raw::blobFromImage(view, blob, good, nullptr); }, cause));
        EXPECT_TRUE(buffer.untouched()) << cause;
    }

    const GpuMat image{Mat::zeros(12, 10, CV_8UC3)};
    const GuardedImage buffer{{4096, 1}, CV_32F};
    Image2BlobParams good = imageNetParams({8, 8});
};

TEST_F(BlobErrors, EmptyInput)
{
    expectRefused(cv::noArray(), good, "the images are empty");
    expectRefused(GpuMat(), good, "image 0 is empty");
    expectRefused(Mat(), good, "image 0 is empty");
    expectRefused(std::vector{image, GpuMat()}, good, "image 1 is empty");
}

TEST_F(BlobErrors, WrongType)
{
    expectRefused(GpuMat(4, 4, CV_32SC3), good, "CV_32SC3; it must be 8U, 16U, 16F or 32F");
    expectRefused(GpuMat(4, 4, CV_8SC1), good, "CV_8SC1");
    expectRefused(GpuMat(4, 4, CV_8UC(5)), good, "one number for them all");
    expectRefused(Mat({2, 3, 4}, CV_8U), good, "3 dimensions");
    expectRefused(std::vector{1, 2, 3}, good, "must be a GpuMat");
    EXPECT_TRUE(refuses([&] { warpcv::blobFromImage(std::vector{image}); }, "a single image"));
}

TEST_F(BlobErrors, MixedTypes)
{
    expectRefused(std::vector{image, GpuMat(12, 10, CV_8UC4)}, good,
                  "image 1 has type CV_8UC4 and image 0 has CV_8UC3");
}

TEST_F(BlobErrors, ABadImageBeyondTheFirstLaunchStopsThatLaunchToo)
{
    good.size = {2, 2};
    std::vector<GpuMat> images(70, image);
    images.back() = GpuMat(12, 10, CV_16UC3);
    expectRefused(images, good, "image 69 has type CV_16UC3");
}

TEST_F(BlobErrors, SizesThatOverflow)
{
    expectRefusedWith(&Image2BlobParams::size, cv::Size(INT_MAX, INT_MAX), "overflows");

    good.size = {1 << 24, 1 << 24};
    expectRefused(std::vector<GpuMat>(6000, image), good, "6000 images of 16777216x16777216 over");

    good.size = {30000, 30000};
    GpuMat dense;
    EXPECT_TRUE(refuses([&] { warpcv::blobFromImageWithParams(image, dense, good); },
                        "overflows a GpuMat"));
    EXPECT_TRUE(dense.empty());

    good.size = {1 << 20, 1};
    good.paddingmode = warpcv::DNN_PMODE_CROP_CENTER;
    expectRefused(GpuMat(4096, 1, CV_8UC3), good, "1x4096 image overflows");
}

TEST_F(BlobErrors, RunningOutOfMemoryKeepsTheOldTensorAndTheNextCallWorks)
{
    cv::cuda::GpuMatND tensor = warpcv::blobFromImageWithParams(image, good);
    const Mat before = download(tensor);
    EXPECT_THROW(warpcv::blobFromImage(image, tensor, 1, {1 << 20, 1 << 20}), cv::Exception);
    EXPECT_TRUE(identical(download(tensor), before));
    EXPECT_TRUE(identical(fusedBlob({image}, good), before));
}

TEST_F(BlobErrors, BadParameters)
{
    using P = Image2BlobParams;
    expectRefusedWith(&P::size, cv::Size(8, 0), "size is 8x0");
    expectRefusedWith(&P::size, cv::Size(-8, -8), "size is -8x-8");
    expectRefusedWith(&P::ddepth, CV_64F, "ddepth is 6");
    expectRefusedWith(&P::datalayout, 3, "datalayout is 3");
    expectRefusedWith(&P::paddingmode, 3, "paddingmode is 3");
    expectRefusedWith(&P::interpolation, cv::INTER_LANCZOS4, "interpolation is 4");
    expectRefusedWith(&P::interpolation, cv::INTER_AREA | cv::warpcv::INTER_ANTIALIAS,
                      "interpolation is 515");
    expectRefusedWith(&P::rounding, 4, "rounding is 4");
    expectRefusedWith(&P::anchor, -1, "anchor is -1");
    expectRefusedWith(&P::stride, -32, "stride is -32");
    expectRefusedWith(&P::shortSide, -1, "shortSide is -1");
    expectRefusedWith(&P::dchannels, 4, "dchannels is 4");
    expectRefusedWith(&P::blockSize, cv::Size(32, 0), "blockSize is 32x0");
    expectRefusedWith(&P::scalefactor, cv::Scalar(1, NAN, 1), "scalefactor[1]");
    expectRefusedWith(&P::mean, cv::Scalar(0, 0, 1e300), "mean[2]");
    expectRefusedWith(&P::borderValue, cv::Scalar(INFINITY), "borderValue[0]");
    good.ddepth = CV_8S;
    expectRefusedWith(&P::quantScale, 0, "quantScale is 0");
    expectRefusedWith(&P::quantScale, NAN, "quantScale");
}

TEST_F(BlobErrors, AZeroStddevLeavesTheParametersAlone)
{
    const cv::Scalar mean = good.mean;
    EXPECT_TRUE(refuses([&] { good.setMeanStd({0.5, 0.5, 0.5}, {0.5, 0, 0.5}); }, "channel 1"));
    EXPECT_EQ(good.mean, mean);
}

TEST_F(BlobErrors, BadRawViews)
{
    using warpcv::raw::imageView;
    expectRawRefused(imageView(nullptr, 30, {10, 12}, CV_8UC3), "empty");
    expectRawRefused(imageView(image.data, 30, {-10, 12}, CV_8UC3), "empty");
    expectRawRefused(imageView(image.data, 29, {10, 12}, CV_8UC3), "step of 29 bytes");
    expectRawRefused(imageView(image.data, 31, {5, 12}, CV_16UC3), "aligned");
    expectRawRefused(imageView(image.data + 2, 32, {2, 12}, CV_32FC3), "aligned");
    expectRawRefused(imageView(image.data, SIZE_MAX / 4, {10, 12}, CV_8UC3), "overflows");
}

TEST_F(BlobErrors, TheExceptionNamesTheFunctionThatWasCalled)
{
    try {
        warpcv::blobFromImage(GpuMat());
        FAIL() << "nothing was thrown";
    } catch (const cv::Exception& error) {
        EXPECT_EQ(error.func, "warpcv::blobFromImage");
    }
}

} // namespace
