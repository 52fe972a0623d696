// SPDX-License-Identifier: Apache-2.0
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"
#include "warping/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;
using cv::Mat;
using cv::Scalar;
using cv::Size;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

constexpr int kInverse = cv::WARP_INVERSE_MAP;
constexpr int kModes[] = {cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_CUBIC};
constexpr int kBorders[] = {cv::BORDER_CONSTANT, cv::BORDER_REPLICATE, cv::BORDER_REFLECT,
                            cv::BORDER_WRAP, cv::BORDER_REFLECT_101};

Mat warped(const GpuMat& src, const cv::Matx33f& inverse, Size size, int interpolation,
           int border = cv::BORDER_CONSTANT, const Scalar& value = {})
{
    GpuMat dst;
    if (inverse.row(2) == cv::Matx13f(0, 0, 1))
        warpcv::warpAffine(src, dst, inverse.get_minor<2, 3>(0, 0), size, interpolation | kInverse,
                           border, value);
    else
        warpcv::warpPerspective(src, dst, inverse, size, interpolation | kInverse, border, value);
    return Mat(dst);
}

Mat remapped(cv::RNG& random, const Mat& src, const Mat& map, int flags, int border,
             const Scalar& value = {})
{
    Mat planes[2];
    cv::split(map, planes);
    GpuMat dst;
    warpcv::remap(uploadAsRoi(random, src), dst, uploadAsRoi(random, planes[0]), GpuMat(planes[1]),
                  flags, border, value);
    return Mat(dst);
}

class Warp : public testing::Test {
protected:
    /// Any rotation, with enough of a shift to pass several reflections of a small image.
    cv::Matx33f randomMatrix(bool perspective)
    {
        const float angle = random.uniform(-3.F, 3.F);
        const float scale = random.uniform(0.3F, 1.8F);
        const float tilt = perspective ? random.uniform(-2e-3F, 2e-3F) : 0;
        return {scale * std::cos(angle),
                -scale * std::sin(angle),
                random.uniform(-9.F, 70.F),
                scale * std::sin(angle),
                scale * std::cos(angle),
                random.uniform(-9.F, 70.F),
                tilt,
                -tilt,
                1};
    }

    cv::RNG random{32};
};

class WarpOfDepth : public Warp, public testing::WithParamInterface<int> {};

TEST_P(WarpOfDepth, EveryModeBorderAndKernelEqualsTheReference)
{
    for (int round = 0; round < 60; ++round) {
        const int interpolation = kModes[round % 3];
        const int border = kBorders[round % 5];
        const Mat src =
            randomImage(random, randomSize(random, 120), CV_MAKETYPE(GetParam(), round % 4 + 1));
        const cv::Matx33f inverse = randomMatrix(round / 4 % 2 == 0);
        const Mat map = referenceMap(inverse, randomSize(random, 90));
        const Scalar value = round < 30 ? Scalar(-20.5, 77, 300, 128) : Scalar(0, 77, 255, 128);
        SCOPED_TRACE(round);

        const Mat result = remapped(random, src, map, interpolation, border, value);
        EXPECT_TRUE(withinRounding(result, referenceRemap(src, map, interpolation, border, value)));
        for (const auto& overrides : KernelChoice::kEvery) {
            const KernelChoice choice(overrides);
            EXPECT_TRUE(identical(
                warped(uploadAsRoi(random, src), inverse, map.size(), interpolation, border, value),
                result))
                << choice;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Depths, WarpOfDepth,
                         testing::Values(CV_8U, CV_16U, CV_16S, CV_16F, CV_32S, CV_32F));

// Tiles that lie wholly inside the source, at its edge and outside it take different code paths.
TEST_F(Warp, StagedTilesEqualDirectOnes)
{
    for (int round = 0; round < 30; ++round) {
        const int interpolation = kModes[round % 3];
        const int border = round % 2 == 0 ? cv::BORDER_CONSTANT : kBorders[round % 5];
        const GpuMat src =
            uploadAsRoi(random, randomImage(random, {333, 301},
                                            pick(random, {CV_8UC1, CV_8UC3, CV_8UC3, CV_8UC4,
                                                          CV_32FC1, CV_32FC3, CV_32FC4})));
        const GpuMat whole{Mat(src)};
        const Size size(391, 170);
        Mat inverse = cv::getRotationMatrix2D(
            {150, 120}, round < 15 ? random.uniform(-20, 20) : random.uniform(0, 360),
            random.uniform(0.7, 1.2));
        inverse.push_back(Mat(cv::Matx13d(round % 4 == 0 ? 3e-4 : 0, 0, 1)));
        const auto results = [&](bool staged) {
            const KernelChoice choice({4, staged});
            const GpuMat& image = round % 5 == 0 ? src : whole;
            Mat all = warped(image, inverse, size, interpolation, border, {1, 2, 3, 4});
            Mat other;
            warpcv::remap(image, other, referenceMap(inverse, size), cv::noArray(), interpolation,
                          border, {1, 2, 3, 4});
            all.push_back(other);
            warpcv::rotate(image, other, size, round * 3, 0.25 * round, 20, interpolation);
            all.push_back(other);
            return all;
        };
        EXPECT_TRUE(identical(results(true), results(false))) << round;
    }
}

TEST_F(Warp, AForwardMatrixIsInverted)
{
    const Mat src = randomImage(random, {30, 20}, CV_8UC3);
    const Mat expected =
        warped(GpuMat(src), {0.5F, 0, -2, 0, 0.25F, 1, 0, 0, 1}, src.size(), cv::INTER_LINEAR);
    const Mat forward(cv::Matx33d(2, 0, 4, 0, 4, -4, 0, 0, 1));
    Mat result;
    warpcv::warpAffine(src, result, forward.rowRange(0, 2), {});
    EXPECT_TRUE(identical(result, expected));
    warpcv::warpPerspective(src, result, forward.getUMat(cv::ACCESS_READ), src.size());
    EXPECT_TRUE(identical(result, expected));
}

TEST_F(Warp, RelativeMapsHoldOffsets)
{
    const Mat src = randomImage(random, {41, 13}, CV_8UC1);
    const Mat offsets(src.size(), CV_32FC2, Scalar(-1.25, 0.5));
    EXPECT_TRUE(identical(
        remapped(random, src, offsets, cv::INTER_LINEAR | cv::WARP_RELATIVE_MAP, cv::BORDER_WRAP),
        warped(GpuMat(src), {1, 0, -1.25F, 0, 1, 0.5F, 0, 0, 1}, src.size(), cv::INTER_LINEAR,
               cv::BORDER_WRAP)));
}

TEST_F(Warp, RotateHasItsOwnConventions)
{
    for (int round = 0; round < 36; ++round) {
        const int interpolation = kModes[round % 3];
        const Mat src = randomImage(random, randomSize(random, 70),
                                    pick(random, {CV_8UC3, CV_8UC1, CV_16UC4, CV_32FC1}));
        const double angle = round < 12 ? round * 90 : random.uniform(-180.0, 180.0);
        const cv::Point2d shift(random.uniform(80, 200) / 4.0, random.uniform(80, 200) / 4.0);
        const KernelChoice choice(
            KernelChoice::kEvery[round / 3 % std::size(KernelChoice::kEvery)]);
        Mat result;
        warpcv::rotate(src, result, {90, 80}, angle, shift.x, shift.y, interpolation);
        EXPECT_TRUE(
            withinRounding(result, referenceRotate(src, {90, 80}, angle, shift, interpolation)))
            << round;
    }
}

TEST_F(Warp, AQuarterTurnIsAnticlockwise)
{
    const Mat src = randomImage(random, {30, 24}, CV_8UC3);
    Mat expected;
    cv::rotate(src, expected, cv::ROTATE_90_COUNTERCLOCKWISE);
    for (const int interpolation : kModes) {
        Mat result;
        warpcv::rotate(src, result, expected.size(), 90, 0, src.cols - 1, interpolation);
        EXPECT_TRUE(identical(result, expected)) << interpolation;
    }
}

TEST_F(Warp, BuiltMapsAreRightAtEveryWidthAndOffset)
{
    for (int width = 1; width <= 130; ++width) {
        const bool perspective = width % 3 == 0;
        const cv::Matx33f inverse = randomMatrix(perspective);
        const Margins margins{width / 4 % 2, -width & 3, 0};
        const GuardedImage xs({width, 3}, CV_32F, margins);
        const GuardedImage ys({width, 3}, CV_32F, margins);
        if (perspective)
            warpcv::buildWarpPerspectiveMaps(inverse, true, {width, 3}, xs.view(), ys.view());
        else
            warpcv::buildWarpAffineMaps(inverse.get_minor<2, 3>(0, 0), true, {width, 3}, xs.view(),
                                        ys.view());
        Mat map;
        cv::merge(std::vector{Mat(xs.view()), Mat(ys.view())}, map);
        ASSERT_TRUE(identical(map, referenceMap(inverse, {width, 3}))) << width;
        ASSERT_TRUE(xs.guardsIntact() && ys.guardsIntact()) << width;
    }
}

TEST_F(Warp, ABadSecondMapLeavesTheFirstAlone)
{
    // Memory from any other allocator is released before its replacement is made.
    struct : GpuMat::Allocator {
        bool allocate(GpuMat* mat, int rows, int cols, size_t elemSize) override
        {
            return GpuMat::defaultAllocator()->allocate(mat, rows, cols, elemSize);
        }
        void free(GpuMat* mat) override { GpuMat::defaultAllocator()->free(mat); }
    } allocator;
    GpuMat xs(2, 2, CV_32F, &allocator);
    const GpuMat ys(2, 2, CV_32F);
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::buildWarpAffineMaps(cv::Matx23d::eye(), true, {3, 3}, xs, ys);
        },
        "does not fit"));
    EXPECT_EQ(xs.size(), Size(2, 2));
}

TEST_F(Warp, BuildingMapsIsOneLaunch)
{
    GpuMat xs(5, 7, CV_32F);
    GpuMat ys(5, 7, CV_32F);
    cv::cuda::Stream stream;
    EXPECT_TRUE(onlyLaunchesOnce(stream, [&] {
        warpcv::buildWarpAffineMaps(Mat(Mat::eye(2, 3, CV_64F)), false, xs.size(), xs, ys, stream);
    }));
}

TEST_F(Warp, BadArgumentsLeaveTheOutputAlone)
{
    const GpuMat src(8, 8, CV_8U);
    const GpuMat map(3, 3, CV_32F);
    const GuardedImage output({3, 3}, CV_8U);
    const GpuMat& dst = output.view();
    const auto affine = [&](cv::InputArray matrix, Size size, int flags, int border,
                            const char* cause) {
        return refuses([&] { warpcv::warpAffine(src, dst, matrix, size, flags, border); }, cause);
    };
    const cv::Matx23d eye = cv::Matx23d::eye();
    EXPECT_TRUE(affine(cv::Matx33d::eye(), {3, 3}, 0, 0, "2 rows"));
    EXPECT_TRUE(affine(map, {3, 3}, 0, 0, "host array"));
    EXPECT_TRUE(affine(eye * NAN, {3, 3}, 0, 0, "finite"));
    EXPECT_TRUE(affine(eye * 1e-60, {3, 3}, 0, 0, "finite"));
    EXPECT_TRUE(affine(eye, {3, -3}, 0, 0, "positive"));
    EXPECT_TRUE(affine(eye, {3, 3}, cv::INTER_LANCZOS4, 0, "interpolation"));
    EXPECT_TRUE(affine(eye, {3, 3}, warpcv::INTER_MATCH_CPU, 0, "interpolation"));
    EXPECT_TRUE(affine(eye, {3, 3}, 0, cv::BORDER_TRANSPARENT, "borderMode"));
    EXPECT_TRUE(
        refuses([&] { warpcv::remap(src, dst, map, map.rowRange(0, 2), 0); }, "ymap is 3x2"));
    EXPECT_TRUE(refuses([&] { warpcv::remap(src, dst, map, cv::noArray(), 0); }, "ymap is empty"));
    EXPECT_TRUE(refuses([&] { warpcv::remap(src, dst, GpuMat(3, 3, CV_32FC2), map, 0); },
                        "CV_32FC2 and empty"));
    EXPECT_TRUE(refuses([&] { warpcv::rotate(src, dst, {3, 3}, NAN); }, "finite"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::buildWarpAffineMaps(eye, true, {3, 3}, map, map);
        },
        "overlaps"));
    EXPECT_TRUE(output.untouched());
}

// Bugs that users have reported in other libraries.

TEST_F(Warp, EveryTypeAndAnOffsetRoiAgreeOnTheirSharedChannel)
{
    const Mat grey = randomImage(random, {32, 24}, CV_8U);
    for (const cv::Matx33f& inverse : {cv::Matx33f(1, 0, -0.5F, 0, 1, -0.5F, 0, 0, 1),
                                       cv::Matx33f(1.1F, 0.1F, -3, -0.1F, 1, 1, 2e-3F, 0, 1)}) {
        const auto firstChannel = [&](const GpuMat& src) {
            Mat channel;
            cv::extractChannel(warped(src, inverse, grey.size(), cv::INTER_LINEAR,
                                      cv::BORDER_CONSTANT, Scalar::all(77)),
                               channel, 0);
            return channel;
        };
        for (const int channels : {3, 4}) {
            Mat src;
            cv::merge(std::vector(channels, grey), src);
            EXPECT_TRUE(identical(firstChannel(GpuMat(src)), firstChannel(GpuMat(grey))));
            EXPECT_TRUE(
                identical(firstChannel(uploadAsRoi(random, src)), firstChannel(GpuMat(grey))));
        }
    }
}

TEST_F(Warp, PositionsAreNotRoundedToThirtySeconds)
{
    cv::Mat_<float> ramp(1, 20);
    ramp.forEach([](float& level, const int* at) { level = static_cast<float>(at[1]); });
    const Mat result =
        warped(GpuMat(ramp), {1.3F, 0, 3.5F, 0, 1, 0, 0, 0, 1}, {8, 1}, cv::INTER_LINEAR);
    EXPECT_NEAR(result.at<float>(1), 4.8, 1e-6);
}

TEST_F(Warp, InPlaceGivesTheOutOfPlaceResultButForWarpAffine)
{
    const Mat pixels = randomImage(random, {64, 64}, CV_32FC2);
    const cv::Matx33d shift(1, 0, 2.5, 0, 1, -4, 0, 0, 1);
    using Call = std::function<void(const GpuMat& src, GpuMat& dst)>;
    const Call calls[] = {[&](auto& src, auto& dst) {
                              warpcv::warpPerspective(src, dst, shift, {64, 64});
                          },
                          [&](auto& src, auto& dst) {
                              warpcv::remap(src, dst, src, cv::noArray(), cv::INTER_LINEAR);
                          },
                          [&](auto& src, auto& dst) {
                              warpcv::rotate(src, dst, {64, 64}, 10);
                          },
                          [&](auto& src, auto& dst) {
                              warpcv::resize(src(cv::Rect(9, 9, 30, 20)), dst, {64, 64});
                          },
                          [&](auto& src, auto& dst) { warpcv::transpose(src, dst); }};
    for (const Call& call : calls) {
        GpuMat image(pixels);
        GpuMat apart;
        call(image, apart);
        const uchar* memory = image.data;
        call(image, image);
        EXPECT_TRUE(identical(Mat(image), Mat(apart))) << &call - calls;
        EXPECT_EQ(image.data, memory);
    }
    GpuMat image(pixels);
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::warpAffine(image, image, shift.get_minor<2, 3>(0, 0), {64, 64});
        },
        "overlaps"));
    EXPECT_TRUE(identical(Mat(image), pixels));
}

TEST_F(Warp, ANearestQuarterTurnIsExactThoughItsCosineIsNot)
{
    for (const cv::Size size : {cv::Size(32, 32), cv::Size(1001, 37)}) {
        const Mat pixels = randomImage(random, size, CV_8UC1);
        const GpuMat src(pixels);
        for (const int quarters : {1, 2, 3}) {
            Mat expected;
            cv::rotate(pixels, expected, quarters - 1);
            for (const float quarter : {static_cast<float>(CV_PI / 2), 3.14159F / 2}) {
                const float cosine = std::cos(static_cast<float>(quarters) * quarter);
                const float sine = std::sin(static_cast<float>(quarters) * quarter);
                const cv::Point2f from = cv::Point2f(cv::Point(size) - cv::Point(1, 1)) / 2;
                const cv::Point2f to =
                    cv::Point2f(cv::Point(expected.size()) - cv::Point(1, 1)) / 2;
                const cv::Matx33f turn(cosine, -sine, to.x - cosine * from.x + sine * from.y, sine,
                                       cosine, to.y - sine * from.x - cosine * from.y, 0, 0, 1);
                GpuMat dst;
                warpcv::warpAffine(src, dst, turn.get_minor<2, 3>(0, 0), expected.size(),
                                   cv::INTER_NEAREST);
                EXPECT_TRUE(identical(Mat(dst), expected)) << size << quarters;
                warpcv::warpPerspective(src, dst, turn * 0.3, expected.size(), cv::INTER_NEAREST);
                EXPECT_TRUE(identical(Mat(dst), expected)) << size << quarters;
                GpuMat xs;
                GpuMat ys;
                warpcv::buildWarpAffineMaps(turn.get_minor<2, 3>(0, 0), false, expected.size(), xs,
                                            ys);
                warpcv::remap(src, dst, xs, ys, cv::INTER_NEAREST);
                EXPECT_TRUE(identical(Mat(dst), expected)) << size << quarters;
            }
        }
    }
}

TEST_F(Warp, FarAwayPositionsAreOutsideTheImage)
{
    const Mat flat(8, 8, CV_8UC3, Scalar::all(50));
    std::vector<cv::Point2f> points;
    for (const float far :
         {1e30F, -1e30F, INFINITY, -INFINITY, NAN, 0x1p31F, 1e9F, 0x1p23F + 2, -0x1p23F})
        points.insert(points.end(), {{far, 3}, {3, far}, {far, far}, {far, -far}});
    const Mat map = Mat(points).reshape(2, 1);
    for (const int interpolation : kModes) {
        for (const int border : kBorders) {
            const KernelChoice choice({0, border % 2 == 0});
            const Mat expected(map.size(), CV_8UC3,
                               Scalar::all(border == cv::BORDER_CONSTANT ? 9 : 50));
            EXPECT_TRUE(identical(
                remapped(random, flat, map, interpolation, border, Scalar::all(9)), expected))
                << interpolation << border;
        }
    }
}

TEST_F(Warp, AHorizonInsideTheOutputIsOutsideTheImage)
{
    const GpuMat flat = uploadAsRoi(random, Mat(8, 8, CV_8UC3, Scalar::all(50)));
    for (const int interpolation : kModes) {
        for (const int border : kBorders) {
            const KernelChoice staged({0, true});
            const Mat result = warped(flat, {1, 0, 0, 0, 1, 0, -0.25F, 0, 1}, {8, 8}, interpolation,
                                      border, Scalar::all(9));
            EXPECT_TRUE(
                identical(result.col(4),
                          Mat(8, 1, CV_8UC3, Scalar::all(border == cv::BORDER_CONSTANT ? 9 : 50))));
            EXPECT_EQ(result.at<cv::Vec3b>(1, 1), cv::Vec3b::all(50));
        }
    }
}

} // namespace
