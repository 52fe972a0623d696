// SPDX-License-Identifier: Apache-2.0
#include "support/operations.hpp"

#include "support/device_objects.hpp"
#include "support/images.hpp"
#include "warping/reference.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
namespace warpcv = cv::warpcv;

cv::Size scaled(cv::Size size, cv::Size2d by)
{
    return {cvCeil(size.width * by.width), cvCeil(size.height * by.height)};
}

Operation resizing(const char* name, const std::vector<int>& types, cv::Size2d by, int flags)
{
    const int mode = flags & ~warpcv::INTER_MATCH_CPU;
    const bool onlyMoves = mode == cv::INTER_NEAREST || mode == cv::INTER_NEAREST_EXACT;
    const bool asCpu = mode != flags;
    Operation operation{
        name, types,
        [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
            warpcv::resize(src, dst, src.empty() ? dst.size() : scaled(src.size(), by), 0, 0, flags,
                           stream);
        },
        [=](const Mat& src) {
            return (asCpu ? cpuResize : referenceResize)(src, scaled(src.size(), by), mode, 0, 0);
        },
        !asCpu && !onlyMoves};
    if (onlyMoves)
        operation.refusedTypes = {CV_8UC(5)};
    return operation;
}

Operation pyramid(const char* name, const std::vector<int>& types, bool up)
{
    return {name, types,
            [up](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                (up ? warpcv::pyrUp : warpcv::pyrDown)(src, dst, stream);
            },
            [up](const Mat& src) { return referencePyramid(src, up); }, true};
}

Operation warping(const char* name, const std::vector<int>& types, bool perspective,
                  int interpolation, int border)
{
    const cv::Matx33f inverse(0.93F, -0.011F, -1.3F, 0.017F, 0.81F, -0.9F, perspective ? 3e-4F : 0,
                              perspective ? -2e-4F : 0, 1);
    const cv::Scalar value(10, 77, 200, 255);
    const int flags = interpolation | cv::WARP_INVERSE_MAP;
    const cv::Size margin(3, 2);
    Operation operation{name, types,
                        [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                            if (perspective)
                                warpcv::warpPerspective(src, dst, inverse, src.size() + margin,
                                                        flags, border, value, stream);
                            else
                                warpcv::warpAffine(src, dst, inverse.get_minor<2, 3>(0, 0),
                                                   src.size() + margin, flags, border, value,
                                                   stream);
                        },
                        [=](const Mat& src) {
                            return referenceRemap(src, referenceMap(inverse, src.size() + margin),
                                                  interpolation, border, value);
                        },
                        interpolation != cv::INTER_NEAREST};
    if (!perspective)
        operation.overlap = Operation::Overlap::RefusedAtTheSameAddress;
    return operation;
}

struct Picture {
    Mat pixels = [] {
        cv::RNG random(1);
        return randomImage(random, {330, 310}, CV_8UC3);
    }();
    GpuMat onDevice{pixels};
};

/// The suites vary the map, and the picture stays the same. A one-channel map is both x and y.
Operation remapping()
{
    return {"remap",
            {CV_32FC2, CV_32FC1},
            [](const GpuMat& map, const GpuMat& dst, Stream& stream) {
                warpcv::remap(kept<Picture>().onDevice, dst, map,
                              map.channels() == 1 ? map : GpuMat(), cv::INTER_LINEAR,
                              cv::BORDER_REFLECT, {}, stream);
            },
            [](const Mat& map) {
                Mat both = map;
                if (map.channels() == 1)
                    cv::merge(std::vector{map, map}, both);
                return referenceRemap(kept<Picture>().pixels, both, cv::INTER_LINEAR,
                                      cv::BORDER_REFLECT);
            },
            true};
}

/// Without fractions, a fixed-point map picks whole pixels.
Operation remappingByFixedPoint()
{
    return {"remapByFixedPoint",
            {CV_16SC2},
            [](const GpuMat& map, const GpuMat& dst, Stream& stream) {
                warpcv::remap(kept<Picture>().onDevice, dst, map, cv::noArray(), cv::INTER_NEAREST,
                              cv::BORDER_WRAP, {}, stream);
            },
            [](const Mat& map) {
                return referenceRemap(kept<Picture>().pixels, withDepth(map, CV_32F),
                                      cv::INTER_NEAREST, cv::BORDER_WRAP);
            }};
}

/// A position of NaN is somewhere outside the picture.
Operation withUnspecifiedNans(Operation operation)
{
    operation.nans = Operation::Nans::LocallyUnspecified;
    return operation;
}

Operation rotating()
{
    const cv::Size margin(2, 5);
    return {
        "rotate",
        {CV_8UC3, CV_32FC1},
        [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
            warpcv::rotate(src, dst, src.size() + margin, -1.3, 0.71, 0.23, cv::INTER_LINEAR,
                           stream);
        },
        [=](const Mat& src) {
            return referenceRotate(src, src.size() + margin, -1.3, {0.71, 0.23}, cv::INTER_LINEAR);
        },
        true};
}

} // namespace

std::vector<Operation> warpingOperations()
{
    using namespace cv;
    constexpr int kCpu = warpcv::INTER_MATCH_CPU;
    return {
        resizing("resizeNearest", {CV_8UC3, CV_8UC4, CV_16UC1}, {1.3, 0.7}, INTER_NEAREST),
        resizing("resizeLinearUp", {CV_8UC3, CV_8UC1, CV_16FC2, CV_32FC1}, {1.5, 1.7},
                 INTER_LINEAR),
        resizing("resizeCubicDown", {CV_8UC4, CV_16SC1, CV_32FC3}, {0.6, 0.6}, INTER_CUBIC),
        resizing("resizeArea", {CV_8UC3, CV_16UC2, CV_32FC1}, {0.17, 0.4}, INTER_AREA),
        resizing("resizeHalfArea", {CV_16UC3, CV_32FC1}, {0.5, 0.5}, INTER_AREA),
        resizing("resizeSmallArea", {CV_8UC3}, {0.3, 0.55}, INTER_AREA),
        resizing("resizeLanczos", {CV_8UC2, CV_32FC1}, {0.8, 1.4}, INTER_LANCZOS4),
        resizing("resizeCpuCubic", {CV_8UC3}, {1.2, 0.6}, INTER_CUBIC | kCpu),
        resizing("resizeCpuArea", {CV_8UC1}, {0.3, 0.5}, INTER_AREA | kCpu),
        pyramid("pyrDown", {CV_8UC3, CV_8UC1, CV_32SC1, CV_32FC3}, false),
        pyramid("pyrUp", {CV_8UC1, CV_16UC3}, true),
        warping("warpAffineLinear", {CV_8UC3, CV_8UC1, CV_8UC4, CV_16FC2, CV_32FC3}, false,
                INTER_LINEAR, BORDER_CONSTANT),
        warping("warpAffineNearest", {CV_8UC3, CV_32SC1, CV_32FC4}, false, INTER_NEAREST,
                BORDER_WRAP),
        warping("warpPerspectiveCubic", {CV_8UC1, CV_8UC3, CV_32FC1}, true, INTER_CUBIC,
                BORDER_REFLECT_101),
        withUnspecifiedNans(remapping()),
        remappingByFixedPoint(),
        rotating(),
    };
}

} // namespace support
