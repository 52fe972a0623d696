// SPDX-License-Identifier: Apache-2.0
#include "objects/objects_perf.hpp"

#include "objects/comparison.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudafeatures2d.hpp>
#include <opencv2/cudaoptflow.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;
using cuda::GpuMat;

void compareOnFrames(const Comparison& comparison, const Mat& photograph, Size size)
{
    const support::MovingPair pair(tiledTo(photograph, size), {2.3F, -1.4F}, 0.002F);
    const GpuMat first(pair.first);
    const GpuMat second(pair.second);
    const auto dense = [&](const char* name, auto create, int depth) {
        GpuMat frames[2];
        first.convertTo(frames[0], depth, depth == CV_8U ? 1 : 1.0 / 255);
        second.convertTo(frames[1], depth, depth == CV_8U ? 1 : 1.0 / 255);
        comparison.print(name, size, create, [&](auto& method, Outputs& out, cuda::Stream& stream) {
            method.calc(frames[0], frames[1], out.first, stream);
        });
    };
    for (const int count : {150, 1000}) {
        Mat corners;
        goodFeaturesToTrack(pair.first, corners, count, 0.001, 8);
        const GpuMat points(corners.t());
        comparison.print(format("SparsePyrLK, %d points", count), size,
                         CREATING(SparsePyrLKOpticalFlow::create()),
                         [&](auto& tracker, Outputs& out, cuda::Stream& stream) {
                             tracker.calc(first, second, points, out.first, out.second, noArray(),
                                          stream);
                         });
    }
    dense("DensePyrLK", CREATING(DensePyrLKOpticalFlow::create()), CV_8U);
    dense("Farneback", CREATING(FarnebackOpticalFlow::create()), CV_8U);
    dense("TV-L1", CREATING(OpticalFlowDual_TVL1::create()), CV_8U);
    dense("Brox", CREATING(BroxOpticalFlow::create()), CV_32F);
    comparison.print(
        "FAST, threshold 20", size, CREATING(FastFeatureDetector::create(20)),
        [&](auto& detector, Outputs& out, cuda::Stream& stream) {
            detector.detectAsync(first, out.first, noArray(), stream);
        },
        [&](Outputs& out, cuda::Stream& stream) {
            warpcv::detectFast(first, out.first, out.count, {20}, noArray(), stream);
        });
    comparison.print(
        "ORB, 2000 points, blurred", size,
        CREATING(ORB::create(2000, 1.2F, 8, 31, 0, 2, 0, 31, 20, true)),
        [&](auto& orb, Outputs& out, cuda::Stream& stream) {
            orb.detectAndComputeAsync(first, noArray(), out.first, out.second, false, stream);
        },
        [&](Outputs& out, cuda::Stream& stream) {
            warpcv::detectOrb(first, out.first, out.second, out.count, {2000}, noArray(), stream);
        });
}

void compareMatchers(const Comparison& comparison, const char* name, int normType, int count)
{
    Mat rows = normType == NORM_L2 ? Mat(2 * count, 128, CV_32F) : Mat(2 * count, 32, CV_8U);
    randu(rows, 0, 256);
    const GpuMat queries(rows.rowRange(0, count));
    const GpuMat trains(rows.rowRange(count, 2 * count));
    comparison.print(name, {count, count}, CREATING(DescriptorMatcher::createBFMatcher(normType)),
                     [&](auto& matcher, Outputs& out, cuda::Stream& stream) {
                         matcher.knnMatchAsync(queries, trains, out.first, 2, noArray(), stream);
                     });
}

} // namespace

int runTracking(const std::string& photograph, const std::string& filter)
{
    const Mat picture = readPicture(photograph, IMREAD_GRAYSCALE);
    prepareGpu();
    const Comparison comparison(filter);
    for (const Size size : {Size(752, 480), Size(1920, 1080)})
        compareOnFrames(comparison, picture, size);
    for (const int count : {2000, 20000})
        compareMatchers(comparison, "Two nearest by Hamming, 256 bits", NORM_HAMMING, count);
    compareMatchers(comparison, "Two nearest by L2, 128 floats", NORM_L2, 8000);
    return 0;
}

} // namespace perf
