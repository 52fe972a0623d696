// SPDX-License-Identifier: Apache-2.0
// blobFromRemap, and remap with fixed-point maps.
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/kernel_choice.hpp"

namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

struct Maps {
    Maps(const Mat& floats, int type) { cv::convertMaps(floats, {}, first, second, type); }

    Mat first, second;
};

Mat remappedBlob(const Frames& frames, cv::InputArrayOfArrays first, cv::InputArrayOfArrays second,
                 const Image2BlobParams& params)
{
    cv::cuda::GpuMatND blob;
    blobFromRemap(frames, first, second, blob, params);
    return download(blob);
}

Mat remappedOnCpu(const Mat& frame, const Maps& maps, const Image2BlobParams& params)
{
    Mat remapped;
    cv::remap(frame, remapped, maps.first, maps.second, cv::INTER_LINEAR, params.borderMode,
              params.borderValue);
    return remapped;
}

TEST(BlobFromRemap, EqualsRemapFollowedByTheBlobCall)
{
    cv::RNG random(1);
    for (int trial = 0; trial < 90; ++trial) {
        const int type =
            pick(random, {CV_8UC3, CV_8UC3, CV_8UC1, CV_8UC2, CV_8UC4, CV_16UC3, CV_32FC1});
        const Mat frame = randomImage(random, randomSize(random, 120), type);
        Image2BlobParams params = randomParams(random, 70);
        params.borderMode =
            pick<int>(random, {cv::BORDER_CONSTANT, cv::BORDER_CONSTANT, cv::BORDER_REFLECT});
        const cv::Size size = trial % 4 == 0 ? randomSize(random, 150) : params.size * (trial % 4);
        const Mat lens = lensMap(size, frame.size());
        const Maps maps(lens, pick(random, {CV_16SC2, CV_32FC1}));
        const bool isOneMap = trial % 5 == 0;
        SCOPED_TRACE(describe({frame}, params) +
                     cv::format(", maps of %dx%d", size.width, size.height));
        const GuardedImage source(frame, {random.uniform(0, 4), random.uniform(0, 4), 0});
        const Mat blob = remappedBlob(source.view(), isOneMap ? lens : maps.first,
                                      isOneMap ? Mat() : maps.second, params);
        const Mat expected = referenceBlob({remappedOnCpu(frame, maps, params)}, params);
        ASSERT_TRUE(frame.depth() == CV_8U ? identical(blob, expected)
                                           : withinShare(blob, expected, 1e-4));
    }
}

TEST(BlobFromRemap, TakesYuvCamerasThatEachHaveTheirOwnMaps)
{
    cv::RNG random(2);
    const Image2BlobParams params = imageNetParams({40, 40}, DNN_PMODE_LETTERBOX);
    std::deque<YuvFrame> frames;
    std::vector<ImageView> views;
    std::vector<Mat> first;
    std::vector<Mat> second;
    std::vector<Mat> expected;
    for (int i = 0; i < 18; ++i) {
        views.push_back(
            frames.emplace_back(random, PIXEL_NV12, cv::Size(96, 60), YUV_BT709).view());
        const Maps maps(lensMap({40, 20 + i}, {96, 60}), CV_16SC2);
        first.push_back(maps.first);
        second.push_back(maps.second);
        expected.push_back(remappedOnCpu(decoded(views.back()), maps, params));
    }
    EXPECT_TRUE(identical(remappedBlob(views, upload(first), upload(second), params),
                          referenceBlob(expected, params)));
}

TEST(BlobFromRemap, AWildMapGivesTheBorder)
{
    const GuardedImage frame(Mat(9, 9, CV_8UC3, cv::Scalar::all(5)));
    for (const cv::Size size : {cv::Size(4, 1), cv::Size(7, 3)}) {
        const cv::Mat2f map({1, 4}, {{NAN, 1}, {1, INFINITY}, {-3e38F, 1}, {3e9F, -3e9F}});
        Image2BlobParams params(1, size);
        params.borderValue = 77;
        EXPECT_TRUE(identical(remappedBlob(frame.view(), map, cv::noArray(), params),
                              Mat({1, 3, size.height, size.width}, CV_32F, cv::Scalar(77))));
    }
}

TEST(BlobFromRemap, RefusesWhatDoesNotFit)
{
    const GpuMat frame(8, 8, CV_8UC3);
    const Mat map = lensMap({8, 8}, {8, 8});
    EXPECT_TRUE(
        refuses([&] { remappedBlob(frame, cv::noArray(), cv::noArray(), {}); }, "map1 is empty"));
    EXPECT_TRUE(
        refuses([&] { remappedBlob(frame, map.reshape(1), cv::noArray(), {}); }, "CV_32FC1"));
    EXPECT_TRUE(refuses(
        [&] {
            remappedBlob(frame, std::vector{map, map}, cv::noArray(), {});
        },
        "2 maps for 1"));
    EXPECT_TRUE(
        refuses([&] { remappedBlob(frame, map, cv::noArray(), presets::clip()); }, "INTER_LINEAR"));
}

TEST(RemapByFixedPointMaps, AgreesWithTheCpuOnEveryKernel)
{
    cv::RNG random(3);
    for (const int type : {CV_8UC1, CV_8UC3, CV_16UC4, CV_32FC1}) {
        const Mat frame = randomImage(random, {150, 90}, type);
        const Mat lens = lensMap({141, 77}, frame.size());
        const Maps maps(lens, CV_16SC2);
        Mat whole;
        Mat none;
        cv::convertMaps(lens, {}, whole, none, CV_16SC2, true);
        Mat steps;
        cv::convertMaps(maps.first, maps.second, steps, none, CV_32FC2);
        const auto onCpu = [&](const Mat& first, const Mat& second, int interpolation) {
            Mat result;
            cv::remap(frame, result, first, second, interpolation);
            return result;
        };
        for (const auto& overrides : KernelChoice::kEvery) {
            const KernelChoice choice(overrides);
            const auto onGpu = [&](const Mat& first, const Mat& second, int interpolation) {
                Mat result;
                cv::warpcv::remap(frame, result, uploadAsRoi(random, first), second, interpolation);
                return result;
            };
            EXPECT_TRUE(withinRounding(onGpu(maps.first, maps.second, cv::INTER_LINEAR),
                                       onCpu(maps.first, maps.second, cv::INTER_LINEAR)))
                << choice;
            EXPECT_TRUE(identical(onGpu(whole, {}, cv::INTER_NEAREST),
                                  onCpu(whole, {}, cv::INTER_NEAREST)));
            // A position that is halfway rounds up.
            EXPECT_TRUE(identical(onGpu(maps.first, maps.second, cv::INTER_NEAREST),
                                  onCpu(steps + cv::Scalar::all(0.01), {}, cv::INTER_NEAREST)));
        }
    }
}

} // namespace
