// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

TEST(BlendLinear, EveryTypeIsWithinALevelOfTheCpu)
{
    RNG random(1);
    for (const int depth : {CV_8U, CV_32F}) {
        for (int channels = 1; channels <= 4; ++channels) {
            const auto noise = [&](int type) { return randomImage(random, {131, 9}, type); };
            const Mat in[] = {noise(CV_MAKETYPE(depth, channels)),
                              noise(CV_MAKETYPE(depth, channels)), abs(noise(CV_32F)),
                              abs(noise(CV_32F))};
            Mat expected;
            Mat actual;
            cv::blendLinear(in[0], in[1], in[2], in[3], expected);
            warpcv::blendLinear(in[0], in[1], in[2], in[3], actual);
            EXPECT_TRUE(withinRounding(actual, expected)) << typeToString(expected.type());
            GpuMat inPlace = uploadAsRoi(random, in[1]);
            warpcv::blendLinear(in[0], inPlace, uploadAsRoi(random, in[2]), in[3], inPlace);
            EXPECT_TRUE(identical(Mat(inPlace), actual));
        }
    }
}

TEST(BlendLinear, BytesAreRoundedDownAndSaturate)
{
    Mat actual;
    warpcv::blendLinear(Matx<uchar, 1, 4>(10, 200, 0, 9), Matx<uchar, 1, 4>(13, 0, 200, 9),
                        Matx14f(1, 2, 2, 0), Matx14f(9, -1, -1, 0), actual);
    EXPECT_TRUE(identical(actual, Mat(Matx<uchar, 1, 4>(12, 255, 0, 0))));
}

TEST(BlendLinear, WeightsMustFit)
{
    const Mat image = Mat::zeros(3, 4, CV_8UC3);
    const Mat weights = Mat::zeros(3, 4, CV_32F);
    Mat dst;
    EXPECT_TRUE(
        refuses([&] { warpcv::blendLinear(image, image, image, weights, dst); }, "weights1"));
    EXPECT_TRUE(refuses([&] { warpcv::blendLinear(image, image, weights, weights.row(0), dst); },
                        "weights2"));
}

} // namespace
