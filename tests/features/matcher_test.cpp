// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv/matcher.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using warpcv::DescriptorMatcher;
using Lists = std::vector<std::vector<DMatch>>;

double distanceOf(const Mat& a, const Mat& b, int normType)
{
    if (normType != NORM_HAMMING && normType != NORM_HAMMING2)
        return norm(withDepth(a, CV_64F), withDepth(b, CV_64F), normType);
    const int bytes = a.cols * static_cast<int>(a.elemSize());
    return norm(Mat(1, bytes, CV_8U, a.data), Mat(1, bytes, CV_8U, b.data), normType);
}

/// Each query's nearest `k` allowed pairs that are nearer than `radius`.
Lists byDefinition(const Mat& queries, const std::vector<Mat>& trains, int normType, size_t k,
                   const std::vector<Mat>& masks = {}, double radius = DBL_MAX)
{
    Lists lists(queries.rows);
    for (int i = 0; i < queries.rows; ++i) {
        for (int image = 0; image < static_cast<int>(trains.size()); ++image) {
            for (int j = 0; j < trains[image].rows; ++j) {
                const double distance = distanceOf(queries.row(i), trains[image].row(j), normType);
                if (distance < radius && (masks.empty() || masks[image].at<uchar>(i, j) != 0))
                    lists[i].emplace_back(i, j, image, static_cast<float>(distance));
            }
        }
        std::stable_sort(lists[i].begin(), lists[i].end());
        lists[i].resize(std::min(k, lists[i].size()));
    }
    return lists;
}

testing::AssertionResult sameLists(const Lists& actual, const Lists& expected)
{
    const auto same = [](const DMatch& a, const DMatch& b) {
        return a.queryIdx == b.queryIdx && a.trainIdx == b.trainIdx && a.imgIdx == b.imgIdx &&
               std::abs(a.distance - b.distance) <= 1e-5 * b.distance;
    };
    if (actual.size() != expected.size())
        return testing::AssertionFailure() << actual.size() << " lists, not " << expected.size();
    for (size_t i = 0; i < actual.size(); ++i) {
        if (!std::equal(actual[i].begin(), actual[i].end(), expected[i].begin(), expected[i].end(),
                        same))
            return testing::AssertionFailure() << "query " << i << " differs";
    }
    return testing::AssertionSuccess();
}

Lists knnOf(InputArray queries, InputArray trains, int normType, int k)
{
    Lists found;
    DescriptorMatcher::createBFMatcher(normType)->knnMatch(queries, trains, found, k);
    return found;
}

class Matcher : public testing::TestWithParam<std::pair<int, int>> {
protected:
    /// Small whole numbers, so that floats are exact and ties are common.
    Mat descriptors(int rows, int cols)
    {
        Mat1i values(rows, cols);
        random.fill(values, RNG::UNIFORM, depth == CV_8U || depth == CV_16U ? 0 : -100, 100);
        return withDepth(values, depth);
    }

    RNG random{4};
    const int normType = GetParam().first;
    const int depth = GetParam().second;
    const Ptr<DescriptorMatcher> matcher = DescriptorMatcher::createBFMatcher(normType);
};

TEST_P(Matcher, FindsTheNearest)
{
    for (const int length : {1, 7, 32, 61, 128}) {
        const Mat queries = descriptors(random.uniform(1, 150), length);
        const Mat trains = descriptors(random.uniform(1, 300), length);
        for (const int k : {1, 2, 5}) {
            EXPECT_TRUE(sameLists(
                knnOf(uploadAsRoi(random, queries), uploadAsRoi(random, trains), normType, k),
                byDefinition(queries, {trains}, normType, k)))
                << length << ", " << k;
        }
    }
}

TEST_P(Matcher, TakesACollectionWithMasks)
{
    const Mat queries = descriptors(37, 16);
    const std::vector trains{descriptors(70, 16), descriptors(1, 16), descriptors(140, 16)};
    std::vector<Mat> masks;
    for (const Mat& train : trains) {
        masks.push_back(randomSpeckles(random, {train.rows, queries.rows}, 0.5));
        masks.back().row(3) = 0;
    }
    matcher->add(upload(trains));
    Lists found;
    for (const int k : {1, 2, 4}) {
        matcher->knnMatch(queries, found, k, upload(masks));
        EXPECT_TRUE(sameLists(found, byDefinition(queries, trains, normType, k, masks))) << k;
    }
    const Lists nearest = byDefinition(queries, trains, normType, 9, masks);
    const float radius = nearest[0].back().distance + 0.001F;
    matcher->radiusMatch(queries, found, radius, upload(masks));
    EXPECT_TRUE(sameLists(found, byDefinition(queries, trains, normType, SIZE_MAX, masks, radius)));

    matcher->knnMatch(queries, found, 2, upload(masks), true);
    EXPECT_EQ(found.size(), 36U);
    std::vector<DMatch> best;
    matcher->match(queries, best, upload(masks));
    ASSERT_EQ(best.size(), 36U);
    for (const DMatch& match : best)
        EXPECT_TRUE(sameLists({{match}}, {{nearest[match.queryIdx][0]}}));
}

TEST_P(Matcher, CrossCheckKeepsMutualPairs)
{
    const Mat some = descriptors(90, 8);
    const Mat others = descriptors(130, 8);
    const Lists back = byDefinition(others, {some}, normType, 1);
    std::vector<DMatch> expected;
    for (const auto& list : byDefinition(some, {others}, normType, 1)) {
        if (back[list[0].trainIdx][0].trainIdx == list[0].queryIdx)
            expected.push_back(list[0]);
    }
    std::vector<DMatch> found;
    DescriptorMatcher::createBFMatcher(normType, true)->match(some, others, found);
    EXPECT_TRUE(sameLists({found}, {expected}));
}

TEST_P(Matcher, UsesOnlyTheCountedRows)
{
    const Mat queries = descriptors(40, 32);
    const Mat trains = descriptors(200, 32);
    for (const auto& [asked, offered] : {std::pair(25, 130), {1000, 1}, {-1, 50}, {40, 0}}) {
        GpuMat matches;
        matcher->knnMatchCounted(queries, Mat1i(1, 1, asked), trains, Mat1i(1, 1, offered), matches,
                                 2);
        Lists found;
        matcher->knnMatchConvert(matches, found);
        Lists expected = byDefinition(queries, {trains.rowRange(0, offered)}, normType, 2);
        std::fill(expected.begin() + std::clamp(asked, 0, 40), expected.end(), Lists::value_type());
        EXPECT_TRUE(sameLists(found, expected)) << asked << ", " << offered;
    }
}

const std::pair<int, int> kNormsAndDepths[] = {
    {NORM_HAMMING, CV_8U}, {NORM_HAMMING, CV_16U}, {NORM_HAMMING2, CV_8U}, {NORM_HAMMING2, CV_32S},
    {NORM_L1, CV_8U},      {NORM_L1, CV_16S},      {NORM_L1, CV_32F},      {NORM_L2, CV_32F},
    {NORM_L2, CV_8U},      {NORM_L2SQR, CV_32F}};
INSTANTIATE_TEST_SUITE_P(Norms, Matcher, testing::ValuesIn(kNormsAndDepths));

TEST(Matches, TiesGoToTheEarlierRow)
{
    const Mat1b query(1, 32, uchar{0});
    Mat1b trains(100, 32, 255);
    for (const int row : {5, 17, 32, 70})
        trains.row(row) = 1;
    EXPECT_TRUE(sameLists(knnOf(query, trains, NORM_HAMMING, 1), {{{0, 5, 0, 32}}}));
    EXPECT_TRUE(
        sameLists(knnOf(query, trains, NORM_HAMMING, 2), {{{0, 5, 0, 32}, {0, 17, 0, 32}}}));
}

TEST(Matches, ARadiusHoldsAnyNumber)
{
    Lists found;
    DescriptorMatcher::createBFMatcher()->radiusMatch(Mat1f(1, 8, 1), Mat1f(50, 8, 1), found, 0.5F);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].size(), 50U);
}

// Expanding the square into norms and a product would lose these differences.
TEST(Matches, NearDescriptorsFarFromZeroAreToldApart)
{
    RNG random(8);
    Mat1f rows(300, 64);
    random.fill(rows, RNG::UNIFORM, 1000, 1000.25);
    const Mat queries = rows.rowRange(0, 20);
    EXPECT_TRUE(
        sameLists(knnOf(queries, rows, NORM_L2, 2), byDefinition(queries, {rows}, NORM_L2, 2)));
}

TEST(Matches, NothingMatchesANanOrAnEmptyMatrix)
{
    const Mat1f rows({3, 1}, {1, NAN, 4});
    EXPECT_TRUE(sameLists(knnOf(rows, rows, NORM_L2, 3),
                          {{{0, 0, 0, 0}, {0, 2, 0, 3}}, {}, {{2, 2, 0, 0}, {2, 0, 0, 3}}}));
    EXPECT_TRUE(knnOf(Mat(), rows, NORM_L2, 2).empty());
    EXPECT_TRUE(knnOf(rows, Mat(), NORM_L2, 2).empty());
}

TEST(Matches, RefusesWhatDoesNotFit)
{
    const Mat1f rows(4, 8, 0.F);
    EXPECT_TRUE(refuses([&] { knnOf(rows, rows, NORM_HAMMING, 2); }, "CV_32F"));
    EXPECT_TRUE(refuses([&] { knnOf(rows, Mat1b(4, 8), NORM_L1, 2); }, "CV_8U"));
    EXPECT_TRUE(refuses([&] { knnOf(rows, Mat1f(4, 9), NORM_L1, 2); }, "9"));
    EXPECT_TRUE(refuses([&] { knnOf(rows, rows, NORM_L1, 0); }, "k"));
    EXPECT_TRUE(refuses([&] { knnOf(rows, rows, NORM_INF, 1); }, "normType"));
    std::vector<DMatch> found;
    EXPECT_TRUE(refuses(
        [&] { DescriptorMatcher::createBFMatcher()->match(rows, rows, found, Mat1b(4, 5)); },
        "mask"));
}

} // namespace
