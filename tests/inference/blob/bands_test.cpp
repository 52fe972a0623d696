// SPDX-License-Identifier: Apache-2.0
// Blobs of images that have more than four channels.
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"

namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

Mat normalisedOnCpu(const Mat& image, const Image2BlobParams& params)
{
    const bool isPillow = (params.interpolation & INTER_ANTIALIAS) != 0;
    std::vector<Mat> bands;
    cv::split(isPillow ? image : resized(image, params.size, params.interpolation), bands);
    if (params.swapRB)
        std::swap(bands[0], bands[2]);
    for (size_t c = 0; c < bands.size(); ++c) {
        const Mat band = isPillow ? resized(bands[c], params.size, params.interpolation) : bands[c];
        bands[c] = (withDepth(band, CV_32F) - params.bandMean[c]) * params.bandScale[c];
    }
    Mat result;
    cv::merge(bands, result);
    return result;
}

TEST(Bands, EachIsResizedAsOnTheCpuAndHasItsOwnMeanAndScale)
{
    cv::RNG random(1);
    for (int trial = 0; trial < 60; ++trial) {
        const int channels = pick(random, {5, 6, 7, 8, 13});
        const int type = CV_MAKETYPE(pick(random, {CV_8U, CV_8U, CV_16U, CV_32F}), channels);
        Image2BlobParams params(1, randomSize(random, 50), {}, trial % 2 == 0);
        params.datalayout = pick<int>(random, {DNN_LAYOUT_NCHW, DNN_LAYOUT_NHWC});
        params.interpolation =
            pick<int>(random, {cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_LINEAR,
                               cv::INTER_LINEAR | INTER_ANTIALIAS});
        for (int c = 0; c < channels; ++c) {
            params.bandMean.push_back(c * 3);
            params.bandScale.push_back(c % 2 == 0 ? 1 : 0.5);
        }
        const std::vector<Mat> images{randomImage(random, params.size * 2, type),
                                      randomImage(random, randomSize(random, 70), type)};
        const GuardedImage first(images[0]);
        const GuardedImage second(images[1], {1, 2, 0});
        SCOPED_TRACE(describe(images, params));
        const Mat expected =
            blobOf({normalisedOnCpu(images[0], params), normalisedOnCpu(images[1], params)},
                   params.datalayout == DNN_LAYOUT_NHWC);
        const bool isExact = CV_MAT_DEPTH(type) == CV_8U;
        ASSERT_TRUE(within(fusedBlob({first.view(), second.view()}, params), expected,
                           isExact ? 0 : (CV_MAT_DEPTH(type) == CV_16U ? 1 : 1e-3)));
    }
}

TEST(Bands, ShareOneMeanAndBorderUnlessTheyHaveTheirOwn)
{
    const GpuMat image(Mat(2, 20, CV_16U, cv::Scalar(9)).reshape(5));
    Image2BlobParams params(2, {4, 4}, 1, false, CV_32F, DNN_LAYOUT_NHWC, DNN_PMODE_LETTERBOX, 4);
    const Mat rows = fusedBlob({image}, params).reshape(1, {4, 20});
    EXPECT_TRUE(identical(rows, cv::repeat(cv::Mat1f({4, 1}, {6, 16, 16, 6}), 1, 20)));

    params.mean = {1, 2, 3};
    EXPECT_TRUE(refuses([&] { fusedBlob({image}, params); }, "mean must be one number"));
    params.bandMean = {1, 2, 3};
    EXPECT_TRUE(refuses([&] { fusedBlob({image}, params); }, "bandMean has 3 values for 5"));
    EXPECT_TRUE(refuses([&] { fusedBlob({GpuMat(4, 4, CV_8UC3)}, params); }, "over four"));
}

} // namespace
