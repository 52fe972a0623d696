// SPDX-License-Identifier: Apache-2.0
// Every element-wise function, on every depth and pair of depths, against double precision.
#include "arithm/elementwise/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <climits>

namespace {

using namespace support;
using namespace support::formulas;
using cv::Mat;
using cv::noArray;
using cv::Scalar;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

class OfDepth : public testing::TestWithParam<int> {
protected:
    static int depth() { return GetParam(); }

    /// Noise whose first pixels are the depth's limits and 0.
    Mat noise(int channels = 3, int ofDepth = depth())
    {
        Mat image = randomImage(random, {53, 5}, CV_MAKETYPE(ofDepth, channels));
        if (ofDepth == CV_32S)
            random.fill(image.row(1), cv::RNG::UNIFORM, INT_MIN, INT_MAX);
        const double limit = ofDepth <= CV_32S ? 1e10 : 1000;
        for (int x = 0; x < 9; ++x)
            inDepth(Mat(1, 1, CV_64FC(channels), Scalar::all(limit * random.uniform(-1, 2))),
                    ofDepth)
                .copyTo(image(cv::Rect(x, 0, 1, 1)));
        return image;
    }

    GpuMat onDevice(const Mat& image) { return uploadAsRoi(random, image); }
    Mat result() const { return Mat(dst); }

    cv::RNG random{static_cast<uint64_t>(10 + depth())};
    const Mat a = noise();
    const Mat b = noise();
    const Scalar k{3.25, -100, 41.5, 7};
    GpuMat dst;
};

/// The largest absolute value of any operand, to which a float sum's error is proportional.
double sizeOf(const Mat& a, const Mat& b)
{
    return std::max(cv::norm(a, cv::NORM_INF), cv::norm(b, cv::NORM_INF));
}

TEST_P(OfDepth, SumsAndDifferencesOfEveryMixOfDepths)
{
    for (const int second : kEveryDepth) {
        const Mat other = noise(3, second);
        for (const int out : kEveryDepth) {
            SCOPED_TRACE(cv::format("with depth %d into %d", second, out));
            const bool whole = std::max({depth(), second, out}) <= CV_32S;
            warpcv::add(onDevice(a), onDevice(other), dst, noArray(), out);
            const Mat total = evaluate(sum, a, other, out);
            EXPECT_TRUE(whole ? identical(result(), total) : nearlyExact(result(), total));
            warpcv::subtract(onDevice(a), onDevice(other), dst, noArray(), out);
            EXPECT_TRUE(nearlyExact(result(), evaluate(difference, a, other, out)));
            warpcv::addWeighted(onDevice(a), 0.3, onDevice(other), -1.7, 5, dst, out);
            const auto weighted = [](double x, double y) { return 0.3 * x - 1.7 * y + 5; };
            EXPECT_TRUE(nearlyExact(result(), evaluate(weighted, a, other, out), sizeOf(a, other)));
        }
    }
}

TEST_P(OfDepth, ProductsAndQuotientsOfEveryMixOfDepths)
{
    for (const int second : kEveryDepth) {
        const Mat other = noise(3, second);
        for (const int out : kEveryDepth) {
            SCOPED_TRACE(cv::format("with depth %d into %d", second, out));
            const bool whole = std::max({depth(), second, out}) <= CV_32S;
            warpcv::multiply(onDevice(a), onDevice(other), dst, 1, out);
            const Mat expected = evaluate(product, a, other, out);
            EXPECT_TRUE(whole ? identical(result(), expected) : nearlyExact(result(), expected));
            warpcv::divide(onDevice(a), onDevice(other), dst, 3, out);
            const auto scaled = [](double x, double y) { return quotient(3 * x, y); };
            EXPECT_TRUE(nearlyExact(result(), evaluate(scaled, a, other, out)));
        }
    }
}

TEST_P(OfDepth, AScalarOnEitherSideOfEachNumberOfChannels)
{
    for (int channels = 1; channels <= 4; ++channels) {
        for (const Scalar& scalar : {k, Scalar(3, 0, 200, 255)}) {
            const Mat image = noise(channels);
            const GpuMat src = onDevice(image);
            const Mat constant = filledLike(image, scalar);
            const auto expectBothOrders = [&](const Formula& formula, auto call) {
                call(src, scalar);
                EXPECT_TRUE(nearlyExact(result(), evaluate(formula, image, constant, depth())))
                    << channels;
                call(scalar, src);
                EXPECT_TRUE(nearlyExact(result(), evaluate(formula, constant, image, depth())))
                    << channels;
            };
            using Operand = cv::InputArray;
            expectBothOrders(sum, [&](Operand x, Operand y) { warpcv::add(x, y, dst); });
            expectBothOrders(difference,
                             [&](Operand x, Operand y) { warpcv::subtract(x, y, dst); });
            expectBothOrders(distance, [&](Operand x, Operand y) { warpcv::absdiff(x, y, dst); });
            expectBothOrders(least, [&](Operand x, Operand y) { warpcv::min(x, y, dst); });
            expectBothOrders(greatest, [&](Operand x, Operand y) { warpcv::max(x, y, dst); });
            expectBothOrders([](double x, double y) { return x * y / 2; },
                             [&](Operand x, Operand y) { warpcv::multiply(x, y, dst, 0.5); });
            expectBothOrders([](double x, double y) { return quotient(4 * x, y); },
                             [&](Operand x, Operand y) { warpcv::divide(x, y, dst, 4); });
        }
    }
}

TEST_P(OfDepth, Comparisons)
{
    const Mat constant = depth() == CV_32F ? inDepth(filledLike(a, k), depth()) : filledLike(a, k);
    for (int cmpop = cv::CMP_EQ; cmpop <= cv::CMP_NE; ++cmpop) {
        warpcv::compare(onDevice(a), onDevice(b), dst, cmpop);
        EXPECT_TRUE(identical(result(), evaluate(relation(cmpop), a, b, CV_8U))) << cmpop;
        warpcv::compare(k, onDevice(a), dst, cmpop);
        EXPECT_TRUE(identical(result(), evaluate(relation(cmpop), constant, a, CV_8U))) << cmpop;
    }
    warpcv::min(onDevice(a), onDevice(b), dst);
    EXPECT_TRUE(within(result(), evaluate(least, a, b, depth()), 0));
    warpcv::max(onDevice(a), onDevice(b), dst);
    EXPECT_TRUE(within(result(), evaluate(greatest, a, b, depth()), 0));
    warpcv::absdiff(onDevice(a), onDevice(b), dst);
    EXPECT_TRUE(identical(result(), evaluate(distance, a, b, depth())));
}

TEST_P(OfDepth, ThresholdsInsideAndBeyondTheDepthsRange)
{
    for (int type = cv::THRESH_BINARY; type <= cv::THRESH_TOZERO_INV; ++type) {
        for (const double level : {-1e12, -1.0, 0.0, 90.5, 255.0, 300.0, 1e12}) {
            const double applied = depth() <= CV_32S ? std::floor(level) : level;
            EXPECT_EQ(warpcv::threshold(onDevice(a), dst, level, 300, type), applied);
            const Mat expected =
                evaluate(thresholded(type, 300), a, filledLike(a, Scalar::all(applied)), depth());
            EXPECT_TRUE(identical(result(), expected)) << type << " at " << level;
        }
    }
}

TEST_P(OfDepth, InRange)
{
    const std::pair<Scalar, Scalar> bounds[] = {{{-20, 0, 10, -1e12}, {200, 30000, 1e12, 120}},
                                                {Scalar::all(-0.0), Scalar::all(0)},
                                                {Scalar::all(-1e12), Scalar::all(-40000)},
                                                {Scalar::all(70000), Scalar::all(1e12)},
                                                {Scalar::all(9), Scalar::all(3)},
                                                {Scalar::all(NAN), Scalar::all(100)}};
    for (int channels = 1; channels <= 4; ++channels) {
        const Mat image = noise(channels);
        for (const auto& [lower, upper] : bounds) {
            const Mat inside =
                evaluate(relation(cv::CMP_GE), image, filledLike(image, lower), CV_8U) &
                evaluate(relation(cv::CMP_LE), image, filledLike(image, upper), CV_8U);
            Mat expected;
            cv::inRange(inside, Scalar::all(255), Scalar::all(255), expected);
            warpcv::inRange(onDevice(image), lower, upper, dst);
            EXPECT_TRUE(identical(result(), expected)) << channels << " from " << lower;
        }
    }
}

TEST_P(OfDepth, FunctionsOfOneNumber)
{
    const auto expect = [&](const Mat& src, double (*function)(double)) {
        return nearlyExact(result(), evaluate([=](double x, double) { return function(x); }, src));
    };
    const GpuMat src = onDevice(a);
    warpcv::abs(src, dst);
    EXPECT_TRUE(expect(a, [](double x) { return std::abs(x); }));
    warpcv::sqr(src, dst);
    EXPECT_TRUE(expect(a, [](double x) { return x * x; }));
    warpcv::sqrt(src, dst);
    EXPECT_TRUE(expect(a, [](double x) { return std::sqrt(x); }));
    warpcv::log(src, dst);
    EXPECT_TRUE(expect(a, [](double x) { return std::log(x); }));
    warpcv::pow(src, 3, dst);
    EXPECT_TRUE(expect(a, [](double x) { return x * x * x; }));
    warpcv::pow(src, -0.5, dst);
    EXPECT_TRUE(expect(a, [](double x) { return 1 / std::sqrt(std::abs(x)); }));
    const Mat small = evaluate([](double x, double) { return std::fmod(x, 12); }, a);
    warpcv::exp(onDevice(small), dst);
    EXPECT_TRUE(expect(small, [](double x) { return std::exp(x); }));
}

TEST_P(OfDepth, ConversionToEveryDepth)
{
    for (const int out : kEveryDepth) {
        warpcv::convertTo(onDevice(a), dst, out);
        const Mat expected = inDepth(inDoubles(a), out);
        // The reference converts to 16F through a float, and so rounds twice.
        EXPECT_TRUE(out == CV_16F ? nearlyExact(result(), expected) : identical(result(), expected))
            << out;
        warpcv::convertTo(onDevice(a), dst, out, 0.125, -7);
        EXPECT_TRUE(nearlyExact(result(), inDepth(inDoubles(a) / 8 - Scalar::all(7), out))) << out;
    }
}

TEST_P(OfDepth, BitsWithAScalarOfTheImagesType)
{
    for (int channels = 1; channels <= 4; ++channels) {
        const Mat image = noise(channels);
        const Mat constant = inDepth(filledLike(image, k), depth());
        warpcv::bitwise_and(onDevice(image), k, dst);
        EXPECT_TRUE(identical(result(), image & constant));
        warpcv::bitwise_or(k, onDevice(image), dst);
        EXPECT_TRUE(identical(result(), image | constant));
        warpcv::bitwise_xor(onDevice(image), k, dst);
        EXPECT_TRUE(identical(result(), image ^ constant));
    }
}

TEST_P(OfDepth, ShiftsByAnyCount)
{
    const cv::Scalar_<int> counts(3, 17, 40);
    if (depth() > CV_32S) {
        EXPECT_TRUE(
            refuses([&] { warpcv::lshift(onDevice(a), counts, dst); }, cv::depthToString(depth())));
        return;
    }
    const Mat bits = filledLike(a, {3, 17, 40});
    warpcv::rshift(onDevice(a), counts, dst);
    EXPECT_TRUE(identical(result(),
                          evaluate([](double x, double n) { return std::floor(x / std::exp2(n)); },
                                   a, bits, depth())));
    const double modulus = std::exp2(8 * CV_ELEM_SIZE1(depth()));
    const double lowest = depth() == CV_8U || depth() == CV_16U ? 0 : -modulus / 2;
    const auto wrapped = [&](double x, double n) {
        const double rest = std::fmod(x * std::exp2(n), modulus);
        return rest - modulus * std::floor((rest - lowest) / modulus);
    };
    warpcv::lshift(onDevice(a), counts, dst);
    EXPECT_TRUE(identical(result(), evaluate(wrapped, a, bits, depth())));
}

TEST_P(OfDepth, TablesOfOneChannelOrEach)
{
    for (int channels = 1; channels <= 4; ++channels) {
        const Mat image = noise(channels, channels == 2 ? CV_8S : CV_8U);
        for (const int tableChannels : {1, channels}) {
            const Mat table = randomImage(random, {16, 16}, CV_MAKETYPE(depth(), tableChannels));
            Mat expected;
            cv::LUT(image, table, expected);
            warpcv::createLookUpTable(table)->transform(onDevice(image), dst);
            EXPECT_TRUE(identical(result(), expected));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Elements, OfDepth, testing::ValuesIn(kEveryDepth));

} // namespace
