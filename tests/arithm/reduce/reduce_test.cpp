// SPDX-License-Identifier: Apache-2.0
#include "arithm/elementwise/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <cfloat>
#include <climits>

namespace {

using namespace support;
using cv::Mat;
using cv::Point;
using cv::Scalar;
using cv::Size;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

class Reductions : public testing::TestWithParam<int> {
protected:
    static int depth() { return GetParam(); }

    struct Case {
        Mat exact, mask;
        GpuMat src, deviceMask;
    };

    /// Images for one block and for several, each with and without a mask.
    std::vector<Case> cases(int channels)
    {
        std::vector<Case> all;
        for (const Size size : {randomSize(random, 20), Size(311, 97)}) {
            const Mat image = randomImage(random, size, CV_MAKETYPE(depth(), channels));
            Mat mask = randomMask(random, size);
            mask.at<uchar>(0, 0) = 1;
            all.push_back({inDoubles(image), {}, uploadAsRoi(random, image), GpuMat()});
            all.push_back(
                {inDoubles(image), mask, uploadAsRoi(random, image), uploadAsRoi(random, mask)});
        }
        return all;
    }

    /// Integer depths get no tolerance beyond `share`. Floats get more, for the order of additions.
    static testing::AssertionResult agree(const Scalar& actual, const Scalar& expected,
                                          double share = 0)
    {
        return withinShare(Mat(actual), Mat(expected), depth() <= CV_32S ? share : share + 1e-12);
    }

    cv::RNG random{8};
};

TEST_P(Reductions, SumsAndMoments)
{
    for (int channels = 1; channels <= 4; ++channels) {
        for (const Case& one : cases(channels)) {
            Mat selected = Mat::zeros(one.exact.size(), one.exact.type());
            one.exact.copyTo(selected, one.mask);
            EXPECT_TRUE(agree(warpcv::sum(one.src, one.deviceMask), cv::sum(selected)));
            EXPECT_TRUE(agree(warpcv::absSum(one.src, one.deviceMask), cv::sum(cv::abs(selected))));
            EXPECT_TRUE(
                agree(warpcv::sqrSum(one.src, one.deviceMask), cv::sum(selected.mul(selected))));
            Scalar ours[2];
            Scalar cpus[2];
            warpcv::meanStdDev(one.src, ours[0], ours[1], one.deviceMask);
            cv::meanStdDev(one.exact, cpus[0], cpus[1], one.mask);
            EXPECT_TRUE(agree(ours[0], cpus[0], 1e-12));
            EXPECT_TRUE(agree(ours[1], cpus[1], 1e-12));
        }
    }
}

TEST_P(Reductions, Norms)
{
    for (const Case& one : cases(3)) {
        const Mat other = randomImage(random, one.src.size(), one.src.type());
        for (const int type : {cv::NORM_INF, cv::NORM_L1, cv::NORM_L2, cv::NORM_L2SQR}) {
            EXPECT_TRUE(agree(warpcv::norm(one.src, type, one.deviceMask),
                              cv::norm(one.exact, type, one.mask)))
                << type;
            // The maximum absolute difference of floats is rounded to a float.
            const double share = type == cv::NORM_INF && depth() > CV_32S ? FLT_EPSILON : 0;
            EXPECT_TRUE(agree(warpcv::norm(one.src, uploadAsRoi(random, other), type),
                              cv::norm(one.exact, inDoubles(other), type), share))
                << type;
        }
    }
}

TEST_P(Reductions, ExtremesAndTheirFirstPlaces)
{
    for (const Case& one : cases(1)) {
        // Few levels, so that each extreme occurs many times.
        const Mat coarse =
            evaluate([](double x, double) { return std::floor(std::fmod(x, 5)); }, one.exact);
        for (const Mat& exact : {one.exact, coarse}) {
            const GpuMat src = uploadAsRoi(random, inDepth(exact, depth()));
            cv::Vec2d ours;
            cv::Vec2d cpus;
            std::array<Point, 2> ourPlaces;
            std::array<Point, 2> cpuPlaces;
            cv::minMaxLoc(exact, &cpus[0], &cpus[1], cpuPlaces.data(), &cpuPlaces[1], one.mask);
            warpcv::minMaxLoc(src, &ours[0], &ours[1], ourPlaces.data(), &ourPlaces[1],
                              one.deviceMask);
            EXPECT_EQ(ours, cpus);
            EXPECT_EQ(ourPlaces, cpuPlaces);
            warpcv::minMax(src, &ours[1], &ours[0], one.deviceMask);
            EXPECT_EQ(ours, cv::Vec2d(cpus[1], cpus[0]));
            EXPECT_EQ(warpcv::countNonZero(src), cv::countNonZero(exact));
        }
    }
}

TEST_P(Reductions, Normalize)
{
    for (const Case& one : cases(2)) {
        const Mat flatMask =
            one.mask.empty()
                ? Mat()
                : cv::repeat(one.mask.reshape(1, 1).t(), 1, 2).reshape(1, one.mask.rows);
        for (const int type : {cv::NORM_INF, cv::NORM_L1, cv::NORM_L2, cv::NORM_MINMAX}) {
            Mat expected;
            cv::normalize(one.exact.reshape(1), expected, 250, -3, type, CV_64F, flatMask);
            for (const int dtype : {CV_8U, CV_32F}) {
                GpuMat dst(Mat(one.src.size(), CV_MAKETYPE(dtype, 2), Scalar::all(9)));
                warpcv::normalize(one.src, dst, 250, -3, type, dtype, one.deviceMask);
                EXPECT_TRUE(withinRounding(Mat(dst), inDepth(expected.reshape(2), dtype))) << type;
            }
        }
    }
}

TEST_P(Reductions, ToARowOrAColumn)
{
    for (int channels = 1; channels <= 4; ++channels) {
        const Mat image = randomImage(random, channels % 2 == 0 ? Size(9, 70) : Size(330, 6),
                                      CV_MAKETYPE(depth(), channels));
        const GpuMat src = uploadAsRoi(random, image);
        for (int operation = cv::REDUCE_SUM; operation <= cv::REDUCE_SUM2; ++operation) {
            for (const int dim : {0, 1}) {
                Mat expected;
                cv::reduce(inDoubles(image), expected, dim, operation);
                GpuMat dst;
                const int out = pick(random, {-1, CV_32F, CV_64F});
                warpcv::reduce(src, dst, dim, operation, out);
                EXPECT_TRUE(nearlyExact(Mat(dst), inDepth(expected, out < 0 ? depth() : out), 1000))
                    << operation << " along " << dim;
            }
        }
    }
}

TEST_P(Reductions, Integrals)
{
    // One size is wider than a block, and one is tall enough for bands above the minimum height.
    const Size sizes[] = {{4200, 5}, {3, 1100}, {1100, 3}, {37, 9}};
    for (int channels = 1; channels <= 4; ++channels) {
        const Mat image = randomImage(random, sizes[channels - 1], CV_MAKETYPE(depth(), channels));
        Mat sums;
        Mat squares;
        cv::integral(inDoubles(image), sums, squares);
        const double share = depth() <= CV_32S ? 0 : 1e-12;
        GpuMat dst;
        warpcv::integral(uploadAsRoi(random, image), dst);
        EXPECT_TRUE(
            withinShare(Mat(dst), inDepth(sums, depth() == CV_8U ? CV_32S : CV_64F), share));
        warpcv::sqrIntegral(uploadAsRoi(random, image), dst);
        EXPECT_TRUE(withinShare(Mat(dst), squares, share));
    }
}

TEST_P(Reductions, OfANarrowAndTallImage)
{
    const int channels = depth() % 4 + 1;
    const Mat image = randomImage(random, {13, 5003}, CV_MAKETYPE(depth(), channels));
    const GpuMat src = uploadAsRoi(random, image);
    Mat expected;
    GpuMat dst;
    for (const int operation : {cv::REDUCE_SUM, cv::REDUCE_MAX}) {
        cv::reduce(inDoubles(image), expected, 0, operation);
        warpcv::reduce(src, dst, 0, operation, CV_64F);
        EXPECT_TRUE(withinShare(Mat(dst), expected, 1e-12)) << operation;
    }
    cv::integral(inDoubles(image), expected);
    warpcv::integral(src, dst);
    EXPECT_TRUE(withinShare(inDoubles(Mat(dst)), expected, depth() <= CV_32S ? 0 : 1e-12));
}

INSTANTIATE_TEST_SUITE_P(Depths, Reductions, testing::ValuesIn(kEveryDepth));

TEST(Reduction, GivesTheSameBitsEveryTimeAndAtAnyAlignment)
{
    cv::RNG random(9);
    const Mat image =
        randomImage(random, backend::isEmulator() ? Size(300, 90) : Size(1920, 1080), CV_64FC1);
    const Scalar first = warpcv::sqrSum(GpuMat(image));
    for (int round = 0; round < 10; ++round) {
        backend::setReverseOrder(round % 2 == 0);
        EXPECT_EQ(warpcv::sqrSum(uploadAsRoi(random, image)), first);
    }
}

TEST(Reduction, OfNothing)
{
    const GpuMat src(Mat(3, 3, CV_32F, Scalar(5)));
    const GpuMat mask(Mat::zeros(3, 3, CV_8U));
    const GpuMat nans(Mat(3, 3, CV_32F, Scalar(NAN)));
    for (const auto& [image, selection] : {std::pair(src, mask), std::pair(nans, GpuMat())}) {
        cv::Vec2d range;
        Point place;
        warpcv::minMaxLoc(image, &range[0], &range[1], &place, nullptr, selection);
        EXPECT_EQ(range, cv::Vec2d(FLT_MAX, -FLT_MAX));
        EXPECT_EQ(place, Point(-1, -1));
    }
    EXPECT_EQ(warpcv::norm(src, cv::NORM_INF, mask), 0);
    Scalar mean;
    Scalar deviation;
    warpcv::meanStdDev(src, mean, deviation, mask);
    EXPECT_EQ(mean + deviation, Scalar());
    GpuMat flat;
    warpcv::normalize(src, flat, 2, 9, cv::NORM_MINMAX, -1);
    EXPECT_TRUE(identical(Mat(flat), Mat(3, 3, CV_32F, Scalar(2))));
}

TEST(Reduction, FindsInfinitiesAndPassesOverNaNs)
{
    const GpuMat src(Mat(cv::Matx14f(NAN, INFINITY, INFINITY, NAN)));
    double least = 0;
    Point place;
    warpcv::minMaxLoc(src, &least, nullptr, &place, nullptr);
    EXPECT_EQ(least, INFINITY);
    EXPECT_EQ(place, Point(1, 0));
}

TEST(Reduction, NormsDoNotWrap)
{
    const GpuMat lowest(Mat(1, 1, CV_32S, Scalar(INT_MIN)));
    EXPECT_EQ(warpcv::norm(lowest, cv::NORM_INF), 2147483648.0);
    Mat result;
    warpcv::calcNorm(lowest, result, cv::NORM_INF);
    EXPECT_TRUE(identical(result, Mat(1, 1, CV_32S, Scalar(INT_MAX))));

    const GpuMat white(Mat(3000, 3000, CV_8U, Scalar(255)));
    const GpuMat black(Mat::zeros(3000, 3000, CV_8U));
    EXPECT_EQ(warpcv::norm(white, black, cv::NORM_L1), 255 * 9e6);
    warpcv::calcNormDiff(white, black, result, cv::NORM_L1);
    EXPECT_TRUE(identical(result, Mat(1, 1, CV_32S, Scalar(INT_MAX))));
}

TEST(RectStdDev, OfAWindowWhoseSumReachesTheSignBit)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "too slow to emulate";
    const GpuMat white(Mat(3000, 3000, CV_8U, Scalar(255)));
    GpuMat sums;
    GpuMat squares;
    GpuMat deviations;
    warpcv::integral(white, sums);
    warpcv::sqrIntegral(white, squares);
    warpcv::rectStdDev(sums, squares, deviations, {0, 0, 3000, 3000});
    EXPECT_LT(warpcv::norm(deviations, cv::NORM_INF), 1e-4);
}

TEST(Reduction, NormalizesInPlaceUnderAMask)
{
    GpuMat image(Mat(cv::Matx14f(1, 100, 3, 5)));
    warpcv::normalize(image, image, 0, 8, cv::NORM_MINMAX, -1,
                      Mat(cv::Matx<uchar, 1, 4>(1, 0, 1, 1)));
    EXPECT_TRUE(identical(Mat(image), Mat(cv::Matx14f(0, 100, 4, 8))));
}

TEST(Reduction, IntoPageLockedMemoryNeitherAllocatesNorWaits)
{
    const GpuMat src(Mat(300, 300, CV_8U, Scalar(2)));
    cv::cuda::HostMem values(2, 1, CV_32S);
    cv::cuda::HostMem places(2, 1, CV_32S);
    cv::cuda::Stream stream;
    const auto call = [&] { warpcv::findMinMaxLoc(src, values, places, cv::noArray(), stream); };
    if (const auto graph = backend::capture(stream, call)) {
        graph->replay();
    } else {
        const backend::Activity did = backend::observe(call).value_or(backend::Activity{});
        EXPECT_EQ(did.launches, 1);
        EXPECT_EQ(did.allocations + did.streamWaits + did.deviceWaits, 0);
    }
    stream.waitForCompletion();
    EXPECT_TRUE(identical(values.createMatHeader(), Mat(cv::Vec2i(2, 2))));
    EXPECT_TRUE(identical(places.createMatHeader(), Mat(cv::Vec2i(0, 0))));
}

TEST(Reduction, BadArgumentsLeaveTheOutputAlone)
{
    const Mat before = randomImage(cv::theRNG(), {4, 4}, CV_8U);
    GpuMat dst(before);
    const GpuMat src(before);
    double value = 7;
    const std::pair<std::function<void()>, const char*> cases[] = {
        {[&] { warpcv::sum(GpuMat()); }, "empty"},
        {[&] { warpcv::minMax(GpuMat(), &value, &value); }, "empty"},
        {[&] { warpcv::norm(src, cv::NORM_HAMMING); }, "normType"},
        {[&] { warpcv::norm(src, src.row(0)); }, "src2 is 4x1"},
        {[&] { warpcv::calcSum(src, dst, src.row(0)); }, "mask is 4x1"},
        {[&] { warpcv::calcNormDiff(src, GpuMat(4, 4, CV_16U), dst); }, "src2 is CV_16UC1"},
        {[&] { warpcv::findMinMaxLoc(src, dst, dst); }, "overlaps"},
        {[&] { warpcv::normalize(src, dst, 1, 0, cv::NORM_L2SQR, -1); }, "norm_type"},
        {[&] { warpcv::normalize(src, dst, NAN, 0, cv::NORM_L2, -1); }, "alpha"},
        {[&] { warpcv::reduce(src, dst, 2, cv::REDUCE_SUM); }, "dim"},
        {[&] { warpcv::reduce(src, dst, 0, 5); }, "reduceOp"},
        {[&] { warpcv::rectStdDev(src, src, dst, {}); }, "rect"},
    };
    for (const auto& [call, cause] : cases)
        EXPECT_TRUE(refuses(call, cause));
    EXPECT_TRUE(identical(Mat(dst), before));
    EXPECT_EQ(value, 7);
}

} // namespace
