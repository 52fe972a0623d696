// SPDX-License-Identifier: Apache-2.0
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

SIDE_BY_SIDE(DepthMap, CV_32FC1)
{
    const Size target(1920, 1080);
    cuda::GpuMatND plane;
    measure(
        [&](InputArray src, OutputArray dst) {
            if (plane.empty())
                warpcv::blobFromImage(src, plane);
            warpcv::mapsFromBlob(plane, warpcv::getBlobTransform(target, {Scalar(), src.size()}),
                                 dst);
        },
        [&]([[maybe_unused]] InputArray src, [[maybe_unused]] OutputArray dst) {
            IF_STOCK(cuda::resize(src, dst, target));
        },
        [&](InputArray src, OutputArray dst) { cv::resize(src, dst, target); });
}

} // namespace
} // namespace opencv_test
