// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/kernel_choice.hpp"

#include <array>
#include <cfloat>
#include <climits>

namespace {

using cv::Mat;
using cv::Matx23d;
using cv::Matx33d;
using cv::Rect;
using cv::Size;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

template <class Image>
Mat regionBlob(const Image& image, const Regions& regions, const Image2BlobParams& params)
{
    cv::cuda::GpuMatND blob;
    blobFromRegions(image, regions, blob, params);
    return download(blob);
}

Mat slotOf(const Mat& blob, int slot)
{
    return blob.row(slot).clone();
}

Mat cutOut(const Mat& image, Rect box, const Image2BlobParams& params)
{
    constexpr int kMargin = 40;
    Mat framed;
    cv::copyMakeBorder(image, framed, kMargin, kMargin, kMargin, kMargin, params.borderMode,
                       params.borderValue);
    return framed(box + cv::Point(kMargin, kMargin)).clone();
}

/// A list of regions in device memory, one per row, and a buffer for their transforms.
class DeviceList {
public:
    DeviceList(const cv::Mat1f& rows, int count)
        : numbers_(rows, {1, 3, 0}), count_(Mat(1, 1, CV_32S, cv::Scalar(count))),
          transforms_({static_cast<int>(sizeof(BlobTransform) / 4) * rows.rows, 1}, CV_32S)
    {
    }

    DeviceRegions regions() const
    {
        const GpuMat& numbers = numbers_.view();
        DeviceRegions list(numbers.cols, numbers.ptr<float>(), numbers.rows, count_.ptr<int>());
        list.step = numbers.step;
        list.transforms = reinterpret_cast<BlobTransform*>(transforms_.view().data);
        return list;
    }

    BlobTransform transform(int slot) const
    {
        EXPECT_TRUE(transforms_.guardsIntact());
        return Mat(transforms_.view()).ptr<BlobTransform>()[slot];
    }

private:
    GuardedImage numbers_;
    GpuMat count_;
    GuardedImage transforms_;
};

int randomBorder(cv::RNG& random)
{
    return random.uniform(0, 2) * random.uniform(cv::BORDER_REPLICATE, cv::BORDER_REFLECT_101 + 1);
}

Matx23d randomAffine(cv::RNG& random, Size image)
{
    Matx23d matrix = cv::getRotationMatrix2D_(cv::Point2f(cv::Size2f(image) / 2.F),
                                              random.uniform(0., 360.), random.uniform(0.4, 2.5));
    matrix(0, 2) += random.uniform(-20., 10.);
    return cv::Matx23f(matrix);
}

TEST(Boxes, EqualCuttingOutAndThenTheBlobCall)
{
    cv::RNG random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const int type = pick(random, {CV_8UC3, CV_8UC3, CV_8UC1, CV_8UC2, CV_8UC4, CV_16UC3});
        const Mat image = randomImage(random, Size(40, 40) + randomSize(random, 40), type);
        Image2BlobParams params = randomParams(random, 45);
        params.interpolation =
            pick(random, {0, 1, 1, 2, 3, 1 | INTER_ANTIALIAS, 2 | INTER_ANTIALIAS});
        params.borderMode = randomBorder(random);
        params.borderValue = {114, 20, 250, 7};
        params.rounding = random.uniform(0, 4);
        params.anchor = random.uniform(0, 3);
        const int reach = trial % 3 == 0 ? 0 : 20;
        std::vector<Rect> boxes;
        std::vector<Mat> crops;
        cv::Mat1f rows;
        for (int i = 0; i < 3; ++i) {
            const Rect box({random.uniform(-reach, 20 + reach), random.uniform(-reach, 20)},
                           randomSize(random, 20 + reach));
            boxes.push_back(box);
            crops.push_back(cutOut(image, box, params));
            rows.push_back(Mat(cv::Matx14f(box.x + 0.5F, box.y, box.width, box.height + 0.75F)));
        }
        SCOPED_TRACE(describe(crops, params));
        const GuardedImage source(image);
        const Mat expected = fusedBlob(upload(crops), params);
        ASSERT_TRUE(identical(regionBlob(source.view(), boxes, params), expected));
        const DeviceList list(rows, 3);
        ASSERT_TRUE(identical(regionBlob(source.view(), list.regions(), params), expected));

        const cv::Point2f inBlob(3, 5);
        const cv::Point2f inImage = blobToImage(getBlobTransform(boxes[2].size(), params), inBlob) +
                                    cv::Point2f(boxes[2].tl());
        for (const BlobTransform& transform :
             {list.transform(2), getRegionTransforms(image.size(), boxes, params)[2]}) {
            ASSERT_LT(cv::norm(blobToImage(transform, inBlob) - inImage), 1e-3);
            ASSERT_LT(cv::norm(imageToBlob(transform, inImage) - inBlob), 1e-3);
        }
    }
}

// Rows that start and end on whole words are read in words up to their edges.
TEST(Boxes, MayOverhangAnImageOfWholeWords)
{
    cv::RNG random(10);
    const Rect box(-7, -5, 45, 33);
    const DeviceList list(cv::Mat1f(cv::Matx14f(box.x, box.y, box.width, box.height)), 1);
    for (int trial = 0; trial < 30; ++trial) {
        const Mat image = randomImage(random, {32, 20}, pick(random, {CV_8UC3, CV_8UC1, CV_8UC4}));
        Image2BlobParams params(cv::Scalar::all(1), trial < 15 ? Size(101, 70) : Size(19, 13));
        params.borderMode = trial % 5;
        params.interpolation = std::array{1, 3, 2 | INTER_ANTIALIAS}.at(trial / 5 % 3);
        params.borderValue = {114, 20, 250, 7};
        EXPECT_TRUE(identical(regionBlob(GpuMat(image), list.regions(), params),
                              referenceBlob({cutOut(image, box, params)}, params)))
            << trial;
    }
}

TEST(Boxes, ThatWereClippedToTheImageKeepItsLastPixel)
{
    cv::RNG random(9);
    const GpuMat image(randomImage(random, {50, 50}, CV_8UC3));
    const cv::Rect2f box(0.4F, 0.4F, 50 - 0.4F, 50 - 0.4F);
    ASSERT_LT(cv::Rect2d(box).br().x, 50);
    const Image2BlobParams params(cv::Scalar::all(1), {16, 16});
    const Mat expected = fusedBlob({image}, params);
    const DeviceList list(cv::Mat1f(cv::Matx14f(box.x, box.y, box.width, box.height)), 1);
    EXPECT_TRUE(identical(regionBlob(image, std::vector{box}, params), expected));
    EXPECT_TRUE(identical(regionBlob(image, list.regions(), params), expected));
}

TEST(Regions, OfAYuvFrameEqualThoseOfTheDecodedImageHoweverMany)
{
    cv::RNG random(2);
    const YuvFrame frame(random, PIXEL_NV12, {61, 47}, YUV_BT709);
    const GpuMat image(decoded(frame.view()));
    std::vector<Rect> boxes;
    std::vector<Matx23d> matrices;
    for (int i = 0; i < 200; ++i) {
        boxes.emplace_back(cv::Point(randomSize(random, 20)), randomSize(random, 25));
        matrices.push_back(randomAffine(random, image.size()));
    }
    const Image2BlobParams params = imageNetParams({9, 12}, DNN_PMODE_LETTERBOX);
    EXPECT_TRUE(
        identical(regionBlob(frame.view(), boxes, params), regionBlob(image, boxes, params)));
    const Mat blob = regionBlob(frame.view(), matrices, params);
    EXPECT_TRUE(identical(blob, regionBlob(image, matrices, params)));
    EXPECT_TRUE(
        identical(slotOf(blob, 199), regionBlob(image, std::vector{matrices[199]}, params)));
}

TEST(Matrices, AffineOnesEqualWarpAffineAndThenTheBlobCall)
{
    cv::RNG random(3);
    for (int trial = 0; trial < 120; ++trial) {
        const int type = pick(random, {CV_8UC3, CV_8UC3, CV_8UC1, CV_8UC4, CV_16UC3, CV_32FC2});
        const Mat image = randomImage(random, randomSize(random, 80), type);
        Image2BlobParams params;
        params.size = randomSize(random, 70);
        params.swapRB = true;
        params.borderValue = {114, 20, 250, 7};
        params.borderMode = randomBorder(random);
        const int interpolation = pick(random, {0, 1, 1, 2});
        const Matx23d matrix = randomAffine(random, image.size());
        const int flags = interpolation | pick(random, {0, int{cv::WARP_INVERSE_MAP}});
        Mat warped;
        cv::warpAffine(image, warped, matrix, params.size, flags, params.borderMode,
                       params.borderValue);
        const Mat expected = referenceBlob({warped}, params);
        params.interpolation = flags;
        SCOPED_TRACE(describe({image}, params));

        const GuardedImage source(image);
        const Mat blob = regionBlob(source.view(), std::vector{matrix}, params);
        const bool exact = interpolation == 0 || (interpolation == 1 && image.depth() == CV_8U);
        const double rounding = image.depth() == CV_32F ? 1e-3 : 1;
        ASSERT_TRUE(within(blob, expected, exact ? 0 : rounding)) << flags;
        const DeviceList list(Mat(matrix).reshape(1, 1), 1);
        ASSERT_TRUE(identical(regionBlob(source.view(), list.regions(), params), blob));
    }
}

TEST(Matrices, PerspectiveOnesEqualWarpPerspective)
{
    cv::RNG random(4);
    const Mat image = randomImage(random, {300, 200}, CV_8UC3);
    const auto near = [&](float x, float y) {
        return cv::Point2f(x + random.uniform(-40.F, 40.F), y + random.uniform(-40.F, 40.F));
    };
    for (int trial = 0; trial < 40; ++trial) {
        const std::vector quad{near(20, 20), near(280, 20), near(280, 180), near(20, 180)};
        const std::vector<cv::Point2f> corners{{0, 0}, {150, 0}, {150, 70}, {0, 70}};
        const std::vector<Matx33d> matrices{cv::getPerspectiveTransform(quad, corners)};
        Image2BlobParams params;
        params.size = {150, 70};
        Mat warped;
        cv::warpPerspective(image, warped, matrices[0], params.size);
        const Mat expected = referenceBlob({warped}, params);
        const Mat blob = regionBlob(GpuMat(image), matrices, params);
        ASSERT_TRUE(identical(blob, expected)) << trial;

        const BlobTransform transform = getRegionTransforms(image.size(), matrices, params)[0];
        const cv::Point2f half(0.5, 0.5);
        ASSERT_LT(cv::norm(blobToImage(transform, corners[2] + half) - quad[2] - half), 1e-2);
        ASSERT_LT(cv::norm(imageToBlob(transform, quad[1] + half) - corners[1] - half), 1e-2);
    }
}

class BadRegions : public testing::Test {
protected:
    Mat padding() const
    {
        return referenceBlob({Mat(1, 1, CV_8UC3, params.borderValue)}, imageNetParams(params.size));
    }

    cv::RNG random{5};
    GuardedImage source{randomImage(random, {50, 40}, CV_8UC3)};
    Image2BlobParams params = imageNetParams({35, 9});
};

TEST_F(BadRegions, OnTheDeviceGivePaddingAndOnTheHostAnError)
{
    const std::vector<cv::Rect2f> boxes{
        {NAN, 0, 5, 5},   {0, 0, 5, NAN},    {9, 9, -4, 5},
        {0, 0, 1e30F, 5}, {-1e9, 0, 2e9, 5}, {0, INFINITY, 5, 5},
        {0, 0, 101, 5},   {0, -51, 5, 60},   {-FLT_MAX, 0, FLT_MAX, 5}};
    const int count = static_cast<int>(boxes.size());
    const DeviceList list(Mat(count, 4, CV_32F, const_cast<cv::Rect2f*>(boxes.data())), count);
    for (const int interpolation : {int{cv::INTER_LINEAR}, cv::INTER_CUBIC | INTER_ANTIALIAS}) {
        params.interpolation = interpolation;
        const Mat blob = regionBlob(source.view(), list.regions(), params);
        for (int i = 0; i < count; ++i) {
            EXPECT_TRUE(identical(slotOf(blob, i), padding())) << i;
            EXPECT_EQ(list.transform(i).contentWidth, 0);
            EXPECT_TRUE(refuses([&] { regionBlob(source.view(), std::vector{boxes[i]}, params); },
                                "box 0"));
        }
    }
}

TEST_F(BadRegions, ABoxThatHoldsNoPixelGivesPaddingInEitherList)
{
    const std::vector<cv::Rect2f> boxes{
        {9, 9, 5, 0}, {3.1F, 3, 0.5F, 9}, {3, 4, 20, 21}, {0, 0, 0, 0}};
    const DeviceList list(Mat(4, 4, CV_32F, const_cast<cv::Rect2f*>(boxes.data())), 4);
    const Mat blob = regionBlob(source.view(), boxes, params);
    EXPECT_TRUE(identical(blob, regionBlob(source.view(), list.regions(), params)));
    const auto transforms = cv::warpcv::getRegionTransforms(source.view().size(), boxes, params);
    for (const int i : {0, 1, 3}) {
        EXPECT_TRUE(identical(slotOf(blob, i), padding())) << i;
        EXPECT_EQ(transforms[i].contentWidth, 0);
    }
}

TEST_F(BadRegions, ACountIsTakenAsZeroToTheCapacity)
{
    const cv::Mat1f rows = cv::repeat(Mat(cv::Matx14f(3, 4, 20, 21)), 3, 1);
    const Mat crop = regionBlob(source.view(), std::vector{Rect(3, 4, 20, 21)}, params);
    for (const int count : {INT_MIN, -1, 0, 2, 3, 4, INT_MAX}) {
        const Mat blob = regionBlob(source.view(), DeviceList(rows, count).regions(), params);
        for (int i = 0; i < 3; ++i)
            EXPECT_TRUE(identical(slotOf(blob, i), i < count ? crop : padding())) << count;
    }
}

TEST_F(BadRegions, NoMatrixReadsOutsideTheImage)
{
    for (const int kind : {REGION_AFFINE, REGION_PERSPECTIVE}) {
        cv::Mat1f rows(60, kind);
        for (float& value : rows)
            value =
                pick<float>(random, {0, 1, 1, -1, 0.3F, -0.03125F, 1e-30F, 3e9F, -1e19F, FLT_MAX});
        rows.row(0) = 0;
        rows(1, 2) = NAN;
        rows(2, 0) = INFINITY;
        for (int trial = 0; trial < 10; ++trial) {
            params.borderMode = trial % 5;
            params.interpolation = trial % 3 | (trial < 5 ? 0 : cv::WARP_INVERSE_MAP);
            const Mat blob = regionBlob(source.view(), DeviceList(rows, 60).regions(), params);
            EXPECT_TRUE(cv::checkRange(blob, true, nullptr, -3, 3));
            for (int i = 0; i < 3; ++i)
                EXPECT_TRUE(identical(slotOf(blob, i), padding())) << i;
        }
    }
    EXPECT_TRUE(
        refuses([&] { regionBlob(source.view(), std::vector{Matx23d()}, params); }, "matrix 0"));
}

TEST_F(BadRegions, BadListsAndParametersAreRefusedAndNothingIsWritten)
{
    const GuardedImage blob({3 * 35 * 9, 1}, CV_32F);
    const DeviceList list(cv::Mat1f(cv::Matx<float, 1, 6>(1, 0, 0, 0, 1, 0)), 1);
    using Spoil = std::function<void(DeviceRegions&, Image2BlobParams&)>;
    const auto expectRefused = [&](const Spoil& spoil, const char* cause) {
        DeviceRegions regions = list.regions();
        Image2BlobParams spoilt = params;
        spoil(regions, spoilt);
        EXPECT_TRUE(
            refuses([&] { blobFromRegions(source.view(), regions, blob.view(), spoilt); }, cause));
    };
    expectRefused([](auto& regions, auto&) { regions.kind = 5; }, "kind is 5");
    expectRefused([](auto& regions, auto&) { regions.capacity = -1; }, "capacity");
    expectRefused([](auto& regions, auto&) { regions.capacity = 2; }, "too small");
    expectRefused([](auto& regions, auto&) { regions.data = nullptr; }, "null");
    expectRefused([](auto& regions, auto&) { regions.step = 8; }, "step is 8");
    expectRefused([](auto& regions, auto&) { regions.step = 25; }, "multiples of 4");
    expectRefused([&](auto& regions, auto&) { regions.count = blob.view().ptr<int>(); }, "overlap");
    expectRefused([](auto&, auto& spoilt) { spoilt.size = {}; }, "size that is given");
    expectRefused([](auto&, auto& spoilt) { spoilt.borderMode = 5; }, "borderMode is 5");
    expectRefused([](auto&, auto& spoilt) { spoilt.interpolation |= INTER_ANTIALIAS; },
                  "only boxes");
    EXPECT_TRUE(blob.untouched());
}

TEST(RegionHelpers, TilesCoverTheImageAndStayInside)
{
    const std::vector<Rect> expected{{0, 0, 512, 300}, {410, 0, 512, 300}, {488, 0, 512, 300}};
    EXPECT_EQ(tileImage({1000, 300}, {512, 512}), expected);
    EXPECT_EQ(tileImage({1280, 1280}, {640, 640}, 0).size(), 4U);
    EXPECT_TRUE(refuses([] { tileImage({9, 9}, {4, 4}, 1); }, "overlap 1"));
}

TEST(RegionHelpers, FaceAlignmentUndoesASimilarity)
{
    const std::vector<cv::Point2f> aligned{{38.2946F, 51.6963F},
                                           {73.5318F, 51.5014F},
                                           {56.0252F, 71.7366F},
                                           {41.5493F, 92.3655F},
                                           {70.7299F, 92.2041F}};
    const Matx23d pose = cv::getRotationMatrix2D_({300, -40}, 25, 2.5);
    std::vector<cv::Point2f> landmarks;
    cv::transform(aligned, landmarks, pose);
    Matx23d expected;
    cv::invertAffineTransform(pose, expected);
    EXPECT_LT(cv::norm(getFaceAlignment(landmarks), expected), 1e-3);
    expected(0, 2) += 8;
    EXPECT_LT(cv::norm(getFaceAlignment(landmarks, 256), expected * 2), 1e-3);
    EXPECT_TRUE(refuses([&] { getFaceAlignment(landmarks, 100); }, "side is 100"));
    EXPECT_TRUE(refuses([] { getFaceAlignment(std::vector<cv::Point2f>(5)); }, "same point"));
    EXPECT_TRUE(refuses([] { getFaceAlignment({}); }, "0 landmarks"));
}

} // namespace
