// SPDX-License-Identifier: Apache-2.0
// The conventions that are kept from cv::cuda, cases that it gets wrong, and refused arguments.
#include "arithm/elementwise/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <climits>

namespace {

using namespace support;
using cv::Mat;
using cv::noArray;
using cv::Scalar;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

class Traps : public testing::Test {
protected:
    static Mat row(int type, const std::vector<double>& values)
    {
        return inDepth(Mat(values).reshape(CV_MAT_CN(type), 1), CV_MAT_DEPTH(type));
    }

    static GpuMat of(int type, const std::vector<double>& values)
    {
        return GpuMat(row(type, values));
    }

    testing::AssertionResult gave(int type, const std::vector<double>& values) const
    {
        return identical(Mat(dst), row(type, values));
    }

    GpuMat dst;
};

TEST_F(Traps, DivisionByZeroGivesZeroAndIntegersTruncate)
{
    warpcv::divide(of(CV_32F, {1, 0, -3}), of(CV_32F, {0, 0, 2}), dst);
    EXPECT_TRUE(gave(CV_32F, {0, 0, -1.5}));
    warpcv::divide(of(CV_16S, {7, -7, 5, -32768}), of(CV_16S, {4, 4, 0, -1}), dst);
    EXPECT_TRUE(gave(CV_16S, {1, -1, 0, 32767}));
    warpcv::divide(of(CV_16S, {7, -7}), Scalar(4), dst);
    EXPECT_TRUE(gave(CV_16S, {2, -2}));
    warpcv::divide(of(CV_16S, {7}), of(CV_8U, {4}), dst, 1, CV_16S);
    EXPECT_TRUE(gave(CV_16S, {2}));
}

TEST_F(Traps, ABareNumberIsChannelZeroExceptInMinAndMax)
{
    warpcv::add(of(CV_8UC3, {1, 2, 3}), 10, dst);
    EXPECT_TRUE(gave(CV_8UC3, {11, 2, 3}));
    warpcv::min(of(CV_8UC3, {1, 20, 30, 40, 5, 60}), 10, dst);
    EXPECT_TRUE(gave(CV_8UC3, {1, 10, 10, 10, 5, 10}));
    warpcv::add(of(CV_8UC3, {1, 2, 3}), cv::Vec3b(1, 2, 3), dst);
    EXPECT_TRUE(gave(CV_8UC3, {2, 4, 6}));
}

TEST_F(Traps, AComparedScalarIsTakenExactlyAsOnTheCpu)
{
    for (const int depth : {CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_32F}) {
        const GpuMat image = of(depth, {-2147483648.0, -129, -11, -1, 0, 10, 11, 127, 255, 65535,
                                        16777217, 2147483520});
        for (const double scalar : {10.6, 10.4, 10.5, 11 - 1e-9, -10.6, -0.5, 254.5, 255.5, 300.0,
                                    -300.0, 16777216.5, 1e12}) {
            for (int cmpop = cv::CMP_EQ; cmpop <= cv::CMP_NE; ++cmpop) {
                SCOPED_TRACE(cv::format("depth %d, scalar %.10g, cmpop %d", depth, scalar, cmpop));
                const Mat values = withDepth(Mat(image), CV_64F);
                // The CPU, too, compares floats with the nearest float.
                const Mat meant(values.size(), CV_64F,
                                depth == CV_32F ? static_cast<float>(scalar) : scalar);
                Mat expected;
                cv::compare(values, meant, expected, cmpop);
                warpcv::compare(image, scalar, dst, cmpop);
                ASSERT_TRUE(identical(Mat(dst), expected));
                cv::compare(meant, values, expected, cmpop);
                warpcv::compare(scalar, image, dst, cmpop);
                ASSERT_TRUE(identical(Mat(dst), expected));
            }
        }
    }
    warpcv::compare(of(CV_16F, {2048, 65504}), 2048.5, dst, cv::CMP_LT);
    EXPECT_TRUE(gave(CV_8U, {255, 0}));
}

TEST_F(Traps, SignedBytesAreComparedWithASaturatedUnsignedByteAsInStock)
{
    warpcv::compare(of(CV_8S, {127, 126}), 200, dst, cv::CMP_EQ);
    EXPECT_TRUE(gave(CV_8U, {255, 0}));
}

TEST_F(Traps, ADtypeIsADepthOrAnOrdinaryType)
{
    const GpuMat image = of(CV_8U, {1, 2});
    warpcv::add(image, image, dst, cv::noArray(), CV_16SC3);
    EXPECT_TRUE(gave(CV_16S, {2, 4}));
    for (const int dtype : {99, 1 << 20}) {
        EXPECT_TRUE(
            refuses([&] { warpcv::add(image, image, dst, cv::noArray(), dtype); }, "dtype"));
        EXPECT_TRUE(refuses([&] { warpcv::convertTo(image, dst, dtype); }, "rtype"));
        EXPECT_TRUE(
            refuses([&] { warpcv::reduce(image, dst, 0, cv::REDUCE_SUM, dtype); }, "dtype"));
        EXPECT_TRUE(refuses([&] { warpcv::createBoxFilter(CV_8U, dtype, {3, 3}); }, "dstType"));
    }
    const GpuMat bands(Mat(1, 2, CV_8UC(13), std::vector<uchar>(26).data()).clone());
    warpcv::add(bands, bands, dst, cv::noArray(), CV_16SC(13));
    EXPECT_EQ(dst.type(), CV_16SC(13));
}

TEST_F(Traps, AFactorForEachPixelObeysScaleAndDtype)
{
    const GpuMat pixel = of(CV_8UC4, {1, 3, 200, 0});
    warpcv::multiply(pixel, of(CV_32F, {0.5}), dst, 4);
    EXPECT_TRUE(gave(CV_8UC4, {2, 6, 255, 0}));
    warpcv::divide(pixel, of(CV_32F, {4}), dst, 10, CV_32F);
    EXPECT_TRUE(gave(CV_32FC4, {2.5, 7.5, 500, 0}));
}

TEST_F(Traps, NaNLosesAndComparesUnequal)
{
    const GpuMat a = of(CV_32F, {NAN, 1});
    warpcv::max(a, of(CV_32F, {2, NAN}), dst);
    EXPECT_TRUE(gave(CV_32F, {2, 1}));
    warpcv::compare(a, a, dst, cv::CMP_NE);
    EXPECT_TRUE(gave(CV_8U, {255, 0}));
    warpcv::compare(a, a, dst, cv::CMP_GE);
    EXPECT_TRUE(gave(CV_8U, {0, 255}));
    warpcv::inRange(of(CV_32F, {NAN, -NAN, INFINITY, -0.0}), -INFINITY, INFINITY, dst);
    EXPECT_TRUE(gave(CV_8U, {0, 0, 255, 255}));
}

TEST_F(Traps, AFactorForEachPixel)
{
    const GpuMat factors = of(CV_32F, {2.5, 0});
    warpcv::multiply(of(CV_8UC4, {1, 3, 200, 0, 1, 2, 3, 4}), factors, dst);
    EXPECT_TRUE(gave(CV_8UC4, {2, 8, 255, 0, 0, 0, 0, 0}));
    warpcv::divide(of(CV_16SC4, {5, -10, 100, 0, 1, 2, 3, 4}), factors, dst);
    EXPECT_TRUE(gave(CV_16SC4, {2, -4, 40, 0, 0, 0, 0, 0}));
}

TEST_F(Traps, IntegersSaturateAndKeepEveryBit)
{
    warpcv::multiply(of(CV_16U, {65535}), of(CV_16U, {65535}), dst);
    EXPECT_TRUE(gave(CV_16U, {65535}));
    warpcv::multiply(of(CV_32S, {100000}), of(CV_32S, {100000}), dst, 1, CV_32F);
    EXPECT_TRUE(gave(CV_32F, {1e10}));
    warpcv::add(of(CV_32S, {INT_MAX, INT_MIN}), of(CV_32S, {1, -1}), dst);
    EXPECT_TRUE(gave(CV_32S, {INT_MAX, INT_MIN}));
    warpcv::add(of(CV_32S, {16777217}), 2, dst);
    EXPECT_TRUE(gave(CV_32S, {16777219}));
    warpcv::abs(of(CV_16S, {-32768}), dst);
    EXPECT_TRUE(gave(CV_16S, {32767}));
    warpcv::threshold(of(CV_8U, {0, 50}), dst, -1, 300, cv::THRESH_BINARY);
    EXPECT_TRUE(gave(CV_8U, {255, 255}));
    warpcv::inRange(of(CV_8U, {2, 3, 255}), 2.5, 300, dst);
    EXPECT_TRUE(gave(CV_8U, {0, 255, 255}));
}

TEST_F(Traps, RootsAndLogarithmsOfIntegersAreTruncatedWhereverTheImageIs)
{
    for (const int offset : {0, 1}) {
        const GuardedImage src(Mat(4, 64, CV_8U, Scalar(15)), {offset, 0, 0});
        warpcv::sqrt(src.view(), dst);
        EXPECT_TRUE(identical(Mat(dst), Mat(4, 64, CV_8U, Scalar(3))));
        warpcv::log(src.view(), dst);
        EXPECT_TRUE(identical(Mat(dst), Mat(4, 64, CV_8U, Scalar(2))));
    }
}

TEST_F(Traps, ExponentialsAndPowersOfIntegersAreRounded)
{
    warpcv::exp(of(CV_8U, {1, 2, 6}), dst);
    EXPECT_TRUE(gave(CV_8U, {3, 7, 255}));
    warpcv::pow(of(CV_16U, {15, 3}), 0.5, dst);
    EXPECT_TRUE(gave(CV_16U, {4, 2}));
}

TEST_F(Traps, BitwiseScalarsMayBeNegativeOrFloatOrOfTwoChannels)
{
    warpcv::bitwise_and(of(CV_16SC2, {-1, 7}), Scalar(-2, 5), dst);
    EXPECT_TRUE(gave(CV_16SC2, {-2, 5}));
    warpcv::bitwise_and(of(CV_16S, {0x1234}), Scalar(0xFF00), dst);
    EXPECT_TRUE(gave(CV_16S, {0x1200}));
    warpcv::bitwise_xor(of(CV_32F, {1.5}), Scalar(-0.0), dst);
    EXPECT_TRUE(gave(CV_32F, {-1.5}));
}

TEST_F(Traps, HalfFloatsAtTheirLimits)
{
    warpcv::convertTo(of(CV_32F, {65504, 1e5, 1e-8, NAN, -0.0}), dst, CV_16F);
    warpcv::convertTo(dst, dst, CV_32F);
    EXPECT_TRUE(nearlyExact(Mat(dst), row(CV_32F, {65504, INFINITY, 0, NAN, 0})));
    EXPECT_TRUE(std::signbit(Mat(dst).at<float>(4)));
    for (const int depth : {CV_32F, CV_64F}) {
        warpcv::convertTo(of(depth, {NAN, INFINITY, -INFINITY, 2.5, 3.5}), dst, CV_8U);
        EXPECT_TRUE(gave(CV_8U, {0, 255, 0, 2, 4}));
    }
}

TEST_F(Traps, BoundsBetweenTwoHalfFloats)
{
    warpcv::inRange(of(CV_16F, {2048, 2050, 3000, 3002}), 2048.9, 3001.9, dst);
    EXPECT_TRUE(gave(CV_8U, {0, 255, 255, 0}));
    warpcv::inRange(of(CV_16F, {-INFINITY, -65504, 0, INFINITY}), -1e9, 1e9, dst);
    EXPECT_TRUE(gave(CV_8U, {0, 255, 255, 0}));
}

TEST_F(Traps, VectorsAndSmallMatricesAreHostArrays)
{
    std::vector<float> roots;
    warpcv::sqrt(std::vector<float>{4, 9}, roots);
    EXPECT_EQ(roots, (std::vector<float>{2, 3}));
    cv::Matx12f range;
    warpcv::findMinMax(cv::Matx22f(5, -1, 7, 0), range);
    EXPECT_EQ(range, cv::Matx12f(-1, 7));
    EXPECT_TRUE(refuses([&] { warpcv::sqrt(of(CV_8U, {4, 9}), roots); }, "does not fit"));
    EXPECT_TRUE(refuses([&] { warpcv::sqrt(of(CV_32F, {4, 9, 1}), range); }, "does not fit"));
}

// A cudev::GpuMat_ is passed as such an output.
TEST_F(Traps, AnOutputOfFixedTypeIsCreated)
{
    dst = GpuMat(0, 0, CV_32F);
    dst.flags = Mat::MAGIC_VAL + CV_32F;
    const cv::_OutputArray typed(cv::_InputArray::FIXED_TYPE + cv::_InputArray::CUDA_GPU_MAT +
                                     cv::ACCESS_WRITE + CV_32F,
                                 &dst);
    EXPECT_TRUE(refuses([&] { warpcv::sqr(of(CV_8U, {3}), typed); }, "does not fit"));
    warpcv::sqr(of(CV_32F, {3}), typed);
    EXPECT_TRUE(gave(CV_32F, {9}));
}

TEST_F(Traps, AHostResultKeepsItsChannels)
{
    Mat result;
    warpcv::threshold(row(CV_8UC3, {1, 9, 5}), result, 4, 7, cv::THRESH_BINARY);
    EXPECT_TRUE(identical(result, row(CV_8UC3, {0, 7, 7})));
}

TEST_F(Traps, MoreThanFourChannels)
{
    const GpuMat src = of(CV_8UC(5), {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
    warpcv::add(src, src, dst, of(CV_8U, {0, 1}));
    EXPECT_TRUE(gave(CV_8UC(5), {0, 0, 0, 0, 0, 12, 14, 16, 18, 20}));
}

TEST_F(Traps, ATallProduct)
{
    const Mat column = randomImage(cv::theRNG(), {1, 524'281}, CV_32F);
    const GuardedImage src(column, {0, 1, 0});
    warpcv::multiply(src.view(), src.view(), dst);
    EXPECT_TRUE(identical(Mat(dst), column.mul(column)));
}

TEST_F(Traps, OtsuEqualsTheCpusEvenOnTies)
{
    Mat twoLevels(16, 16, CV_8U, Scalar(10));
    twoLevels.colRange(0, 8) = 200;
    std::vector<Mat> images{twoLevels, Mat(16, 16, CV_8U, Scalar(77))};
    cv::RNG random(6);
    for (int i = 0; i < 30; ++i)
        images.emplace_back(randomImage(random, randomSize(random, 200), CV_8U) &
                            random.uniform(1, 256));
    for (const Mat& image : images) {
        Mat expected;
        constexpr int kType = cv::THRESH_TOZERO | cv::THRESH_OTSU;
        EXPECT_EQ(warpcv::threshold(uploadAsRoi(random, image), dst, 0, 255, kType),
                  cv::threshold(image, expected, 0, 255, kType));
        EXPECT_TRUE(identical(Mat(dst), expected));
    }
}

// Here a grey level times its count does not fit in 32 bits.
TEST_F(Traps, OtsuOfALargeBrightImage)
{
    Mat image(4200, 4200, CV_8U, Scalar(250));
    image.rowRange(0, 40) = 20;
    image.rowRange(40, 80) = 140;
    Mat expected;
    EXPECT_EQ(warpcv::threshold(GpuMat(image), dst, 0, 255, cv::THRESH_OTSU),
              cv::threshold(image, expected, 0, 255, cv::THRESH_OTSU));
}

TEST_F(Traps, FloatPowersAreWithinTheirStatedError)
{
    const Mat bases = cv::abs(randomImage(cv::theRNG(), {500, 20}, CV_32F));
    for (const double power : {2.2, -3.0, 0.45, 7.5}) {
        warpcv::pow(GpuMat(bases), power, dst);
        const double asAFloat = static_cast<float>(power);
        const auto errorOverBound = [=](double base, double actual) {
            const double exact = std::pow(base, asAFloat);
            return std::abs(actual / exact - 1) / (3e-7 + 1.5e-7 * std::abs(std::log2(exact)));
        };
        EXPECT_LE(cv::norm(evaluate(errorOverBound, bases, Mat(dst), CV_64F), cv::NORM_INF), 1)
            << power;
    }
}

TEST_F(Traps, FloatAnglesAreThoseOfAtan2)
{
    Mat x = randomImage(cv::theRNG(), {500, 20}, CV_32F) - 150;
    Mat y = randomImage(cv::theRNG(), x.size(), CV_32F) - 150;
    const std::vector<double> special{0, -0.0, 1, -1, 1e-30, 3e38, INFINITY, -INFINITY, NAN};
    cv::repeat(row(CV_32F, special), 9, 1).copyTo(x(cv::Rect(0, 0, 9, 9)));
    cv::repeat(row(CV_32F, special).t(), 1, 9).copyTo(y(cv::Rect(0, 0, 9, 9)));
    warpcv::phase(GpuMat(x), GpuMat(y), dst);
    const auto angle = [](double across, double down) {
        const double signedAngle = static_cast<float>(std::atan2(down, across));
        return signedAngle < 0 ? signedAngle + CV_2PI : signedAngle;
    };
    EXPECT_TRUE(nearlyExact(Mat(dst), evaluate(angle, x, y, CV_32F)));
}

TEST_F(Traps, PolarFormsOfEveryLayout)
{
    for (const int depth : {CV_32F, CV_64F}) {
        const int pairs = CV_MAKETYPE(depth, 2);
        const auto near = [](const GpuMat& actual, int type, const std::vector<double>& values) {
            return within(Mat(actual), row(type, values), 1e-4);
        };
        GpuMat second;
        warpcv::magnitude(of(pairs, {3, 5}), of(pairs, {4, 12}), dst);
        EXPECT_TRUE(gave(pairs, {5, 13}));
        warpcv::magnitude(of(pairs, {3, 4}), dst);
        EXPECT_TRUE(gave(depth, {5}));
        warpcv::magnitudeSqr(of(depth, {3}), of(depth, {4}), dst);
        EXPECT_TRUE(gave(depth, {25}));
        warpcv::phase(of(pairs, {0, -2, 0, 0}), dst, true);
        EXPECT_TRUE(near(dst, depth, {270, 0}));
        warpcv::cartToPolar(of(pairs, {-2, 0}), dst, true);
        EXPECT_TRUE(near(dst, pairs, {2, 180}));
        warpcv::cartToPolar(of(depth, {0}), of(depth, {3}), dst, second);
        EXPECT_TRUE(near(dst, depth, {3}) && near(second, depth, {CV_PI / 2}));
        warpcv::polarToCart(noArray(), of(depth, {60}), dst, second, true);
        EXPECT_TRUE(near(dst, depth, {0.5}) && near(second, depth, {std::sqrt(0.75)}));
        warpcv::polarToCart(of(pairs, {2, CV_PI}), dst);
        EXPECT_TRUE(near(dst, pairs, {-2, 0}));
    }
}

TEST_F(Traps, ATableOnTheDeviceIsShared)
{
    GpuMat table(Mat::zeros(1, 256, CV_8U));
    const cv::Ptr<cv::cuda::LookUpTable> lookUp = warpcv::createLookUpTable(table);
    warpcv::setTo(table, 9);
    lookUp->transform(of(CV_8U, {1, 2}), dst);
    EXPECT_TRUE(gave(CV_8U, {9, 9}));
    warpcv::createLookUpTable(std::vector<float>(256, 0.5F))->transform(of(CV_8U, {1}), dst);
    EXPECT_TRUE(gave(CV_32F, {0.5}));
}

TEST_F(Traps, BadArgumentsLeaveTheOutputAlone)
{
    dst = of(CV_16S, {42});
    const GpuMat a = of(CV_8U, {1, 2});
    const GpuMat floats = of(CV_32F, {1, 2});
    const GpuMat shorter = of(CV_8U, {1});
    const std::pair<std::function<void()>, const char*> cases[] = {
        {[&] { warpcv::add(a, shorter, dst); }, "src2 is 1x1"},
        {[&] {
             warpcv::add(a, of(CV_8UC2, {1, 2, 3, 4}), dst);
         },
         "channels"},
        {[&] { warpcv::add(a, floats, dst); }, "dtype"},
        {[&] { warpcv::add(Scalar(1), 2, dst); }, "both scalars"},
        {[&] { warpcv::add(a, cv::Matx33d(), dst); }, "at most 4"},
        {[&] { warpcv::add(a, a, dst, shorter); }, "mask is 1x1"},
        {[&] { warpcv::add(a, a, dst, floats); }, "mask is CV_32FC1"},
        {[&] { warpcv::multiply(a, a, dst, NAN); }, "scale"},
        {[&] { warpcv::absdiff(a, floats, dst); }, "src2 is CV_32FC1"},
        {[&] { warpcv::addWeighted(a, INFINITY, a, 1, 0, dst); }, "alpha"},
        {[&] { warpcv::scaleAdd(a, 1, Scalar(1), dst); }, "both be images"},
        {[&] { warpcv::pow(a, NAN, dst); }, "power"},
        {[&] { warpcv::compare(a, a, dst, 6); }, "cmpop"},
        {[&] { warpcv::threshold(a, dst, 0, 1, cv::THRESH_TRIANGLE); }, "type is 16"},
        {[&] { warpcv::threshold(a, dst, NAN, 1, cv::THRESH_BINARY); }, "thresh"},
        {[&] { warpcv::threshold(floats, dst, 0, 1, cv::THRESH_OTSU); }, "CV_32FC1"},
        {[&] { warpcv::rshift(a, Scalar(-1), dst); }, "val[0]"},
        {[&] { warpcv::convertTo(a, dst, CV_32F, 1, NAN); }, "beta"},
        {[&] { warpcv::cartToPolar(floats, floats, dst, dst); }, "overlaps"},
        {[&] { warpcv::setTo(GpuMat(), 1); }, "empty"},
        {[&] { warpcv::createLookUpTable(a); }, "256"},
    };
    for (const auto& [call, cause] : cases)
        EXPECT_TRUE(refuses(call, cause));
    EXPECT_TRUE(gave(CV_16S, {42}));
}

} // namespace
