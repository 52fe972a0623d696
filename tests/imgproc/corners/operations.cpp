// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

Row responding(const char* name, Operation::Run run, Operation::Reference reference, int type)
{
    return Row(name, {type}, std::move(run), std::move(reference))
        .withOneKernel()
        .within(1e-4)
        .refusing({CV_8UC3, CV_64FC1});
}

Row goodFeatures()
{
    return detecting("goodFeaturesToTrack",
                     [detector = warpcv::createGoodFeaturesToTrackDetector(CV_8U, 20, 0.1, 3)](
                         const GpuMat& src, GpuMat& found, cuda::Stream& stream) {
                         detector->detect(src, found, noArray(), stream);
                     });
}

} // namespace

std::vector<Operation> cornerOperations()
{
    return {
        responding("cornerHarris",
                   RUN_ON(warpcv::createHarrisCorner(CV_8U, 3, 3, 0.04, BORDER_REFLECT), compute,
                          src, dst),
                   ON_CPU(cornerHarris, src, dst, 3, 3, 0.04, BORDER_REFLECT), CV_8UC1),
        responding("cornerMinEigenVal",
                   RUN_ON(warpcv::createMinEigenValCorner(CV_32F, 4, 5, BORDER_CONSTANT), compute,
                          src, dst),
                   ON_CPU(cornerMinEigenVal, src, dst, 4, 5, BORDER_CONSTANT), CV_32FC1)
            .set(&Operation::granule, Size(1, 2)),
        goodFeatures(),
    };
}

} // namespace support
