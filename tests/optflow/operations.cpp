// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv/optflow.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

Row ofTwoFrames(const char* name, const std::vector<int>& types, const Operation::Run& run,
                const Operation::Reference& blankFor)
{
    return likeOnAPlainImage(name, types, run, blankFor)
        .ofParts(2)
        .withScratch(0)
        .refusing({CV_64FC3, CV_8UC(5)})
        .set(&Operation::nans, Operation::Nans::AffectEveryResult);
}

Row dense(const char* name, const Ptr<warpcv::DenseOpticalFlow>& flow)
{
    return ofTwoFrames(name, {CV_8UC1}, RUN_ON(flow, calc, part(src, 0), part(src, 1), dst),
                       REFERENCE(Mat(src.rows / 2, src.cols, CV_32FC2)));
}

void trackFivePoints(const GpuMat& src, const GpuMat& dst, cuda::Stream& stream)
{
    struct Points {
        GpuMat list{Mat2f({1, 5}, {{0, 0}, {3.5F, 2}, {20, 7.25F}, {70, 11}, {-90, 4}})};
    };
    struct Status : GpuMat {};
    GpuMat& status = kept<Status>(dst.data);
    warpcv::SparsePyrLKOpticalFlow::create({7, 5}, 2, 4)
        ->calc(part(src, 0), part(src, 1), kept<Points>().list, dst, status, noArray(), stream);
}

} // namespace

std::vector<Operation> flowOperations()
{
    return {
        ofTwoFrames("sparseLucasKanade", {CV_8UC1, CV_16UC3, CV_32FC1}, trackFivePoints,
                    [](const Mat&) { return Mat(1, 5, CV_32FC2); }),
        dense("denseLucasKanade", warpcv::DensePyrLKOpticalFlow::create({5, 3}, 1, 2)),
        dense("farneback", warpcv::FarnebackOpticalFlow::create(1, 0.5, false, 5, 2)),
        dense("dualTvl1", warpcv::OpticalFlowDual_TVL1::create(0.25, 0.15, 0.3, 2, 1, 0.01, 3)),
        dense("brox", warpcv::BroxOpticalFlow::create(0.2, 50, 0.5, 1, 2, 2)),
    };
}

} // namespace support
