// SPDX-License-Identifier: Apache-2.0
// cv::cuda's FAST and ORB classes, through the drop-in, beside the CPU's.
#include "support/checks.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudafeatures2d.hpp>

#include <set>
#include <tuple>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using KeyPoints = std::vector<KeyPoint>;

struct Features {
    Features(Feature2D& detector, InputArray image)
    {
        detector.detectAndCompute(image, noArray(), keypoints, descriptors);
    }

    KeyPoints keypoints;
    Mat descriptors;
};

class DetectorClasses : public testing::Test {
protected:
    RNG random{5};
    const Mat picture = randomTexture(random, {320, 240}) / 2 + randomScene(random, {320, 240}) / 2;
    const GpuMat image{picture};
};

TEST_F(DetectorClasses, FastFindsTheCpusCorners)
{
    const auto setOf = [](Feature2D& detector, InputArray source) {
        KeyPoints found;
        detector.detect(source, found);
        std::set<std::tuple<float, float, float, float>> corners;
        for (const KeyPoint& point : found)
            corners.emplace(point.pt.x, point.pt.y, point.response, point.size);
        return corners;
    };
    for (const bool suppresses : {true, false}) {
        const auto expected = setOf(*FastFeatureDetector::create(12, suppresses), picture);
        const auto detector = cuda::FastFeatureDetector::create(12, suppresses);
        detector->setMaxNumPoints(100000);
        EXPECT_GT(expected.size(), 100U);
        EXPECT_EQ(setOf(*detector, image), expected);
    }
    EXPECT_THROW(cuda::FastFeatureDetector::create(10, true, FastFeatureDetector::TYPE_5_8),
                 Exception);
}

// The first level is the image itself, so there no resize can differ from the CPU's.
TEST_F(DetectorClasses, OrbsDescriptorsAreTheCpus)
{
    for (const auto& [comparing, patch] : {std::pair(2, 31), {3, 31}, {4, 31}, {2, 19}}) {
        const auto onCpu =
            ORB::create(200, 1.2F, 1, 31, 0, comparing, ORB::HARRIS_SCORE, patch, 10);
        const Features expected(*onCpu, picture);
        const auto orb =
            cuda::ORB::create(200, 1.2F, 1, 31, 0, comparing, ORB::HARRIS_SCORE, patch, 10, true);
        const Features found(*orb, image);
        ASSERT_GT(found.keypoints.size(), 100U);
        int shared = 0;
        double bits = 0;
        for (int i = 0; i < found.descriptors.rows; ++i) {
            for (int j = 0; j < expected.descriptors.rows; ++j) {
                const KeyPoint& ours = found.keypoints[i];
                const KeyPoint& theirs = expected.keypoints[j];
                if (ours.pt != theirs.pt)
                    continue;
                ++shared;
                bits += norm(found.descriptors.row(i), expected.descriptors.row(j), NORM_HAMMING);
                EXPECT_NEAR(std::remainder(ours.angle - theirs.angle, 360), 0, 0.05);
                EXPECT_NEAR(ours.response, theirs.response, 1e-4 * std::abs(theirs.response));
            }
        }
        EXPECT_GT(shared, 0.9 * found.descriptors.rows) << comparing << ", " << patch;
        EXPECT_LT(bits / shared, 1) << comparing << ", " << patch;
        EXPECT_EQ(orb->defaultNorm(), comparing == 2 ? NORM_HAMMING : NORM_HAMMING2);
    }
}

TEST_F(DetectorClasses, OrbDescribesGivenKeypointsInTheirOrder)
{
    const Features found(*cuda::ORB::create(100), image);
    KeyPoints reversed(found.keypoints.rbegin(), found.keypoints.rend());
    const auto orb = cuda::ORB::create();
    Mat described;
    orb->compute(image, reversed, described);
    flip(described, described, 0);
    EXPECT_TRUE(identical(described, found.descriptors));
    EXPECT_EQ(orb->getNLevels(), 8);

    GpuMat keypoints;
    orb->detectAsync(image, keypoints);
    GpuMat ten = keypoints.colRange(0, 10);
    GpuMat rows;
    cuda::ORB::create()->computeAsync(image, ten, rows);
    EXPECT_TRUE(identical(Mat(rows), Features(*orb, image).descriptors.rowRange(0, 10)));
}

TEST_F(DetectorClasses, OrbsSettersTakeEffect)
{
    const auto orb = cuda::ORB::create(20, 1.2F, 2);
    EXPECT_EQ(Features(*orb, image).keypoints.size(), 20U);
    orb->setMaxFeatures(80);
    orb->setNLevels(4);
    orb->setScaleFactor(1.3);
    orb->setEdgeThreshold(19);
    orb->setWTA_K(3);
    orb->setScoreType(ORB::FAST_SCORE);
    orb->setPatchSize(21);
    orb->setFastThreshold(8);
    orb->setBlurForDescriptor(true);
    const Features found(*orb, image);
    EXPECT_EQ(found.keypoints.size(), 80U);
    const auto made = cuda::ORB::create(80, 1.3F, 4, 19, 0, 3, ORB::FAST_SCORE, 21, 8, true);
    EXPECT_TRUE(identical(found.descriptors, Features(*made, image).descriptors));
}

TEST_F(DetectorClasses, OrbsDoNotShareSettings)
{
    const auto orb = cuda::ORB::create(100);
    const Features before(*orb, image);
    const Features other(*cuda::ORB::create(100, 1.2F, 8, 31, 0, 2, ORB::HARRIS_SCORE, 15), image);
    EXPECT_TRUE(identical(Features(*orb, image).descriptors, before.descriptors));
    EXPECT_FALSE(identical(other.descriptors, before.descriptors));
}

} // namespace
