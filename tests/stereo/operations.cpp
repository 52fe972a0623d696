// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv/disparity.hpp>
#include <opencv2/warpcv/stereo_methods.hpp>

namespace support {
namespace {

using namespace cv;
using warpcv::detail::StereoMethods;

template <class Settings>
Row matcher(const char* name, const std::vector<int>& types, const Settings& settings,
            int outputType)
{
    return likeOnAPlainImage(name, types,
                             RUN_ON(std::make_shared<StereoMethods>(), compute, settings,
                                    part(src, 0), part(src, 1), dst),
                             REFERENCE(Mat(src.rows / 2, src.cols, outputType)))
        .ofParts(2)
        .withScratch(0)
        .refusing({CV_32FC1, CV_8UC2});
}

Row ofMap(const char* name, const Operation::Run& run, int outputType)
{
    return likeOnAPlainImage(name, {CV_8UC1, CV_16SC1, CV_32FC1}, run,
                             REFERENCE(Mat(src.size(), outputType)))
        .refusing({CV_64FC1, CV_8UC3})
        .set(&Operation::nans, Operation::Nans::LocallyUnspecified);
}

} // namespace

std::vector<Operation> stereoOperations()
{
    warpcv::detail::ConstantSpaceSettings sparse;
    static_cast<warpcv::detail::BeliefSettings&>(sparse) = {6, 1, 2, CV_32F, 30, 1, 160, 10};
    sparse.planes = 2;
    const Matx44d q(1, 0, 0, -3, 0, 1, 0, -2, 0, 0, 0, 50, 0, 0, 2, 0.7);
    return {
        matcher("stereoBlocks", {CV_8UC1}, warpcv::detail::BlockSettings{8, 3, 0, 3, 63, 3, 5},
                CV_8UC1),
        matcher("stereoSemiGlobal", {CV_8UC1, CV_16UC1}, warpcv::detail::SemiGlobalSettings{-2, 16},
                CV_16SC1),
        matcher("stereoBeliefs", {CV_8UC1, CV_8UC3}, warpcv::detail::BeliefSettings{5, 1, 2},
                CV_16SC1),
        matcher("stereoConstantSpace", {CV_8UC1, CV_8UC4}, sparse, CV_16SC1),
        likeOnAPlainImage("disparityFilter", {CV_8UC1},
                          RUN_ON(warpcv::createDisparityBilateralFilter(200, 1), apply,
                                 part(src, 0), part(src, 1), dst),
                          REFERENCE(Mat(src.rows / 2, src.cols, CV_8UC1)))
            .ofParts(2)
            .withScratch(2)
            .refusing({CV_32FC1, CV_8UC2}),
        ofMap("reprojectImageTo3D", RUN(reprojectImageTo3D, src, dst, q, 4), CV_32FC4),
        ofMap("drawColorDisp", RUN(drawColorDisp, src, dst, 200), CV_8UC4),
    };
}

} // namespace support
