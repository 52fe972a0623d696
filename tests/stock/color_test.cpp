// SPDX-License-Identifier: Apache-2.0
#include "imgproc/color/reference.hpp"
#include "stock/side_by_side.hpp"

#include <set>

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;

const cv::Size kSize(316, 204);

bool stockAccepts(const GpuMat& src, int code)
{
    try {
        GpuMat dst;
        cv::cuda::cvtColor(src, dst, code);
        return true;
    } catch (const cv::Exception&) {
        return false;
    }
}

/// Crops off the outermost pixels.
Results inner(const Results& results)
{
    const cv::Rect area(1, 1, kSize.width - 2, kSize.height - 2);
    return {results.ours(area), results.stock(area)};
}

/// Caps the values below full coverage, since NPP treats an alpha of full coverage as 0.
Mat belowFull(const Mat& image)
{
    if (image.depth() > CV_16U)
        return image;
    return Mat(cv::min(image.reshape(1), image.depth() == CV_8U ? 254 : 65534))
        .reshape(image.channels());
}

/// The tolerances of cv::cuda's own tests against the CPU.
double toleranceOfStock(int code, int depth)
{
    if (isBayer(code))
        return code >= cv::COLOR_BayerBG2GRAY ? 2 : 0;
    if (isCie(code))
        return depth == CV_8U ? 2 : 1;
    // NPP's 16-bit premultiplication, which those tests leave out, is up to 1.4 low.
    if (code == cv::COLOR_RGBA2mRGBA && depth == CV_16U)
        return 2;
    return depth == CV_32F ? 1e-2 : 1;
}

Mat sourceThatStockGetsRight(cv::RNG& random, int code, int type)
{
    Mat source = sourceFor(random, code, kSize, type);
    // cv::cuda loses BGR555's alpha bit.
    if (type == CV_8UC2 && (code == cv::COLOR_BGR5552BGRA || code == cv::COLOR_BGR5552RGBA))
        source &= cv::Scalar(255, 127);
    return code == cv::COLOR_RGBA2mRGBA ? belowFull(source) : source;
}

TEST(Color, EveryCodeAndTypeThatStockAccepts)
{
    cv::RNG random(42);
    std::set<int> accepted;
    for (int code = 0; code < cv::COLOR_COLORCVT_MAX; ++code) {
        for (const int depth : {CV_8U, CV_16U, CV_32F}) {
            for (int channels = 1; channels <= 4; ++channels) {
                const GpuMat src(
                    sourceThatStockGetsRight(random, code, CV_MAKETYPE(depth, channels)));
                if (!stockAccepts(src, code))
                    continue;
                accepted.insert(code);
                const Results all = BOTH(cvtColor, src, dst, code, 0);
                const Results results = isBayer(code) ? inner(all) : all;
                EXPECT_TRUE(
                    colorsWithin(results.ours, results.stock, code, toleranceOfStock(code, depth)))
                    << "code " << code << ", " << cv::typeToString(src.type());
            }
        }
    }
    EXPECT_EQ(accepted.size(), 85U);
}

TEST(Color, Demosaicing)
{
    for (const int depth : {CV_8U, CV_16U}) {
        const GpuMat src(randomImage(cv::theRNG(), kSize, depth));
        for (int pattern = 0; pattern < 4; ++pattern) {
            SCOPED_TRACE(cv::format("depth %d, pattern %d", depth, pattern));
            EXPECT_TRUE(inner(BOTH(demosaicing, src, dst, cv::COLOR_BayerBG2BGR + pattern, -1))
                            .agreeWithin(0));
            EXPECT_TRUE(inner(BOTH(demosaicing, src, dst, cv::COLOR_BayerBG2GRAY + pattern, -1))
                            .agreeWithin(2));
            EXPECT_TRUE(
                inner(BOTH(demosaicing, src, dst, cv::cuda::COLOR_BayerBG2BGR_MHT + pattern, -1))
                    .agreeWithin(1));
        }
    }
}

TEST(Color, Gamma)
{
    const GpuMat src(randomImage(cv::theRNG(), kSize, CV_8UC3));
    EXPECT_TRUE(BOTH(gammaCorrection, src, dst, true).agreeWithin(0));
    EXPECT_TRUE(BOTH(gammaCorrection, src, dst, false).agreeWithin(0));
}

TEST(Color, SwapChannels)
{
    const Mat pixels = randomImage(cv::theRNG(), kSize, CV_8UC4);
    const int order[] = {3, 0, 0, 1};
    EXPECT_TRUE(BOTH(swapChannels, dst = GpuMat(pixels), order).agreeWithin(0));
}

// NPP rounds each product, and not to the nearest.
TEST(Color, AlphaComp)
{
    for (const int depth : {CV_8U, CV_16U, CV_32S, CV_32F}) {
        const GpuMat upper(belowFull(randomLayer(cv::theRNG(), kSize, depth)));
        const GpuMat lower(belowFull(randomLayer(cv::theRNG(), kSize, depth)));
        for (int op = cv::cuda::ALPHA_OVER; op <= cv::cuda::ALPHA_PREMUL; ++op) {
            const Results results = BOTH(alphaComp, upper, lower, dst, op);
            EXPECT_TRUE(results.agreeWithin(depth == CV_32F ? 1e-6 : 4)) << depth << ", " << op;
        }
    }
}

} // namespace
