// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/kernel_choice.hpp"

namespace {

using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

constexpr int kPillowLinear = cv::INTER_LINEAR | INTER_ANTIALIAS;

Size frameSize(cv::RNG& random, int format)
{
    const Size size = randomSize(random, 70);
    const bool packed = format == PIXEL_YUY2 || format == PIXEL_UYVY;
    return {packed ? size.width + size.width % 2 : size.width, size.height};
}

struct Layout {
    int format;
    int code;
};

TEST(Yuv, EqualsCvtColorFollowedByTheBlobCall)
{
    cv::RNG random(1);
    for (const auto [format, code] : {Layout{PIXEL_NV12, cv::COLOR_YUV2BGR_NV12},
                                      {PIXEL_NV21, cv::COLOR_YUV2BGR_NV21},
                                      {PIXEL_I420, cv::COLOR_YUV2BGR_I420},
                                      {PIXEL_YUY2, cv::COLOR_YUV2BGR_YUY2},
                                      {PIXEL_UYVY, cv::COLOR_YUV2BGR_UYVY}}) {
        for (int trial = 0; trial < 20; ++trial) {
            const Size half = randomSize(random, 50);
            const Mat matrix =
                format >= PIXEL_YUY2
                    ? randomImage(random, {2 * half.width, half.height}, CV_8UC2)
                    : randomImage(random, {2 * half.width, 3 * half.height}, CV_8UC1);
            Mat bgr;
            cv::cvtColor(matrix, bgr, code);
            const GuardedImage source(matrix);
            const Image2BlobParams params = randomParams(random, 80);
            SCOPED_TRACE(describe({bgr}, params));
            ASSERT_TRUE(identical(fusedBlob({yuvView(format, source.view())}, params),
                                  referenceBlob({bgr}, params)))
                << format;
        }
    }
}

class YuvFormats : public testing::TestWithParam<int> {};

TEST_P(YuvFormats, EveryMatrixAndRangeIsWithinALevelOfItsStandard)
{
    cv::RNG random(2);
    for (const int matrix : {YUV_BT601, YUV_BT709, YUV_BT2020}) {
        for (const int range : {YUV_LIMITED, YUV_FULL}) {
            const YuvFrame frame(random, GetParam(), {66, 51}, matrix, range);
            const Mat image = withDepth(decoded(frame.view()), CV_8U);
            ASSERT_TRUE(within(image, frame.bgr(), 1)) << matrix << " " << range;
            // cv::cvtColor's weights are up to 0.1% off the standard's.
            const double share = matrix == YUV_BT601 && range == YUV_LIMITED ? 0.1 : 0.001;
            EXPECT_LT(cv::norm(image, frame.bgr(), cv::NORM_L1), share * 3 * image.total());
        }
    }
}

TEST_P(YuvFormats, EveryFilterAndKernelSeesTheDecodedImageAtAnySize)
{
    cv::RNG random(3);
    for (int trial = 0; trial < 40; ++trial) {
        const YuvFrame frame(random, GetParam(), frameSize(random, GetParam()), YUV_BT709);
        Image2BlobParams params = randomParams(random, 60);
        params.interpolation =
            pick<int>(random, {cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_LINEAR,
                               cv::INTER_CUBIC, cv::INTER_AREA, kPillowLinear});
        params.ddepth = pick<int>(random, {CV_32F, CV_16F, CV_8U});
        params.dchannels = pick(random, {0, 0, 1, 3});
        const Mat image = decoded(frame.view());
        SCOPED_TRACE(describe({image}, params));
        const Mat expected = fusedBlob(upload({image, image}), params);
        for (const auto& overrides : KernelChoice::kEvery) {
            const KernelChoice choice(overrides);
            ASSERT_TRUE(identical(fusedBlob({frame.view(), frame.view()}, params), expected))
                << choice;
        }
    }
}

TEST_P(YuvFormats, AWholeRatioReadsOneTapAndGivesTheSame)
{
    cv::RNG random(4);
    for (int trial = 0; trial < 24; ++trial) {
        // Each frame has an alignment of its own.
        const YuvFrame frame(random, GetParam(), {210, 90});
        const Size size = pick<Size>(random, {{70, 30}, {70, 47}, {105, 45}, {42, 18}});
        const Image2BlobParams params = imageNetParams(size);
        // P010 decodes to floats, whose sums the CPU rounds in another order.
        EXPECT_TRUE(within(fusedBlob({frame.view()}, params),
                           referenceBlob({decoded(frame.view())}, params),
                           GetParam() == PIXEL_P010 ? 2e-6 : 0));
    }
}

INSTANTIATE_TEST_SUITE_P(Yuv, YuvFormats, testing::Range<int>(PIXEL_NV12, PIXEL_UYVY + 1));

TEST(Yuv, P010KeepsAllTenBits)
{
    cv::RNG random(5);
    for (const int range : {YUV_LIMITED, YUV_FULL}) {
        const YuvFrame frame(random, PIXEL_P010, {67, 51}, YUV_BT2020, range);
        EXPECT_TRUE(within(decoded(frame.view()), frame.bgr(CV_32F), 0.002));
        const std::vector<cv::Matx23d> shift{{1, 0, -2, 0, 1, -1}};
        cv::cuda::GpuMatND blob;
        blobFromRegions(frame.view(), shift, blob, {1, {20, 20}});
        EXPECT_TRUE(
            within(download(blob), blobOf({frame.bgr(CV_32F)(cv::Rect(2, 1, 20, 20))}), 0.002));
    }
}

TEST(Yuv, ABatchLongerThanALaunchMayMixSizes)
{
    cv::RNG random(5);
    std::deque<YuvFrame> frames;
    std::vector<ImageView> views;
    std::vector<Mat> images;
    for (int i = 0; i < 101; ++i) {
        views.push_back(
            frames.emplace_back(random, PIXEL_NV12, randomSize(random, 20) + Size(1, 1)).view());
        images.push_back(decoded(views.back()));
    }
    Image2BlobParams params = imageNetParams({9, 7}, DNN_PMODE_LETTERBOX);
    for (const int interpolation : {int{cv::INTER_LINEAR}, kPillowLinear, int{cv::INTER_AREA}}) {
        params.interpolation = interpolation;
        EXPECT_TRUE(identical(fusedBlob(views, params), referenceBlob(images, params)));
    }
}

TEST(Yuv, MalformedFramesAreRefusedAndNothingIsWritten)
{
    cv::RNG random(6);
    const YuvFrame frame(random, PIXEL_I420, {16, 8});
    const GuardedImage blob({2 * 3 * 4 * 4, 1}, CV_32F);
    const auto expectRefused = [&](const std::function<void(ImageView&)>& spoil,
                                   const char* cause) {
        ImageView view = frame.view();
        spoil(view);
        EXPECT_TRUE(refuses(
            [&] {
                blobFromViews({view, frame.view()}, blob.view(), imageNetParams({4, 4}));
            },
            cause));
    };
    expectRefused([](ImageView& view) { view.data[2] = nullptr; }, "plane 2 of image 0 is null");
    expectRefused([](ImageView& view) { view.step[1] = 7; }, "step of 7");
    expectRefused([](ImageView& view) { ++view.step[2]; }, "same step");
    expectRefused([](ImageView& view) { view.matrix = 3; }, "YuvMatrix");
    expectRefused([](ImageView& view) { view.range = YUV_FULL; }, "must not mix");
    expectRefused([&](ImageView& view) { view.data[1] = blob.view().data; }, "overlaps image 0");
    expectRefused(
        [](ImageView& view) {
            view = raw::yuvView(PIXEL_YUY2, view.data[0], nullptr, 16, {7, 2});
        },
        "even width");
    EXPECT_TRUE(blob.untouched());

    EXPECT_TRUE(refuses([] { yuvView(PIXEL_NV12, GpuMat(9, 7, CV_8UC1)); }, "even width"));
    EXPECT_TRUE(refuses([] { yuvView(PIXEL_NV12, GpuMat(10, 8, CV_8UC1)); }, "3 divides"));
    EXPECT_TRUE(refuses([] { yuvView(PIXEL_P010, GpuMat(9, 8, CV_8UC1)); }, "CV_16UC1"));
    EXPECT_TRUE(
        refuses([] { yuvView(PIXEL_I420, GpuMat(9, 10, CV_8UC1).colRange(0, 8)); }, "continuous"));
    EXPECT_TRUE(refuses([] { yuvView(PIXEL_C3, GpuMat(9, 8, CV_8UC3)); }, "format is 3"));
}

} // namespace
