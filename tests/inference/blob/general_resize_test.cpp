// SPDX-License-Identifier: Apache-2.0
// The general resize at the scales and tile sizes where it changes its method.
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

constexpr int kBilinear = cv::INTER_LINEAR | INTER_ANTIALIAS;
constexpr int kBicubic = cv::INTER_CUBIC | INTER_ANTIALIAS;

Image2BlobParams resizing(Size size, int interpolation)
{
    Image2BlobParams params(cv::Scalar::all(1), size);
    params.interpolation = interpolation;
    return params;
}

/// The general kernels, with tiles of at most this size. 0 leaves a side to the planner.
KernelChoice::Overrides generalTiles(Size tile)
{
    KernelChoice::Overrides overrides;
    overrides.genericKernels = true;
    overrides.blockWidth = tile.width;
    overrides.rowsPerThread = tile.height;
    return overrides;
}

const Size kTiles[] = {{0, 0}, {32, 48}, {4, 9}, {1, 1}};

struct Shrink {
    Size image, blob;
};

std::ostream& operator<<(std::ostream& out, const Shrink& shrink)
{
    return out << shrink.image.width << "x" << shrink.image.height << "_to_" << shrink.blob.width
               << "x" << shrink.blob.height;
}

using StrongShrinks = testing::TestWithParam<Shrink>;

TEST_P(StrongShrinks, MatchTheReferenceWithEveryTile)
{
    cv::RNG random(1);
    for (const int type : {CV_8UC3, CV_8UC1, CV_8UC4, CV_16UC2, CV_32FC3}) {
        const Mat image = randomImage(random, GetParam().image, type);
        const GpuMat source = uploadAsRoi(random, image);
        for (const int interpolation : {int{cv::INTER_AREA}, pick(random, {kBilinear, kBicubic})}) {
            const Image2BlobParams params = resizing(GetParam().blob, interpolation);
            SCOPED_TRACE(describe({image}, params));
            const Mat blob = fusedBlob({source}, params);
            const double rounding = image.depth() == CV_16U ? 1 : 1e-3;
            ASSERT_TRUE(within(blob, referenceBlob({image}, params),
                               image.depth() == CV_8U ? 0 : rounding));
            for (const Size tile : {kTiles[1], kTiles[2 + type % 2]}) {
                const KernelChoice choice(generalTiles(tile));
                ASSERT_TRUE(identical(fusedBlob({source}, params), blob)) << tile;
            }
        }
    }
}

TEST_P(StrongShrinks, OfYuvFramesEqualThoseOfTheDecodedImage)
{
    cv::RNG random(2);
    const Size even = GetParam().image / 2 * 2;
    for (const int format : {PIXEL_NV12, PIXEL_NV21, PIXEL_I420, PIXEL_P010, PIXEL_UYVY}) {
        const YuvFrame frame(random, format, even, YUV_BT709);
        Image2BlobParams params =
            resizing(GetParam().blob, pick<int>(random, {cv::INTER_AREA, kBicubic}));
        params.dchannels = pick(random, {0, 0, 1});
        // P010 decodes to floats, which have the same limit as above.
        EXPECT_TRUE(within(fusedBlob(std::vector{frame.view()}, params),
                           referenceBlob({decoded(frame.view())}, params),
                           format == PIXEL_P010 ? 1e-3 : 0))
            << format;
    }
}

TEST_P(StrongShrinks, OfABoxInDeviceMemoryEqualThoseOfItsPixels)
{
    cv::RNG random(3);
    const Size size = GetParam().image;
    const Mat image = randomImage(random, size, CV_8UC3);
    const GuardedImage source(image);
    const GpuMat list(Mat(cv::Matx14f(-3, 2, size.width + 1.F, size.height)));
    for (const int interpolation : {int{cv::INTER_AREA}, kBilinear}) {
        Image2BlobParams params = resizing(GetParam().blob, interpolation);
        params.borderValue = {114, 20, 250};
        Mat framed;
        cv::copyMakeBorder(image, framed, 0, 2, 3, 0, cv::BORDER_CONSTANT, params.borderValue);
        const Mat box = framed(cv::Rect(0, 2, size.width + 1, size.height)).clone();
        cv::cuda::GpuMatND blob;
        blobFromRegions(source.view(), DeviceRegions(REGION_BOX, list.ptr<float>(), 1), blob,
                        params);
        EXPECT_TRUE(identical(download(blob), referenceBlob({box}, params))) << interpolation;
    }
}

TEST_P(StrongShrinks, CanFilterDownFirst)
{
    cv::RNG random(4);
    const Shrink& shrink = GetParam();
    const Size blob(shrink.blob.height, shrink.blob.width);
    const Size size(std::min(shrink.image.height, 40), std::max(shrink.image.width, 130));
    ASSERT_GT(size.height - blob.height, 2 * (size.width - blob.width));
    const Mat image = randomImage(random, size, CV_8UC3);
    Image2BlobParams params = resizing(blob, kBicubic);
    params.pillow13PassOrder = true;
    const Mat expected =
        referenceBlob({resized(image, {size.width, blob.height}, kBicubic)}, params);
    for (const Size tile : kTiles) {
        const KernelChoice choice(generalTiles(tile));
        EXPECT_TRUE(identical(fusedBlob({GpuMat(image)}, params), expected)) << tile;
    }
}

INSTANTIATE_TEST_SUITE_P(, StrongShrinks,
                         testing::Values(Shrink{{301, 290}, {1, 1}}, Shrink{{200, 150}, {4, 3}},
                                         Shrink{{120, 71}, {10, 9}}, Shrink{{131, 71}, {10, 9}},
                                         Shrink{{470, 20}, {35, 50}}, Shrink{{45, 600}, {37, 2}},
                                         Shrink{{1500, 6}, {2, 5}}),
                         testing::PrintToStringParamName());

TEST(GeneralResize, GivesTheSameBytesWithEveryTile)
{
    cv::RNG random(5);
    for (int trial = 0; trial < 60; ++trial) {
        const int type = pick(random, {CV_8UC3, CV_8UC1, CV_8UC2, CV_16UC3, CV_32FC4});
        const std::vector<Mat> images{randomImage(random, randomSize(random, 300), type)};
        Image2BlobParams params = resizing(randomSize(random, 60), pick(random, {0, 1, 2, 3}));
        params.paddingmode = random.uniform(0, 3);
        params.roundResized = params.interpolation > cv::INTER_LINEAR;
        SCOPED_TRACE(describe(images, params));
        const Mat blob = fusedBlob(upload(images), params);
        ASSERT_TRUE(within(blob, referenceBlob(images, params), 1));
        const KernelChoice choice(generalTiles(kTiles[1 + trial % 2]));
        ASSERT_TRUE(identical(fusedBlob({uploadAsRoi(random, images[0])}, params), blob));
    }
}

TEST(GeneralResize, KeepsANanWithinItsWindows)
{
    for (const int side : {3, 15}) {
        cv::Mat1f image(2 * side, 3 * side, 1.F);
        image(side, side) = NAN;
        const Mat blob = fusedBlob({GpuMat(image)}, resizing({3, 2}, cv::INTER_AREA));
        for (int i = 0; i < 6; ++i)
            EXPECT_EQ(std::isnan(blob.ptr<float>()[i]), i == 4) << side << ", " << i;
    }
}

TEST(Antialiasing, OfAlignedYuvFramesEqualsThatOfTheDecodedImage)
{
    cv::RNG random(6);
    for (const int format : {PIXEL_NV12, PIXEL_NV21, PIXEL_I420, PIXEL_YUY2, PIXEL_UYVY}) {
        const bool packed = format == PIXEL_YUY2 || format == PIXEL_UYVY;
        const GpuMat planes(randomImage(random, {2 * 310, 3 * 45}, CV_8UC1));
        ImageView frame =
            raw::yuvView(format, planes.data, packed ? nullptr : planes.ptr(45), planes.step,
                         {310, 45}, YUV_BT709, pick(random, {YUV_LIMITED, YUV_FULL}));
        if (format == PIXEL_I420) {
            frame.data[2] = planes.ptr(90);
            frame.step[1] = frame.step[2] = planes.step;
        }
        for (const int interpolation : {kBilinear, kBicubic, int{cv::INTER_AREA}}) {
            const Image2BlobParams params = resizing({37, 20}, interpolation);
            EXPECT_TRUE(identical(fusedBlob(std::vector{frame}, params),
                                  referenceBlob({decoded(frame)}, params)))
                << format << ", " << interpolation;
        }
    }
}

// Weights are computed in integers up to 15,000 pixels, and in doubles beyond.
TEST(Antialiasing, IsExactForLongSides)
{
    cv::RNG random(7);
    for (const int length : {15000, 15001}) {
        const Mat image = randomImage(random, {length, 2}, CV_8UC1);
        for (const int outputs : {1, 700, 14999}) {
            const Image2BlobParams params = resizing({outputs, 1}, kBicubic);
            EXPECT_TRUE(
                identical(fusedBlob({GpuMat(image)}, params), referenceBlob({image}, params)))
                << length << " to " << outputs;
        }
    }
}

} // namespace
