// SPDX-License-Identifier: Apache-2.0
// Compares with cudafeatures2d, whose own tests of ORB are loose and leave out Hamming distances.
#include "stock/side_by_side.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudafeatures2d.hpp>

#include <map>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

using Described = std::map<std::tuple<int, int, int>, Mat>;

Described describedBy(cuda::ORB& orb, const GpuMat& image)
{
    GpuMat matrix;
    GpuMat rows;
    orb.detectAndComputeAsync(image, noArray(), matrix, rows);
    std::vector<KeyPoint> points;
    orb.convert(matrix, points);
    const Mat descriptors(rows);
    Described found;
    for (int i = 0; i < descriptors.rows; ++i)
        found[{cvRound(points[i].pt.x), cvRound(points[i].pt.y), points[i].octave}] =
            descriptors.row(i);
    return found;
}

TEST(StockFeatures, OrbFindsAndDescribesTheSamePoints)
{
    RNG random(15);
    const Size size(752, 480);
    const GpuMat image(Mat(randomTexture(random, size) / 4 + randomScene(random, size) * 0.75));
    for (const auto& [compared, patch, blurs] :
         {std::tuple(2, 31, false), {2, 31, true}, {3, 31, true}, {4, 21, false}}) {
        const Described stock = describedBy(
            *cuda::ORB::create(500, 1.2F, 8, 31, 0, compared, 0, patch, 20, blurs), image);
        const Described ours = describedBy(
            *warpcv::ORB::create(500, 1.2F, 8, 31, 0, compared, 0, patch, 20, blurs), image);
        double shared = 0;
        double bits = 0;
        for (const auto& [place, descriptor] : stock) {
            if (const auto same = ours.find(place); same != ours.end()) {
                ++shared;
                bits += norm(descriptor, same->second, NORM_HAMMING);
            }
        }
        std::printf("%.0f of %zu points are shared, and differ by %.2f bits on average\n", shared,
                    stock.size(), bits / shared);
        EXPECT_GT(shared, 0.95 * static_cast<double>(stock.size()));
        EXPECT_LT(bits / shared, 1);
    }
}

TEST(StockFeatures, MatchesHaveTheSameLayoutAndDistances)
{
    RNG random(16);
    const GpuMat queries(randomImage(random, {32, 700}, CV_8U));
    const GpuMat trains(randomImage(random, {32, 900}, CV_8U));
    const auto stock = cuda::DescriptorMatcher::createBFMatcher(NORM_HAMMING);
    const auto distancesBy = [&](cuda::DescriptorMatcher& matcher, int k) {
        GpuMat matrix;
        matcher.knnMatchAsync(queries, trains, matrix, k);
        std::vector<std::vector<DMatch>> lists;
        stock->knnMatchConvert(matrix, lists);
        std::vector<float> distances;
        for (const auto& list : lists) {
            for (const DMatch& match : list)
                distances.push_back(match.distance);
        }
        return distances;
    };
    for (const int k : {2, 3})
        EXPECT_EQ(distancesBy(*warpcv::DescriptorMatcher::createBFMatcher(NORM_HAMMING), k),
                  distancesBy(*stock, k));
}

} // namespace
