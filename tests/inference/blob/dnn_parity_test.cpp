// SPDX-License-Identifier: Apache-2.0
// The blob calls against the real cv::dnn.
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"

#include <opencv2/dnn.hpp>

namespace {

using namespace support;
using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
using cv::warpcv::Image2BlobParams;
namespace warpcv = cv::warpcv;

/// The 8-bit blob shows the resized pixels themselves, and the float one their normalisation.
void expectSameAsDnn(const std::vector<Mat>& images, const std::vector<GpuMat>& onDevice,
                     Image2BlobParams params)
{
    SCOPED_TRACE(describe(images, params));
    EXPECT_TRUE(identical(fusedBlob(onDevice, params), dnnBlob(images, params)));
    params.ddepth = CV_8U;
    params.mean = {};
    params.scalefactor = cv::Scalar::all(1);
    EXPECT_TRUE(identical(fusedBlob(onDevice, params), dnnBlob(images, params)));
}

/// A size whose letterbox in `blob` keeps at least one row and column; dnn throws otherwise.
Size randomSizeForDnn(cv::RNG& random, int longest, Size blob)
{
    for (;;) {
        const Size size = randomSize(random, longest);
        if (size.width * blob.height > size.height && size.height * blob.width > size.width)
            return size;
    }
}

struct Sizes {
    Size image;
    Size blob;
};

class DnnParityAt : public testing::TestWithParam<Sizes> {};

TEST_P(DnnParityAt, EveryMode)
{
    cv::RNG random(5);
    const std::vector<Mat> images = {randomImage(random, GetParam().image, CV_8UC3)};
    for (const int mode : {0, 1, 2})
        expectSameAsDnn(images, upload(images), imageNetParams(GetParam().blob, mode));
}

INSTANTIATE_TEST_SUITE_P(
    Blob, DnnParityAt,
    testing::Values(Sizes{{1366, 768}, {640, 640}}, Sizes{{1000, 667}, {640, 640}},
                    Sizes{{1080, 1080}, {640, 640}}, Sizes{{1920, 1080}, {640, 640}},
                    Sizes{{1064, 599}, {640, 640}}, Sizes{{640, 480}, {320, 240}},
                    Sizes{{448, 451}, {224, 224}}, Sizes{{1, 1}, {1, 1}}, Sizes{{1, 1}, {32, 20}},
                    Sizes{{57, 57}, {1, 1}}, Sizes{{64, 48}, {64, 48}},
                    Sizes{{40, 30}, {512, 400}}),
    [](const auto& test) {
        const Size image = test.param.image;
        const Size blob = test.param.blob;
        return cv::format("%dx%d_to_%dx%d", image.width, image.height, blob.width, blob.height);
    });

class DnnParityWithSeed : public testing::TestWithParam<int> {};

TEST_P(DnnParityWithSeed, RandomBatchesOfRois)
{
    cv::RNG random(100 + GetParam());
    for (int round = 0; round < 50; ++round) {
        Image2BlobParams params = randomParams(random, 140);
        params.size += Size(1, 1);
        const int type = pick(random, {CV_8UC1, CV_8UC3, CV_8UC3, CV_8UC4});
        std::vector<Mat> images(random.uniform(1, 4));
        std::vector<GpuMat> rois;
        for (Mat& image : images) {
            const int longest = pick(random, {8, 150, 700});
            image = randomImage(random, randomSizeForDnn(random, longest, params.size), type);
            rois.push_back(uploadAsRoi(random, image));
        }
        expectSameAsDnn(images, rois, params);
        const KernelChoice staged({random.uniform(1, 9), true});
        expectSameAsDnn(images, rois, params);
    }
}

INSTANTIATE_TEST_SUITE_P(Blob, DnnParityWithSeed, testing::Range(0, 8));

TEST(DnnParity, ExactHalvingOfEveryChannelCountAndIntegerDepth)
{
    cv::RNG random(6);
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_16UC4}) {
        const std::vector<Mat> images = {randomImage(random, {70, 46}, type)};
        const Image2BlobParams params = imageNetParams({35, 23});
        EXPECT_TRUE(identical(fusedBlob(upload(images), params), dnnBlob(images, params))) << type;
    }
}

TEST(DnnParity, DeepImages)
{
    cv::RNG random(7);
    for (const int type : {CV_16UC1, CV_16UC3, CV_16UC4, CV_32FC1, CV_32FC3, CV_32FC4}) {
        for (const int mode : {0, 1, 2}) {
            const std::vector<Mat> images = {randomImage(random, {131, 77}, type),
                                             randomImage(random, {23, 40}, type)};
            const Image2BlobParams params = imageNetParams({64, 50}, mode);
            EXPECT_TRUE(identical(fusedBlob(upload(images), params), dnnBlob(images, params)))
                << describe(images, params);
        }
    }
}

// When it halves an image, the CPU adds the four pixels in another order. Values are below 512, so
// 2^-14 is two units in the last place.
TEST(DnnParity, ExactHalvingOfFloatsToRounding)
{
    cv::RNG random(8);
    const std::vector<Mat> images = {randomImage(random, {70, 46}, CV_32FC3)};
    const Image2BlobParams params(cv::Scalar::all(1), {35, 23});
    EXPECT_TRUE(within(fusedBlob(upload(images), params), dnnBlob(images, params), 0x1p-14));
}

// dnn's NHWC path multiplies in double. Values are below 4, so 2^-21 is two units in the last
// place.
TEST(DnnParity, NhwcToRounding)
{
    cv::RNG random(9);
    for (const int type : {CV_8UC1, CV_8UC2, CV_8UC3}) {
        const std::vector<Mat> images = {randomImage(random, {131, 77}, type),
                                         randomImage(random, {128, 100}, type)};
        Image2BlobParams params = imageNetParams({64, 50}, warpcv::DNN_PMODE_LETTERBOX);
        params.datalayout = cv::dnn::DNN_LAYOUT_NHWC;
        params.swapRB = type == CV_8UC3;
        EXPECT_TRUE(within(fusedBlob(upload(images), params), dnnBlob(images, params), 0x1p-21));
    }
}

TEST(DnnParity, CallsWithPlainArguments)
{
    cv::RNG random(10);
    const std::vector<Mat> images = {randomImage(random, {50, 31}, CV_8UC3),
                                     randomImage(random, {20, 45}, CV_8UC3)};
    const std::vector<GpuMat> onDevice = upload(images);
    const cv::Scalar mean(104, 117, 123);
    for (const bool crop : {false, true}) {
        EXPECT_TRUE(
            identical(download(warpcv::blobFromImage(onDevice[0], 0.5, {24, 22}, mean, true, crop)),
                      cv::dnn::blobFromImage(images[0], 0.5, {24, 22}, mean, true, crop)));
        EXPECT_TRUE(identical(
            download(warpcv::blobFromImages(onDevice, 1, {24, 22}, {}, false, crop, CV_8U)),
            cv::dnn::blobFromImages(images, 1, {24, 22}, {}, false, crop, CV_8U)));
    }
}

TEST(DnnParity, DefaultsTakeTheFirstImagesSize)
{
    cv::RNG random(11);
    const std::vector<Mat> images = {randomImage(random, {50, 31}, CV_8UC3),
                                     randomImage(random, {20, 45}, CV_8UC3)};
    const std::vector<GpuMat> onDevice = upload(images);
    const Mat batch = cv::dnn::blobFromImages(images);
    const Mat single = cv::dnn::blobFromImage(images[1]);
    EXPECT_TRUE(identical(download(warpcv::blobFromImages(onDevice)), batch));
    EXPECT_TRUE(identical(download(warpcv::blobFromImagesWithParams(onDevice)), batch));
    EXPECT_TRUE(identical(download(warpcv::blobFromImage(onDevice[1])), single));
    EXPECT_TRUE(identical(download(warpcv::blobFromImageWithParams(onDevice[1])), single));
}

TEST(DnnParity, TakesDnnsOwnParameters)
{
    cv::RNG random(12);
    const Mat image = randomImage(random, {50, 31}, CV_8UC3);
    const cv::dnn::Image2BlobParams params({0.1, 0.2, 0.3}, {32, 32}, {1, 2, 3}, true, CV_32F,
                                           cv::dnn::DNN_LAYOUT_NCHW, cv::dnn::DNN_PMODE_LETTERBOX,
                                           {10, 20, 30});
    EXPECT_TRUE(identical(download(warpcv::blobFromImageWithParams(GpuMat(image), params)),
                          cv::dnn::blobFromImageWithParams(image, params)));
}

} // namespace
