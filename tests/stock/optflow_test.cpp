// SPDX-License-Identifier: Apache-2.0
// Compares with cudaoptflow, on frames whose motion is known.
#include "stock/side_by_side.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudaoptflow.hpp>
#include <opencv2/imgcodecs.hpp>

/// Creates the object of both libraries, WarpCV's first.
#define BOTH_FLOWS(Class, ...) warpcv::Class::create(__VA_ARGS__), cuda::Class::create(__VA_ARGS__)

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

class StockFlow : public testing::Test {
protected:
    StockFlow()
    {
        RNG random(14);
        const Size size(500, 381);
        const Mat scene = randomTexture(random, size) / 4 + randomScene(random, size) * 0.75;
        pairs.emplace_back(randomTexture(random, size), Point2f(2.3F, -1.4F), 0.005F);
        pairs.emplace_back(scene, Point2f(-0.6F, 0.3F), -0.012F);
        pairs.emplace_back(photographOr(scene), Point2f(3.2F, 1.7F), 0.004F);
    }

    /// WARPCV_PHOTOGRAPH may name a picture to use as well.
    static Mat photographOr(const Mat& drawn)
    {
        const char* path = std::getenv("WARPCV_PHOTOGRAPH"); // NOLINT(concurrency-mt-unsafe)
        return path != nullptr ? imread(path, IMREAD_GRAYSCALE) : drawn;
    }

    void compare(const Ptr<cuda::DenseOpticalFlow>& ours, const Ptr<cuda::DenseOpticalFlow>& stock,
                 int depth = CV_8U) const
    {
        for (const MovingPair& pair : pairs) {
            const auto errorOf = [&](cuda::DenseOpticalFlow& method) {
                GpuMat frames[2];
                GpuMat flow;
                const double scale = depth == CV_8U ? 1 : 1.0 / 255;
                GpuMat(pair.first).convertTo(frames[0], depth, scale);
                GpuMat(pair.second).convertTo(frames[1], depth, scale);
                method.calc(frames[0], frames[1], flow);
                return pair.errorOf(Mat(flow));
            };
            expectAsAccurate(errorOf(*ours), errorOf(*stock));
        }
    }

    static void expectAsAccurate(double ours, double stock)
    {
        std::printf("Mean error in pixels: WarpCV %.4f, cv::cuda %.4f\n", ours, stock);
        EXPECT_LE(ours, 1.05 * stock);
    }

    std::vector<MovingPair> pairs;
};

TEST_F(StockFlow, DenseLucasKanade)
{
    compare(BOTH_FLOWS(DensePyrLKOpticalFlow, {13, 13}));
    compare(BOTH_FLOWS(DensePyrLKOpticalFlow, {21, 15}, 2, 10));
}

TEST_F(StockFlow, Farneback)
{
    compare(BOTH_FLOWS(FarnebackOpticalFlow, 5));
    compare(BOTH_FLOWS(FarnebackOpticalFlow, 3, 0.5, true, 21, 3, 7, 1.5, 256));
    compare(BOTH_FLOWS(FarnebackOpticalFlow, 6, 0.8));
}

TEST_F(StockFlow, Tvl1)
{
    compare(BOTH_FLOWS(OpticalFlowDual_TVL1, 0.25));
    compare(BOTH_FLOWS(OpticalFlowDual_TVL1, 0.25, 0.15, 0.3, 4, 3, 0, 30, 0.5, 0.2), CV_32F);
}

TEST_F(StockFlow, Brox)
{
    compare(BOTH_FLOWS(BroxOpticalFlow, 0.197), CV_32F);
    compare(BOTH_FLOWS(BroxOpticalFlow, 0.197, 50, 0.8, 10, 77, 10), CV_32F);
}

TEST_F(StockFlow, SparseLucasKanade)
{
    for (const MovingPair& pair : pairs) {
        Mat1b inside(pair.first.size(), 0);
        inside(Rect({25, 25}, inside.size() - Size(50, 50))) = 1;
        Mat2f points;
        goodFeaturesToTrack(pair.first, points, 500, 0.01, 5, inside);
        const auto errorOf = [&](cuda::SparseOpticalFlow& tracker) {
            GpuMat found;
            GpuMat status;
            tracker.calc(GpuMat(pair.first), GpuMat(pair.second), GpuMat(points.t()), found,
                         status);
            const Mat2f places = Mat(found);
            double sum = 0;
            for (int i = 0; i < points.rows; ++i)
                sum += norm(places(i) - points(i) - pair.flow(Point(Point2f(points(i)))));
            EXPECT_GT(countNonZero(Mat(status)), 0.98 * points.rows);
            return sum / points.rows;
        };
        expectAsAccurate(errorOf(*warpcv::SparsePyrLKOpticalFlow::create()),
                         errorOf(*cuda::SparsePyrLKOpticalFlow::create()));
    }
}

} // namespace
