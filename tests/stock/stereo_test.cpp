// SPDX-License-Identifier: Apache-2.0
// Compares with cudastereo on two real pairs from OpenCV's samples, whose folder WARPCV_SAMPLE_DATA
// names.
#include "stereo/reference.hpp"
#include "stock/side_by_side.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/cudastereo.hpp>
#include <opencv2/imgcodecs.hpp>

/// Creates the object of both libraries, WarpCV's first.
#define BOTH_MATCHERS(create, ...) std::pair(warpcv::create(__VA_ARGS__), cuda::create(__VA_ARGS__))

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

/// While one lives, every new GpuMat starts as zeros.
class ZeroedAllocations : GpuMat::Allocator {
public:
    ZeroedAllocations() { GpuMat::setDefaultAllocator(this); }
    ~ZeroedAllocations() override { GpuMat::setDefaultAllocator(usual_); }
    ZeroedAllocations(const ZeroedAllocations&) = delete;
    ZeroedAllocations& operator=(const ZeroedAllocations&) = delete;

private:
    bool allocate(GpuMat* image, int rows, int cols, size_t elementSize) override
    {
        image->allocator = usual_;
        return usual_->allocate(image, rows, cols, elementSize) &&
               cudaMemset2D(image->data, image->step, 0, cols * elementSize, rows) == cudaSuccess;
    }

    void free(GpuMat* image) override { usual_->free(image); }

    GpuMat::Allocator* usual_ = GpuMat::defaultAllocator();
};

struct PairFiles {
    const char* left;
    const char* right;
    const char* truth; ///< Null if the true disparities are not known.
    Size size;         ///< Its sides are multiples of 8, as cv::cuda's constant-space method needs.
    int reduction;
};

class StockStereo : public testing::TestWithParam<PairFiles> {
protected:
    void SetUp() override
    {
        const char* folder = std::getenv("WARPCV_SAMPLE_DATA"); // NOLINT(concurrency-mt-unsafe)
        if (folder == nullptr)
            GTEST_SKIP() << "WARPCV_SAMPLE_DATA is not set";
        const PairFiles& files = GetParam();
        const auto reduced = [&](const char* name, ImreadModes mode, int interpolation) {
            const Mat file = imread(std::string(folder) + "/" + name, mode);
            Mat picture;
            resize(file({{}, files.size * files.reduction}), picture, files.size, 0, 0,
                   interpolation);
            return picture;
        };
        colour[0].upload(reduced(files.left, IMREAD_COLOR, INTER_AREA));
        colour[1].upload(reduced(files.right, IMREAD_COLOR, INTER_AREA));
        if (files.truth != nullptr)
            reduced(files.truth, IMREAD_GRAYSCALE, INTER_NEAREST)
                .convertTo(truth, CV_32F, 1.0 / files.reduction);
        for (int i = 0; i < 2; ++i)
            warpcv::cvtColor(colour[i], grey[i], COLOR_BGR2GRAY);
    }

    static Mat disparityFrom(StereoMatcher& matcher, const GpuMat* pair)
    {
        GpuMat disparity;
        matcher.compute(pair[0], pair[1], disparity);
        return Mat(disparity);
    }

    void expectNoMoreBadPixels(const Mat& ours, const Mat& stock, double scale = 1) const
    {
        if (truth.empty())
            return;
        const double bad[] = {shareOfBadPixels(ours, scale, truth, 2),
                              shareOfBadPixels(stock, scale, truth, 2)};
        std::printf("Bad: WarpCV %.3f%%, cv::cuda %.3f%%\n", 100 * bad[0], 100 * bad[1]);
        EXPECT_LE(bad[0], bad[1]);
    }

    template <class Matchers>
    void expectTheSame(const Matchers& both, const GpuMat* pair, Rect region,
                       double scale = 1) const
    {
        const Mat ours = disparityFrom(*both.first, pair);
        const Mat stock = disparityFrom(*both.second, pair);
        EXPECT_TRUE(identical(ours(region), stock(region)));
        expectNoMoreBadPixels(ours, stock, scale);
    }

    void compareBlocks(const warpcv::detail::BlockSettings& settings) const
    {
        const auto both =
            BOTH_MATCHERS(createStereoBM, settings.numDisparities, settings.blockSize);
        for (const auto& matcher : {both.first, both.second}) {
            matcher->setPreFilterType(settings.preFilterType);
            matcher->setTextureThreshold(settings.textureThreshold);
            matcher->setUniquenessRatio(settings.uniquenessRatio);
        }
        const Mat ours = disparityFrom(*both.first, grey);
        Mat stock = disparityFrom(*both.second, grey);
        EXPECT_TRUE(identical(ours, referenceMatch(settings, Mat(grey[0]), Mat(grey[1]))));
        // In its last columns, cv::cuda's blocks lose their right half. With the largest block and
        // the Sobel prefilter, that happens to give it slightly fewer bad pixels.
        if (settings.blockSize < 51 || settings.preFilterType != StereoBM::PREFILTER_XSOBEL)
            expectNoMoreBadPixels(ours, stock);
        const Range compared(0, whole.width - settings.blockSize);
        // cv::cuda forgets some rivals, and so keeps answers that the reference rejects.
        if (settings.uniquenessRatio > 0)
            stock.setTo(0, ours == 0);
        const Mat different = ours.colRange(compared) != stock.colRange(compared);
        // Its texture test rounds in the texture unit.
        EXPECT_LE(countNonZero(different),
                  settings.textureThreshold == 0 ? 0 : whole.area() / 2000);
    }

    const Rect whole{{}, GetParam().size};
    GpuMat colour[2], grey[2];
    Mat1f truth;
};

TEST_P(StockStereo, Blocks)
{
    for (const int side : {5, 19, 51}) {
        for (const int prefilter : {-1, int{StereoBM::PREFILTER_XSOBEL}}) {
            for (const auto& [texture, uniqueness] : {std::pair(0, 0), {3, 0}, {0, 15}}) {
                warpcv::detail::BlockSettings settings{128, side, prefilter};
                settings.textureThreshold = texture;
                settings.uniquenessRatio = uniqueness;
                compareBlocks(settings);
            }
        }
    }
}

TEST_P(StockStereo, SemiGlobal)
{
    for (const auto& [least, disparities] : {std::pair(0, 64), {0, 128}, {0, 256}, {10, 64}}) {
        for (const int mode : {StereoSGBM::MODE_HH4, StereoSGBM::MODE_HH}) {
            // cv::cuda leaves the rims of its census and its medians unwritten, so memory must be
            // clean.
            ZeroedAllocations zeroed;
            // In the first columns, the left-right check can read the right map's rim.
            const int first = least + disparities + 1;
            const Rect region(first, 1, whole.width - first - 4, whole.height - 2);
            expectTheSame(BOTH_MATCHERS(createStereoSGM, least, disparities, 10, 120, 5, mode),
                          grey, region, 1.0 / 16);
        }
    }
}

TEST_P(StockStereo, Beliefs)
{
    // cv::cuda leaves the costs of the image's rim unwritten.
    ZeroedAllocations zeroed;
    for (const int type : {CV_32F, CV_16S}) {
        for (const GpuMat* pair : {grey, colour}) {
            expectTheSame(BOTH_MATCHERS(createStereoBeliefPropagation, 128, 5, 5, type), pair,
                          whole);
            expectTheSame(BOTH_MATCHERS(createStereoConstantSpaceBP, 128, 8, 4, 4, type), pair,
                          whole);
        }
    }
}

TEST_P(StockStereo, Maps)
{
    GpuMat map;
    warpcv::createStereoBM(128)->compute(grey[0], grey[1], map);
    GpuMat ours;
    GpuMat stock;
    warpcv::drawColorDisp(map, ours, 128);
    cuda::drawColorDisp(map, stock, 128);
    EXPECT_TRUE(identical(Mat(ours), Mat(stock)));

    const Matx44f q(1, 0, 0, -320.5F, 0, 1, 0, -276, 0, 0, 0, 700, 0, 0, 8.3F, 0.3F);
    warpcv::reprojectImageTo3D(map, ours, q);
    cuda::reprojectImageTo3D(map, stock, q);
    EXPECT_TRUE(identical(Mat(ours), Mat(stock)));

    // cv::cuda filters in place, so its pixels race with their neighbours.
    warpcv::createDisparityBilateralFilter(128)->apply(map, colour[0], ours);
    cuda::createDisparityBilateralFilter(128)->apply(map, colour[0], stock);
    EXPECT_LT(countNonZero(Mat(ours) != Mat(stock)), whole.area() / 500);
}

INSTANTIATE_TEST_SUITE_P(
    Pairs, StockStereo,
    testing::Values(PairFiles{"aloeL.jpg", "aloeR.jpg", "aloeGT.png", {640, 552}, 2},
                    PairFiles{"left01.jpg", "right01.jpg", nullptr, {640, 480}, 1}));

} // namespace
