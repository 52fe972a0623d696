// SPDX-License-Identifier: Apache-2.0
#include "arithm/histograms/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;

Row counting(const char* name, const std::vector<int>& types, Operation::Run run,
             Operation::Reference reference, int launches)
{
    return Row(name, types, std::move(run), std::move(reference))
        .withOneKernel()
        .refusing({CV_64FC1, CV_8UC3})
        .withScratch(launches);
}

Row adaptive()
{
    const Size grid(3, 2);
    return counting(
               "clahe", {CV_8UC1}, RUN_ON(warpcv::createCLAHE(3, grid), apply, src, dst),
               [=](const Mat& src) {
                   Mat dst;
                   cv::createCLAHE(3, grid)->apply(src, dst);
                   return dst;
               },
               2)
        .approximate();
}

/// The source's first row is sorted, and serves as the levels.
Row betweenLevels()
{
    return counting("histRange", {CV_32FC1},
                    RUN(histRange, src, dst, src.empty() ? src : src.row(0)),
                    REFERENCE(histogramOf(src, src.row(0))), 2)
        .set(&Operation::granule, Size(2, 1))
        // The first wait is to check the levels.
        .set(&Operation::defaultStreamWaits, 2)
        .preparing([](const Mat& noise) {
            patchNaNs(noise.row(0));
            cv::sort(noise.row(0), noise.row(0), SORT_EVERY_ROW);
        });
}

Row levels()
{
    return Row("evenLevels", {CV_32SC1}, RUN(evenLevels, dst, dst.cols, -7, 1000),
               REFERENCE(
                   Mat_<int>(Mat(evenLevelsOf(src.cols - 1, -7, 1000)).reshape(1, 1).clone())))
        .withOneKernel()
        .set(&Operation::granule, Size(2, 1))
        .set(&Operation::readsSource, false);
}

} // namespace

std::vector<Operation> histogramOperations()
{
    return {
        counting("calcHist", {CV_8UC1}, RUN(calcHist, src, dst),
                 REFERENCE(histogramOf(src, evenLevelsOf(256, 0, 256))), 1),
        counting("histEven", {CV_16SC1}, RUN(histEven, src, dst, 7, -9000, 20001),
                 REFERENCE(histogramOf(src, evenLevelsOf(7, -9000, 20001))), 2),
        counting("equalizeHist", {CV_8UC1}, RUN(equalizeHist, src, dst),
                 ON_CPU(equalizeHist, src, dst), 2),
        betweenLevels(),
        levels(),
        adaptive(),
    };
}

} // namespace support
