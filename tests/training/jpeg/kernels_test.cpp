// SPDX-License-Identifier: Apache-2.0
// WarpCV's own kernels give cv::imread's exact values for baseline files.
#include "support/images.hpp"
#include "support/scenes.hpp"
#include "training/jpeg/comparison.hpp"

#include <cstdio>

// jpeglib.h needs <cstdio> to come first.
#include <jpeglib.h>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

Encoding restartsEvery(unsigned mcus)
{
    return [=](jpeg_compress_struct& settings) { settings.restart_interval = mcus; };
}

Encoding withTables(const std::vector<int>& dcSlots, const std::vector<int>& acSlots)
{
    return [=](jpeg_compress_struct& settings) {
        for (int c = 0; c < settings.num_components; ++c) {
            settings.comp_info[c].dc_tbl_no = dcSlots[c];
            settings.comp_info[c].ac_tbl_no = acSlots[c];
        }
    };
}

/// Another decoder would stand in unnoticed if the kernels rejected a good file. The emulator shows
/// that by the missing launch of the inverse DCT.
testing::AssertionResult kernelsAreExact(const File& file, int flags = IMREAD_COLOR)
{
    const warpcv::JpegDecoder decoder(1 << 24, warpcv::JPEG_ENGINE_KERNELS);
    GpuMat image;
    const auto activity = backend::observe([&] { decoder.decode(file, image, flags); });
    if (activity && activity->launches != 3)
        return testing::AssertionFailure() << "the kernels did not decode the file";
    return identical(Mat(image), imdecode(file, flags));
}

TEST(JpegKernels, AreExactForEverySamplingAndCoding)
{
    RNG random(1);
    const Encoding codings[] = {ofQuality(1),
                                ofQuality(100),
                                optimisedTables,
                                restartsEvery(1),
                                both(restartsEvery(7), optimisedTables),
                                withTables({0, 0, 0}, {0, 0, 0}),
                                withTables({1, 0, 1}, {0, 1, 0})};
    for (const Size luma : {Size(1, 1), Size(2, 1), Size(1, 2), Size(2, 2), Size(4, 1)}) {
        for (const Encoding& coding : codings) {
            const Size size(random.uniform(16, 200), random.uniform(16, 150));
            for (const Mat& pixels :
                 {randomScene(random, size, 3), randomImage(random, size, CV_8UC3)}) {
                const File file = encoded(pixels, both(sampling({luma}), coding));
                for (const int flags : {IMREAD_COLOR, IMREAD_GRAYSCALE})
                    EXPECT_TRUE(kernelsAreExact(file, flags))
                        << size << " sampled " << luma << ", coding " << &coding - codings;
            }
        }
    }
}

// Their samples often lie halfway between two levels, where the rounding shows in every pixel.
TEST(JpegKernels, AreExactForFlatPictures)
{
    for (int level = 0; level <= 255; level += 15) {
        for (const int channels : {1, 3}) {
            const Mat pixels(90, 130, CV_8UC(channels), Scalar(level, 255 - level, level / 2.));
            for (const Encoding& coding : {ofQuality(1), both(ofQuality(87), optimisedTables)})
                EXPECT_TRUE(kernelsAreExact(encoded(pixels, coding))) << level;
        }
    }
}

TEST(JpegKernels, AreExactForTheLongestSides)
{
    for (const Size size : {Size(65500, 16), Size(17, 65500)})
        EXPECT_TRUE(kernelsAreExact(encoded(randomScene(theRNG(), size, 3)))) << size;
}

TEST(JpegKernels, AreExactWhenEachThreadHasALongPiece)
{
    const File file = encoded(randomImage(theRNG(), {3000, 2200}, CV_8UC3), ofQuality(85));
    ASSERT_GT(file.size(), size_t{4} << 20);
    EXPECT_TRUE(kernelsAreExact(file));
}

TEST(JpegKernels, PassOverWhatCamerasLeaveBeforeTheEndMarker)
{
    for (const File& surplus : {File(300, 0), File{0x12, 0x34, 0x56}}) {
        File file = encoded(randomImage(theRNG(), {70, 50}, CV_8UC3), restartsEvery(4));
        file.insert(file.end() - 2, surplus.begin(), surplus.end());
        EXPECT_TRUE(kernelsAreExact(file));
    }
}

TEST(JpegKernels, NoticeALossInAnyRestartInterval)
{
    const File whole = encoded(randomImage(theRNG(), {96, 64}, CV_8UC3), restartsEvery(3));
    int intervals = 0;
    for (auto at = whole.begin(); at + 1 != whole.end(); ++at) {
        const bool endsInterval = at[0] == 0xFF && ((at[1] & 0xF8) == 0xD0 || at[1] == 0xD9);
        if (!endsInterval)
            continue;
        File file(whole.begin(), at - 150);
        file.insert(file.end(), at, whole.end());
        GpuMat image;
        EXPECT_TRUE(refuses([&] { warpcv::JpegDecoder().decode(file, image); }, "truncated"));
        ++intervals;
    }
    EXPECT_EQ(intervals, 8);
}

// Every MCU is the same, and no block has an end code. A reader that starts at a wrong place in
// such data may never fall into step, and the kernels then give the file up.
TEST(JpegKernels, RepetitiveDataIsStillDecodedAndChecked)
{
    const Mat pixels = repeat(randomImage(theRNG(), {16, 16}, CV_8UC3), 40, 40);
    File file = encoded(pixels, ofQuality(100));
    const warpcv::JpegDecoder decoder;
    GpuMat image;
    decoder.decode(file, image);
    EXPECT_TRUE(isAsFromImread(image, file));
    file.erase(file.end() - 5000, file.end() - 2);
    EXPECT_TRUE(refuses([&] { decoder.decode(file, image); }, "truncated"));
}

} // namespace
