// SPDX-License-Identifier: Apache-2.0
#include "histograms/reference.hpp"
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
        .set(&Operation::launches, launches)
        .set(&Operation::takesScratch, true);
}

Row adaptive()
{
    const Size grid(3, 2);
    return counting(
               "clahe", {CV_8UC1},
               [clahe = warpcv::createCLAHE(3, grid)](
                   const cuda::GpuMat& src, const cuda::GpuMat& dst, cuda::Stream& stream) {
                   clahe->apply(src, dst, stream);
               },
               [=](const Mat& src) {
                   Mat dst;
                   cv::createCLAHE(3, grid)->apply(src, dst);
                   return dst;
               },
               2)
        .approximate()
        .inPlace();
}

} // namespace

std::vector<Operation> histogramOperations()
{
    return {
        counting("calcHist", {CV_8UC1}, RUN(calcHist, src, dst),
                 REFERENCE(histogramOf(src, evenBinsOf(256, 0, 256))), 1),
        counting("histEven", {CV_16SC1}, RUN(histEven, src, dst, 7, -9000, 20001),
                 REFERENCE(histogramOf(src, evenBinsOf(7, -9000, 20001))), 2),
        counting("equalizeHist", {CV_8UC1}, RUN(equalizeHist, src, dst),
                 ON_CPU(equalizeHist, src, dst), 2)
            .inPlace(),
        adaptive(),
    };
}

} // namespace support
