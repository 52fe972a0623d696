// SPDX-License-Identifier: Apache-2.0
#include "imgproc/color/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;
using cv::Mat;
namespace warpcv = cv::warpcv;

class Demosaicing : public testing::TestWithParam<int> {
protected:
    Mat demosaiced(const Mat& mosaic, int firstCode, int dcn = -1)
    {
        Mat result;
        warpcv::demosaicing(uploadAsRoi(random, mosaic), result, firstCode + GetParam(), dcn);
        return result;
    }

    Mat anyMosaic(int round)
    {
        return randomImage(random, randomSize(random, 150) + cv::Size(2, 2),
                           round % 2 == 0 ? CV_8U : CV_16U);
    }

    cv::RNG random{23};
};

TEST_P(Demosaicing, BilinearIsTheCpusWithRedAndBlueExchanged)
{
    for (int round = 0; round < 6; ++round) {
        const Mat mosaic = anyMosaic(round);
        const Mat bgr = referenceColor(referenceColor(mosaic, cv::COLOR_BayerBG2BGR + GetParam()),
                                       cv::COLOR_BGR2RGB);
        EXPECT_TRUE(identical(demosaiced(mosaic, cv::COLOR_BayerBG2BGR), bgr));
        EXPECT_TRUE(identical(demosaiced(mosaic, cv::COLOR_BayerBG2BGR, 4),
                              referenceColor(bgr, cv::COLOR_BGR2BGRA)));
        EXPECT_TRUE(identical(demosaiced(mosaic, cv::COLOR_BayerBG2GRAY),
                              referenceColor(bgr, cv::COLOR_BGR2GRAY)));
    }
}

// cv::cuda's four grey codes all read one pattern.
TEST_P(Demosaicing, MalvarFollowsThePatternInColourAndGrey)
{
    for (int round = 0; round < 6; ++round) {
        const Mat mosaic = anyMosaic(round);
        const Mat bgr = referenceMalvar(mosaic, GetParam());
        EXPECT_TRUE(identical(demosaiced(mosaic, warpcv::COLOR_BayerBG2BGR_MHT), bgr));
        EXPECT_TRUE(identical(demosaiced(mosaic, warpcv::COLOR_BayerBG2GRAY_MHT),
                              referenceColor(bgr, cv::COLOR_BGR2GRAY)));
    }
}

INSTANTIATE_TEST_SUITE_P(Patterns, Demosaicing, testing::Range(0, 4));

TEST(DemosaicingFaults, EachFunctionKeepsItsChannelOrder)
{
    const Mat rggb = cv::repeat(Mat(cv::Matx<uchar, 2, 2>(200, 100, 100, 20)), 4, 4);
    Mat result;
    warpcv::cvtColor(rggb, result, cv::COLOR_BayerRGGB2BGR);
    EXPECT_TRUE(identical(result, Mat(8, 8, CV_8UC3, {20, 100, 200})));
    warpcv::demosaicing(rggb, result, cv::COLOR_BayerRGGB2BGR);
    EXPECT_TRUE(identical(result, Mat(8, 8, CV_8UC3, {200, 100, 20})));
    EXPECT_TRUE(
        refuses([&] { warpcv::demosaicing(rggb, result, cv::COLOR_GRAY2BGR); }, "Bayer code"));
}

} // namespace
