// SPDX-License-Identifier: Apache-2.0
// The sizes and the patch order of vision-language models. tests/parity compares with their own
// code.
#include "inference/postprocess/reference.hpp"
#include "support/checks.hpp"

namespace {

using cv::Mat;
using cv::Size;
using namespace cv::warpcv;
using namespace support;

Size blobSizeFor(Size image, const Image2BlobParams& params)
{
    const BlobTransform transform = getBlobTransform(image, params);
    return {transform.blobWidth, transform.blobHeight};
}

TEST(BlobSizes, FollowQwensBudgetAndDetrsSides)
{
    EXPECT_EQ(blobSizeFor({640, 480}, presets::qwenVl()), Size(644, 476));
    EXPECT_EQ(blobSizeFor({1920, 1080}, presets::qwenVl()), Size(1316, 728));
    EXPECT_EQ(blobSizeFor({30, 10}, presets::qwenVl()), Size(112, 56));
    EXPECT_EQ(blobSizeFor({640, 480}, presets::detr()), Size(1066, 800));
    EXPECT_EQ(blobSizeFor({1080, 1920}, presets::detr()), Size(750, 1333));
    const std::vector<Mat> mixed{Mat(480, 640, CV_8UC3), Mat(640, 480, CV_8UC3)};
    EXPECT_TRUE(
        refuses([&] { getBlobTransforms(mixed, presets::detr()); }, "a blob for each size"));
    EXPECT_TRUE(refuses([] { blobSizeFor({9, 9}, presets::qwenVl(10, 5)); }, "minPixels"));
    EXPECT_TRUE(refuses([] { blobSizeFor({9, 9}, presets::detr(0)); }, "shortSide"));
}

Mat patchesOnCpu(const Mat& blob, const PatchParams& params)
{
    const int side = params.patchSize;
    const int square = side * params.mergeSize;
    const int stride = params.isVideo ? params.temporalSize : 1;
    Mat rows;
    const auto addPatch = [&](int first, const cv::Rect& patch) {
        for (int plane = 0; plane < blob.size[1] * params.temporalSize; ++plane) {
            const int frame =
                std::min(first + plane % params.temporalSize % stride, blob.size[0] - 1);
            const Mat whole(blob.size[2], blob.size[3], blob.type(),
                            const_cast<uchar*>(blob.ptr(frame, plane / params.temporalSize)));
            rows.push_back(whole(patch));
        }
    };
    for (int first = 0; first < blob.size[0]; first += stride) {
        for (int y = 0; y < blob.size[2]; y += square) {
            for (int x = 0; x < blob.size[3]; x += square) {
                for (int i = 0; i < params.mergeSize * params.mergeSize; ++i)
                    addPatch(first, {x + i % params.mergeSize * side,
                                     y + i / params.mergeSize * side, side, side});
            }
        }
    }
    return rows.reshape(1, rows.rows / (side * blob.size[1] * params.temporalSize));
}

TEST(Patches, ComeInSquaresWithEachChannelsFramesTogether)
{
    cv::RNG random(1);
    for (const PatchParams& params :
         {PatchParams(), PatchParams{16, 2, 2, true}, PatchParams{3, 1, 1}}) {
        for (const int depth : {CV_32F, CV_16F}) {
            const int square = params.patchSize * params.mergeSize;
            const Mat blob = randomImage(random, {3 * square, 9 * 2 * square}, depth)
                                 .reshape(1, {3, 3, 2 * square, 3 * square});
            Mat patches;
            patchesFromBlob(uploadBlob(blob), patches, params);
            EXPECT_TRUE(identical(patches, patchesOnCpu(blob, params))) << params.patchSize;
        }
    }
    Mat patches;
    EXPECT_TRUE(refuses(
        [&] {
            patchesFromBlob(Tensor(Mat({1, 3, 28, 42}, CV_32F)), patches);
        },
        "multiples of 28"));
}

} // namespace
