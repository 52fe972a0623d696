// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv/keypoints.hpp>
#include <opencv2/warpcv/matcher.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

const warpcv::OrbParams kSmallOrb{12, 1.3F, 3, 4, 0, 2, 0, 9, 20, true};

Row counting(const char* name, const Operation::Run& run, Size size, int type)
{
    return likeOnAPlainImage(name, {CV_8UC1}, run, [=](const Mat&) { return Mat(size, type); })
        .withScratch(0)
        .refusing({CV_8UC3, CV_32FC1})
        .set(&Operation::takesEmpty, true);
}

struct ThreeKeypoints {
    GpuMat matrix{warpcv::matrixFromKeypoints({{0, 0, 9, 30}, {9, 7, 9, 200, 0, 1}, {90, 40, 9}})};
};

/// The queries are the first row of the source, and the rest of it the train descriptors.
Row matching(const char* name, int normType, int type, int k)
{
    const auto matcher = warpcv::DescriptorMatcher::createBFMatcher(normType);
    return likeOnAPlainImage(
               name, {type},
               [=](const GpuMat& src, const GpuMat& dst, cuda::Stream& stream) {
                   matcher->knnMatchAsync(src.empty() ? src
                                                      : src.rowRange(0, std::min(src.rows, 9)),
                                          src, dst, k, noArray(), stream);
               },
               [=](const Mat& src) {
                   const int queries = std::min(src.rows, 9);
                   return k == 2 ? Mat(2, queries, CV_32SC2) : Mat(2 * queries, k, CV_32SC1);
               })
        .withScratch(0)
        .refusing({CV_8UC3, CV_64FC1})
        .set(&Operation::overlap, Operation::Overlap::Refused)
        .set(&Operation::takesEmpty, true);
}

} // namespace

std::vector<Operation> featureOperations()
{
    using warpcv::FastParams;
    return {
        detecting("detectFast",
                  [](const GpuMat& src, GpuMat& found, cuda::Stream& stream) {
                      warpcv::detectFast(src, found, noArray(), {}, noArray(), stream);
                  })
            .set(&Operation::takesEmpty, true),
        detecting("detectOrb",
                  [](const GpuMat& src, GpuMat& found, cuda::Stream& stream) {
                      warpcv::detectOrb(src, found, noArray(), noArray(), kSmallOrb, noArray(),
                                        stream);
                  })
            .set(&Operation::takesEmpty, true),
        counting(
            "detectFastCounted",
            RUN(detectFast, src, dst, kept<GpuMat>(dst.data), FastParams{20, true, 30}, noArray()),
            {30, 2}, CV_32FC1),
        counting("detectOrbCounted",
                 RUN(detectOrb, src, dst, noArray(), kept<GpuMat>(dst.data), kSmallOrb, noArray()),
                 {12, 6}, CV_32FC1),
        counting("describeOrb",
                 RUN(describeOrb, src, kept<ThreeKeypoints>().matrix, dst, kSmallOrb), {32, 3},
                 CV_8UC1),
        matching("knnMatchHamming", NORM_HAMMING, CV_8UC1, 2),
        matching("knnMatchL2", NORM_L2, CV_32FC1, 3),
    };
}

} // namespace support
