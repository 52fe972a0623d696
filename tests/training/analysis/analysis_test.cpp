// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"
#include "training/analysis/reference.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using cuda::GpuMatND;

std::vector<Mat> hessianOf(const Mat& image, double sigma, int border = BORDER_DEFAULT)
{
    std::vector<Mat> h(3);
    warpcv::hessianMatrix(image, h[0], h[1], h[2], sigma, border);
    return h;
}

Vec2f eigenvaluesOf(float xx, float xy, float yy)
{
    Mat larger;
    Mat smaller;
    warpcv::hessianEigenvalues(Mat1f(1, 1, xx), Mat1f(1, 1, xy), Mat1f(1, 1, yy), larger, smaller);
    return {larger.at<float>(0), smaller.at<float>(0)};
}

TEST(Hessian, OfAQuadraticIsItsCoefficients)
{
    Mat1d image(61, 61);
    image.forEach([](double& value, const int* at) {
        value = 1.5 * at[1] * at[1] - 2.0 * at[1] * at[0] + 0.25 * at[0] * at[0];
    });
    const std::vector<Mat> h = hessianOf(image, 2);
    EXPECT_NEAR(h[0].at<double>(30, 30), 3, 1e-9);
    EXPECT_NEAR(h[1].at<double>(30, 30), -2, 1e-9);
    EXPECT_NEAR(h[2].at<double>(30, 30), 0.5, 1e-9);
}

TEST(Hessian, EveryDepthAndBorder)
{
    RNG random(1);
    for (const int depth : {CV_8U, CV_8S, CV_16U, CV_16S, CV_16F, CV_32F, CV_64F}) {
        for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border) {
            const Mat image = randomImage(random, randomSize(random, 40) + Size(20, 20),
                                          CV_MAKETYPE(depth, random.uniform(1, 5)));
            const double sigma = pick(random, {0.3, 0.7, 1., 2.5, 6.});
            const std::vector<Mat> actual = hessianOf(image, sigma, border);
            const std::vector<Mat> expected = referenceHessian(image, sigma, border);
            for (int i = 0; i < 3; ++i)
                EXPECT_TRUE(withinShare(actual[i], expected[i], depth == CV_64F ? 1e-12 : 1e-4))
                    << typeToString(image.type()) << ", sigma " << sigma << ", border " << border;
        }
    }
}

TEST(Hessian, BadArgumentsAreNamed)
{
    const GpuMat image(Mat::zeros(4, 4, CV_32F));
    GpuMat one(4, 4, CV_32F);
    GpuMat other;
    EXPECT_TRUE(refuses([&] { hessianOf(Mat(image), 0); }, "sigma"));
    EXPECT_TRUE(refuses([&] { hessianOf(Mat(image), 1, BORDER_TRANSPARENT); }, "borderMode"));
    EXPECT_TRUE(refuses([&] { warpcv::hessianMatrix(image, one, other, one); }, "overlap"));
    EXPECT_TRUE(
        refuses([&] { warpcv::hessianEigenvalues(image, image, image, one, one); }, "overlap"));
    EXPECT_TRUE(refuses([&] { warpcv::hessianEigenvalues(image, image.row(0), image, one, other); },
                        "hxy"));
    EXPECT_TRUE(other.empty());
}

TEST(Hessian, EigenvaluesAreInOrderAndNeitherOverflowNorVanish)
{
    EXPECT_EQ(eigenvaluesOf(-5, 0, -1), Vec2f(-1, -5));
    EXPECT_EQ(eigenvaluesOf(0, 0, 0), Vec2f(0, 0));
    for (const float size : {0x1p-100F, 1.F, 0x1p125F}) {
        const Vec2f values = eigenvaluesOf(3 * size, 4 * size, -3 * size);
        EXPECT_FLOAT_EQ(values[0], 5 * size);
        EXPECT_FLOAT_EQ(values[1], -5 * size);
    }
}

TEST(GaussianImage, KeepsAFractionFarAlongARow)
{
    const Size size(100'003, 2);
    const Point2d centre(100'000.37, -0.4);
    Mat image;
    warpcv::gaussianImage(image, size, centre, {0.6, 2});
    EXPECT_TRUE(within(image, referenceSpot(size, CV_32F, centre, {0.6, 2}, 1), 1e-6));
}

TEST(GaussianImage, ExtremeCentresAndSigmas)
{
    for (const double x : {2., -1e12, 1e18}) {
        for (const double sigma : {1e-30, 1e12, 1e30}) {
            Mat image;
            warpcv::gaussianImage(image, {5, 3}, {x, 1}, {sigma, sigma});
            EXPECT_TRUE(
                within(image, referenceSpot({5, 3}, CV_32F, {x, 1}, {sigma, sigma}, 1), 1e-6))
                << x << ' ' << sigma;
        }
    }
}

TEST(GaussianImage, BadArgumentsAreNamed)
{
    GpuMat image;
    EXPECT_TRUE(refuses([&] { warpcv::gaussianImage(image, {}, {}, {1, 1}); }, "size"));
    EXPECT_TRUE(refuses([&] { warpcv::gaussianImage(image, {2, 2}, {NAN, 0}, {1, 1}); }, "center"));
    EXPECT_TRUE(refuses([&] { warpcv::gaussianImage(image, {2, 2}, {}, {1, 0}); }, "sigma"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::gaussianImage(image, {2, 2}, {}, {1, 1}, 1, CV_64F);
        },
        "ddepth"));
    EXPECT_TRUE(image.empty());
}

TEST(HeatMaps, AMapForEachKeypointInOneLaunch)
{
    RNG random(2);
    for (const int depth : {CV_32F, CV_16F, CV_8U}) {
        const Size size = randomSize(random, 70);
        Mat3f keypoints(3, 5);
        random.fill(keypoints, RNG::UNIFORM, Scalar(-3, -3, 0),
                    Scalar(size.width, size.height, 255));
        std::vector<Mat> expected;
        for (const Vec3f& point : keypoints)
            expected.push_back(referenceSpot(size, depth, {point[0], point[1]}, {2, 2}, point[2]));
        keypoints(0, 1)[0] = NAN;
        keypoints(0, 2)[2] = INFINITY;
        expected[1] = expected[2] = Mat::zeros(size, depth);

        const GpuMat points = uploadAsRoi(random, keypoints);
        const GpuMatND maps({3, 5, size.height, size.width}, depth);
        cuda::Stream stream;
        EXPECT_TRUE(onlyLaunchesOnce(
            stream, [&] { warpcv::keypointHeatMaps(points, maps, size, 2, depth, stream); }));
        EXPECT_TRUE(withinRounding(download(maps), blobOf(expected).reshape(1, maps.size)));
    }
}

TEST(HeatMaps, WithNoPeaksFromAndToTheHost)
{
    Mat maps;
    warpcv::keypointHeatMaps(std::vector<Point2f>{{3.5, 2}, {0, 6}}, maps, {9, 7}, 1.5);
    const Mat expected = blobOf({referenceSpot({9, 7}, CV_32F, {3.5, 2}, {1.5, 1.5}, 1),
                                 referenceSpot({9, 7}, CV_32F, {0, 6}, {1.5, 1.5}, 1)});
    EXPECT_TRUE(within(maps, expected.reshape(1, std::vector{1, 2, 7, 9}), 1e-6));
}

TEST(HeatMaps, BadArgumentsLeaveTheOutput)
{
    const GuardedImage maps({8, 1}, CV_32F);
    const auto refused = [&](const GpuMat& points, Size size, double sigma, const char* cause) {
        return refuses([&] { warpcv::keypointHeatMaps(points, maps.view(), size, sigma); }, cause);
    };
    const GpuMat point(Mat::zeros(1, 1, CV_32FC2));
    EXPECT_TRUE(refused(GpuMat(), {4, 2}, 1, "empty"));
    EXPECT_TRUE(refused(point.reshape(1), {4, 2}, 1, "CV_32FC1"));
    EXPECT_TRUE(refused(point, {4, 2}, -1, "sigma"));
    EXPECT_TRUE(refused(point, {4, 3}, 1, "the output"));
    EXPECT_TRUE(refused(maps.view().reshape(2).col(0), {4, 2}, 1, "overlaps"));
    EXPECT_TRUE(maps.untouched());
}

TEST(PlanarGray, ABlobTakesOneLaunchInEitherOrder)
{
    for (const int code : {COLOR_RGB2GRAY, COLOR_BGR2GRAY}) {
        std::vector<Mat> images(5);
        std::vector<Mat> expected(5);
        for (int i = 0; i < 5; ++i) {
            images[i] = randomImage(theRNG(), {23, 7}, CV_8UC3);
            cv::cvtColor(images[i], expected[i], code);
        }
        const GpuMatND src = uploadBlob(blobOf(images));
        const GpuMatND gray({5, 1, 7, 23}, CV_8U);
        cuda::Stream stream;
        EXPECT_TRUE(
            onlyLaunchesOnce(stream, [&] { warpcv::planarToGray(src, gray, code, stream); }));
        EXPECT_TRUE(identical(download(gray), blobOf(expected)));
    }
}

TEST(PlanarGray, RefusesWhatIsNotThreePlanes)
{
    GpuMat gray;
    const GpuMat planes(6, 4, CV_8U);
    EXPECT_TRUE(refuses([&] { warpcv::planarToGray(planes.rowRange(0, 5), gray); }, "3"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::planarToGray(GpuMatND({1, 4, 2, 2}, CV_8U), gray);
        },
        "3 planes"));
    EXPECT_TRUE(refuses([&] { warpcv::planarToGray(planes, gray, COLOR_BGR2HSV); }, "code"));
}

} // namespace
