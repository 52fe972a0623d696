// SPDX-License-Identifier: Apache-2.0
// Every combination of source type, element type and layout, and every kernel that can make it.
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"

#include <cmath>

namespace {

using namespace support;
using cv::Mat;
using cv::Mat_;
using cv::Size;
using cv::cuda::GpuMat;
using cv::warpcv::Image2BlobParams;
namespace warpcv = cv::warpcv;

class FormatsFrom : public testing::TestWithParam<std::tuple<int, int>> {
protected:
    void expectEveryKernelRight(const std::vector<Mat>& images, const Image2BlobParams& params)
    {
        SCOPED_TRACE(describe(images, params));
        std::vector<GpuMat> rois;
        rois.reserve(images.size());
        for (const Mat& image : images)
            rois.push_back(uploadAsRoi(random, image));
        const Mat expected = referenceBlob(images, params);
        for (const auto& overrides : KernelChoice::kEvery) {
            const KernelChoice choice(overrides);
            EXPECT_TRUE(identical(fusedBlob(rois, params), expected)) << choice;
        }
    }

    const int channels = std::get<1>(GetParam());
    const int type = CV_MAKETYPE(std::get<0>(GetParam()), channels);
    cv::RNG random{static_cast<uint64_t>(200 + type)};
};

TEST_P(FormatsFrom, ToEveryElementTypeAndLayout)
{
    for (const int ddepth : {CV_32F, CV_16F, int{warpcv::DEPTH_16BF}, CV_8U, CV_8S, CV_16U}) {
        // The bits of a case choose the layout, the batch size, the channels and the width.
        for (int bits = 0; bits < 16; ++bits) {
            Image2BlobParams params = randomParams(random, 12);
            params.ddepth = ddepth;
            params.quantScale = 1.7;
            params.interpolation = pick(random, {cv::INTER_LINEAR, cv::INTER_NEAREST});
            params.datalayout = (bits & 1) != 0 ? warpcv::DNN_LAYOUT_NHWC : warpcv::DNN_LAYOUT_NCHW;
            params.dchannels = (bits & 2) != 0 ? std::min(channels, 3) : 0;
            params.size.width = 4 * params.size.width + (bits >> 2 & 1);
            std::vector<Mat> images(1 + (bits >> 3));
            for (Mat& image : images)
                image = randomImage(random, {random.uniform(50, 70), 25}, type);
            expectEveryKernelRight(images, params);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Blob, FormatsFrom,
                         testing::Combine(testing::Values(CV_8U, CV_16U, CV_16F, CV_32F),
                                          testing::Range(1, 5)),
                         [](const auto& test) {
                             return cv::typeToString(
                                 CV_MAKETYPE(std::get<0>(test.param), std::get<1>(test.param)));
                         });

TEST(Formats, TheLaunchShapeNeverAltersAResult)
{
    cv::RNG random(13);
    for (const int type : {CV_8UC3, CV_8UC1, CV_32FC4}) {
        const std::vector<Mat> images = {randomImage(random, {170, 90}, type),
                                         randomImage(random, {21, 17}, type)};
        const std::vector<GpuMat> onDevice = upload(images);
        for (const int width : {132, 67}) {
            Image2BlobParams params = imageNetParams({width, 45}, warpcv::DNN_PMODE_LETTERBOX);
            const Mat expected = referenceBlob(images, params);
            for (const Size block : {Size(1, 1), Size(7, 3), Size(32, 8), Size(1, 512),
                                     Size(32, 32), Size(1024, 1), Size(INT_MAX, INT_MAX)}) {
                params.blockSize = block;
                for (const auto& overrides : KernelChoice::kEvery) {
                    const KernelChoice choice(overrides);
                    EXPECT_TRUE(identical(fusedBlob(onDevice, params), expected))
                        << block << ", " << choice << ", " << describe(images, params);
                }
            }
        }
    }
}

TEST(Formats, ExactHalvingInEveryKernel)
{
    cv::RNG random(14);
    for (const int type : {CV_8UC1, CV_8UC2, CV_8UC3, CV_16UC2}) {
        const std::vector<Mat> images = {randomImage(random, {40, 30}, type)};
        const Image2BlobParams params = imageNetParams({20, 15});
        for (const auto& overrides : KernelChoice::kEvery) {
            const KernelChoice choice(overrides);
            EXPECT_TRUE(identical(fusedBlob(upload(images), params), referenceBlob(images, params)))
                << choice << ", " << describe(images, params);
        }
    }
}

TEST(Formats, NearestPicksTheCpusPixelForEveryWidthPairTo64)
{
    for (int from = 1; from <= 64; ++from) {
        cv::Mat_<uchar> ramp(1, from);
        for (int x = 0; x < from; ++x)
            ramp(x) = static_cast<uchar>(x);
        const GpuMat onDevice(ramp);
        for (int to = 1; to <= 64; ++to) {
            Mat expected;
            cv::resize(ramp, expected, {to, 1}, 0, 0, cv::INTER_NEAREST);
            GpuMat resized;
            warpcv::resizeConvert(onDevice, resized, {to, 1}, -1, 1, false, cv::INTER_NEAREST);
            ASSERT_TRUE(identical(Mat(resized), expected)) << from << " to " << to;
        }
    }
}

TEST(Formats, IntegersRoundToEvenAndSaturate)
{
    const Mat values =
        Mat_<float>({1, 8}, {-1e30F, -64.25F, 0.25F, 0.75F, 2.5F, 63.75F, 1e30F, NAN});
    Image2BlobParams params;
    params.ddepth = CV_8S;
    params.quantScale = 0.5;
    EXPECT_TRUE(identical(fusedBlob(upload({values}), params),
                          Mat_<schar>({1, 1, 1, 8}, {-128, -128, 0, 2, 5, 127, 127, 0})));
    params.ddepth = CV_8U;
    EXPECT_TRUE(identical(fusedBlob(upload({values}), params),
                          Mat_<uchar>({1, 1, 1, 8}, {0, 0, 0, 1, 2, 64, 255, 0})));
}

// A multiplication by the reciprocal misses some of these.
TEST(Formats, QuantisationDividesExactlyAtTies)
{
    for (const float scale : {0.02F, 0.0186F, 1 / 127.F, 3.F, 0.7F}) {
        Mat_<float> ties(3, 260);
        for (int x = 0; x < ties.cols; ++x) {
            ties(0, x) = (static_cast<float>(x) - 130.5F) * scale;
            ties(1, x) = std::nextafter(ties(0, x), INFINITY);
            ties(2, x) = std::nextafter(ties(0, x), -INFINITY);
        }
        Image2BlobParams params(cv::Scalar::all(1), ties.size(), {}, false, CV_8S);
        params.quantScale = scale;
        EXPECT_TRUE(identical(fusedBlob(upload({ties}), params), referenceBlob({ties}, params)));
    }
}

TEST(Formats, ExtremeMeansAndScalesRoundAsOnTheCpu)
{
    cv::RNG random(26);
    const std::vector<Mat> images = {randomImage(random, {40, 30}, CV_8UC3)};
    for (const double extreme : {1e-37, 1e-30, 1e30, 1e35}) {
        const Image2BlobParams scaled(cv::Scalar::all(extreme), {}, cv::Scalar::all(100.3));
        EXPECT_TRUE(identical(fusedBlob(upload(images), scaled), dnnBlob(images, scaled)));
        const Image2BlobParams shifted(cv::Scalar::all(0.3), {}, cv::Scalar::all(extreme));
        EXPECT_TRUE(identical(fusedBlob(upload(images), shifted), dnnBlob(images, shifted)));
    }
}

TEST(Formats, AnUnresizedInfinityStaysInItsPixel)
{
    const Mat values = Mat_<float>({2, 3}, {1, INFINITY, 2, -INFINITY, 3, -0.F});
    EXPECT_TRUE(identical(fusedBlob(upload({values}), {}), values.reshape(1, {1, 1, 2, 3})));
}

TEST(Formats, MeanAndStdAreThoseOfTrainingCode)
{
    const cv::Scalar mean(0.485, 0.456, 0.406);
    const cv::Scalar stddev(0.229, 0.224, 0.225);
    const cv::Scalar pixel(0, 128, 255, 51);
    const Mat blob =
        fusedBlob(upload({Mat(1, 1, CV_8UC4, pixel)}), Image2BlobParams().setMeanStd(mean, stddev));
    for (int c = 0; c < 3; ++c)
        EXPECT_NEAR(blob.ptr<float>()[c], (pixel[c] / 255 - mean[c]) / stddev[c], 0x1p-21);
    EXPECT_FLOAT_EQ(blob.ptr<float>()[3], 0.2F);
}

TEST(Formats, AThinImageKeepsOneRowInALetterbox)
{
    const Mat line(1, 100, CV_8UC1, cv::Scalar(9));
    const Image2BlobParams params(cv::Scalar::all(1), {3, 3}, {}, false, CV_8U,
                                  warpcv::DNN_LAYOUT_NCHW, warpcv::DNN_PMODE_LETTERBOX, {5});
    EXPECT_TRUE(identical(fusedBlob(upload({line}), params),
                          Mat_<uchar>({1, 1, 3, 3}, {5, 5, 5, 9, 9, 9, 5, 5, 5})));
}

} // namespace
