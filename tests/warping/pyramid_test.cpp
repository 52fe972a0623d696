// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"
#include "warping/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;

TEST(Pyramid, EveryTypeAndKernel)
{
    cv::RNG random(33);
    for (const int depth : {CV_8U, CV_16U, CV_16S, CV_16F, CV_32S, CV_32F}) {
        for (int round = 0; round < 8; ++round) {
            const bool up = round >= 4;
            const cv::Mat src = randomImage(
                random, randomSize(random, 40) + (up ? cv::Size(70, 20) : cv::Size(520, 40)),
                CV_MAKETYPE(depth, round % 4 + 1));
            cv::Mat first;
            for (const auto& overrides : KernelChoice::kEvery) {
                const KernelChoice choice(overrides);
                cv::Mat result;
                (up ? cv::warpcv::pyrUp : cv::warpcv::pyrDown)(src, result,
                                                               cv::cuda::Stream::Null());
                first = first.empty() ? result : first;
                EXPECT_TRUE(identical(result, first)) << cv::typeToString(src.type()) << choice;
            }
            EXPECT_TRUE(withinRounding(first, referencePyramid(src, up)))
                << cv::typeToString(src.type());
        }
    }
}

// At one of these widths, the last tile that reads the image directly reads to the end of its rows.
TEST(Pyramid, DownFromEveryAlignment)
{
    cv::RNG random(34);
    for (const int depth : {CV_8U, CV_32F}) {
        for (int channels = 1; channels <= 4; ++channels) {
            for (int offset = 0; offset < 16; ++offset) {
                const cv::Mat pixels =
                    randomImage(random, {513 + offset, 19}, CV_MAKETYPE(depth, channels));
                cv::Mat fromAligned;
                cv::warpcv::pyrDown(pixels, fromAligned);
                const GuardedImage src(pixels, {offset, offset % 3, 0});
                const GuardedImage dst(fromAligned.size(), pixels.type(), {offset, 1, 16});
                cv::warpcv::pyrDown(src.view(), dst.view());
                ASSERT_TRUE(identical(cv::Mat(dst.view()), fromAligned))
                    << cv::typeToString(pixels.type()) << " at " << offset;
                ASSERT_TRUE(dst.guardsIntact());
            }
        }
    }
}

} // namespace
