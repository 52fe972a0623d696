// SPDX-License-Identifier: Apache-2.0
// What every call on a Batch does with lists and blobs.
#include "support/checks.hpp"
#include "support/images.hpp"
#include "training/augment/reference.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using cuda::GpuMatND;
using warpcv::Batch;
using warpcv::BatchOutput;

/// A call whose parameters differ from image to image, and its reference.
struct BatchCall {
    std::string name;
    std::function<void(const Batch& src, const BatchOutput& dst, int count, cuda::Stream& stream)>
        run;
    std::function<Mat(const Mat& image, int index, bool planar)> reference;
};

std::ostream& operator<<(std::ostream& out, const BatchCall& call)
{
    return out << call.name;
}

template <class Make>
auto eachOf(int count, Make make)
{
    std::vector<decltype(make(0))> values;
    values.reserve(count);
    for (int i = 0; i < count; ++i)
        values.push_back(make(i));
    return values;
}

warpcv::Lighting lightingOf(int index)
{
    return warpcv::Lighting(index % 5 / 2.0 - 1, 0.7 + index % 3 * 0.3, {1, 1.2, 0.9, 1.5});
}

double sigmaOf(int index)
{
    return (index + 3) % 7 * 0.6;
}

warpcv::Noise noiseOf(int index)
{
    return index % 2 == 0 ? warpcv::Noise::gaussian(Scalar(1, -2, 3, 0), Scalar::all(index + 4))
                          : warpcv::Noise::uniform(Scalar::all(-index), Scalar(5, 10, 15, 20));
}

constexpr uint64_t kSeed = 0x123456789ABCDEF;

std::vector<BatchCall> batchCalls()
{
    return {{"lighting",
             [](const Batch& src, const BatchOutput& dst, int count, cuda::Stream& stream) {
                 warpcv::adjustLighting(src, dst, eachOf(count, lightingOf), {0, 255}, stream);
             },
             [](const Mat& image, int index, bool /*planar*/) {
                 return referenceLighting(image, lightingOf(index), {0, 255});
             }},
            {"blur",
             [](const Batch& src, const BatchOutput& dst, int count, cuda::Stream& stream) {
                 warpcv::gaussianBlur(src, dst, eachOf(count, sigmaOf), 15, BORDER_DEFAULT, stream);
             },
             [](const Mat& image, int index, bool /*planar*/) {
                 return referenceBlur(image, sigmaOf(index), 15);
             }},
            {"noise",
             [](const Batch& src, const BatchOutput& dst, int count, cuda::Stream& stream) {
                 warpcv::addNoise(src, dst, eachOf(count, noiseOf), kSeed, stream);
             },
             [](const Mat& image, uint32_t index, bool planar) {
                 return withNoise(image, noiseOf(static_cast<int>(index)), {kSeed, index, planar});
             }}};
}

class AugmentedBatches : public testing::TestWithParam<BatchCall> {
protected:
    static void run(const Batch& src, const BatchOutput& dst, int count)
    {
        GetParam().run(src, dst, count, cuda::Stream::Null());
    }

    static std::vector<Mat> expectedOf(const std::vector<Mat>& images, bool planar)
    {
        return eachOf(static_cast<int>(images.size()),
                      [&](int i) { return GetParam().reference(images[i], i, planar); });
    }

    std::vector<Mat> imagesOf(int count, Size size, int type)
    {
        return eachOf(count, [&](int /*index*/) { return randomImage(random, size, type); });
    }

    RNG random{4};
};

TEST_P(AugmentedBatches, AListOfAnySizesThatTakesSeveralLaunches)
{
    constexpr int kCount = 70;
    const auto images = eachOf(kCount, [&](int index) {
        return randomImage(random, index == 66 ? Size(150, 70) : randomSize(random, 20), CV_8UC3);
    });
    std::vector<GpuMat> results;
    run(eachOf(kCount, [&](int i) { return uploadAsRoi(random, images[i]); }), results, kCount);
    ASSERT_EQ(results.size(), images.size());
    const std::vector<Mat> expected = expectedOf(images, false);
    for (int i = 0; i < kCount; ++i)
        EXPECT_TRUE(withinRounding(Mat(results[i]), expected[i])) << i;
}

TEST_P(AugmentedBatches, BlobsOfEachDepthAndLayout)
{
    for (const int type : {CV_8UC3, CV_8SC1, CV_16UC2, CV_16FC3, CV_32FC4}) {
        for (const bool interleaved : {false, true}) {
            const std::vector<Mat> images = imagesOf(7, randomSize(random, 40), type);
            GpuMatND result;
            run({uploadBlob(blobOf(images, interleaved)),
                 interleaved ? warpcv::DNN_LAYOUT_NHWC : warpcv::DNN_LAYOUT_NCHW},
                result, 7);
            EXPECT_TRUE(withinRounding(download(result),
                                       blobOf(expectedOf(images, !interleaved), interleaved)))
                << typeToString(type) << (interleaved ? " NHWC" : " NCHW");
        }
    }
}

TEST_P(AugmentedBatches, ThirtyTwoImagesTakeOneLaunch)
{
    const std::vector<Mat> images = imagesOf(32, {9, 8}, CV_16FC3);
    const GpuMatND src = uploadBlob(blobOf(images));
    const GpuMatND dst(src.size, src.type());
    cuda::Stream stream;
    EXPECT_TRUE(onlyLaunchesOnce(stream, [&] { GetParam().run(src, dst, 32, stream); }));
    EXPECT_TRUE(withinRounding(download(dst), blobOf(expectedOf(images, true))));
}

TEST_P(AugmentedBatches, AHostImage)
{
    const Mat image = randomImage(random, {21, 9}, CV_8UC3);
    Mat result;
    run(image, result, 1);
    EXPECT_TRUE(withinRounding(result, expectedOf({image}, false)[0]));
}

TEST_P(AugmentedBatches, OutputsMayOverwriteAnyInput)
{
    const std::vector<Mat> pixels = imagesOf(2, {26, 15}, CV_8UC3);
    const std::vector<GpuMat> images = upload(pixels);
    std::vector<GpuMat> apart;
    run(images, apart, 2);
    std::vector<GpuMat> exchanged{images[1], images[0]};
    run(images, exchanged, 2);
    for (int i = 0; i < 2; ++i)
        EXPECT_TRUE(identical(Mat(images[1 - i]), Mat(apart[i])));

    GpuMatND blob = uploadBlob(blobOf(pixels));
    GpuMatND other;
    run(blob, other, 2);
    run(blob, blob, 2);
    EXPECT_TRUE(identical(download(blob), download(other)));
}

TEST_P(AugmentedBatches, AnEmptyListGivesAnEmptyList)
{
    std::vector<GpuMat> outputs = upload(imagesOf(1, {6, 5}, CV_8UC3));
    run(std::vector<GpuMat>(), outputs, 0);
    EXPECT_TRUE(outputs.empty());
}

TEST_P(AugmentedBatches, BadBatchesLeaveTheOutputs)
{
    const std::vector<GpuMat> images = upload(imagesOf(2, {6, 5}, CV_8UC3));
    const GuardedImage guarded({6, 5}, CV_8UC3);
    const GuardedImage narrow({5, 5}, CV_8UC3);
    const auto refused = [](const Batch& src, std::vector<GpuMat> dst, int count,
                            const char* cause) {
        return refuses([&] { run(src, dst, count); }, cause);
    };
    const GpuMat& out = guarded.view();
    EXPECT_TRUE(refused(images, {out}, 3, "one for each"));
    EXPECT_TRUE(refused(std::vector{images[0], GpuMat()}, {out}, 2, "image 1"));
    EXPECT_TRUE(refused(std::vector{images[0], GpuMat(5, 6, CV_8UC1)}, {out}, 2, "CV_8UC1"));
    EXPECT_TRUE(refused(images, {out, narrow.view()}, 2, "does not fit"));
    EXPECT_TRUE(refused(images, {out, out}, 2, "overlap"));
    EXPECT_TRUE(refused(GpuMatND({2, 3, 4}, CV_8U), {out}, 2, "dimensions"));
    EXPECT_TRUE(refused(GpuMatND({2, 3, 4, 5}, CV_8U), {out}, 2, "the output"));
    EXPECT_TRUE(refuses([&] { run(images, out, 2); }, "std::vector"));
    EXPECT_TRUE(guarded.untouched());
}

INSTANTIATE_TEST_SUITE_P(Augment, AugmentedBatches, testing::ValuesIn(batchCalls()),
                         testing::PrintToStringParamName());

} // namespace
