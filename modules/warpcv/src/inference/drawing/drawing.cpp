// SPDX-License-Identifier: Apache-2.0
// The calls that draw boxes, keypoints and masks, and that hide boxes.
#include "arguments/images.hpp"
#include "inference/drawing/scene_plan.hpp"
#include "runtime/scalar_checks.hpp"

#include <climits>

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr int kMaxLineWidth = 1 << 15;

int checkedThickness(const Caller& caller, const DrawParams& param)
{
    if (param.thickness != -1)
        requireWithin(caller, param.thickness, 1, kMaxLineWidth, "thickness, unless it is -1,");
    return param.thickness;
}

/// The face, the arms, the trunk and the legs, for COCO's order of keypoints.
const std::vector<Vec2i>& cocoSkeleton()
{
    static const std::vector<Vec2i> limbs{{0, 1},   {0, 2},   {1, 3},   {2, 4},  {5, 7},  {7, 9},
                                          {6, 8},   {8, 10},  {5, 6},   {5, 11}, {6, 12}, {11, 12},
                                          {11, 13}, {13, 15}, {12, 14}, {14, 16}};
    return limbs;
}

Poses posesOf(const Caller& caller, const ScenePlan& scene, const DrawParams& param, int objects,
              int keypoints)
{
    constexpr int kCocoKeypoints = 17;
    const std::vector<Vec2i>& limbs =
        param.skeleton.empty() && keypoints == kCocoKeypoints ? cocoSkeleton() : param.skeleton;
    requireWithin(caller, static_cast<double>(limbs.size()), 0, Poses::kMaxLimbs,
                  "the number of limbs");
    requireWithin(caller, param.radius, 0, kMaxLineWidth, "radius");
    requireFinite(caller, param.keypointThreshold, "keypointThreshold");
    Poses poses{};
    poses.palette = scene.paletteOf(param, param.opacity);
    poses.radius = static_cast<float>(param.radius);
    poses.halfThickness = static_cast<float>(checkedThickness(caller, param)) / 2;
    poses.threshold = param.keypointThreshold;
    for (const Vec2i& limb : limbs) {
        for (int end = 0; end < 2; ++end) {
            requireWithin(caller, limb[end], 0, std::min<int>(keypoints - 1, UINT16_MAX),
                          "a keypoint in the skeleton");
            poses.limbs[poses.limbCount][end] = static_cast<uint16_t>(limb[end]);
        }
        ++poses.limbCount;
    }
    requireWithin(caller, 1.0 * objects * (keypoints + poses.limbCount), 0, INT_MAX,
                  "the number of keypoints and limbs in a list");
    return poses;
}

void hide(const char* function, bool isSmooth, const Frames& frames,
          const DeviceDetections& detections, cuda::GpuMat& workspace, const HideParams& param,
          const cuda::Stream& stream)
{
    Call call(function, handleOf(stream));
    ScenePlan scene(call, frames, detections, param.onlyClasses);
    requireWithin(call, param.cells, 1, 64, "cells");
    const double bytes = 1.0 * detections.images * detections.capacity * param.cells * param.cells *
                         Mosaics::kCellBytes;
    requireWithin(call, bytes, 0, INT_MAX,
                  "the workspace's size, which grows with the slots and cells,");
    if (bytes == 0)
        return;
    cuda::GpuMat memory = workspace;
    if (static_cast<double>(memory.cols * memory.elemSize()) < bytes ||
        !isAligned(memory.data, 0, Mosaics::kCellBytes))
        call.allocate(
            [&] { memory = cuda::GpuMat(1, static_cast<int>(bytes), CV_8U, workspace.allocator); });
    scene.requireApartFrom({memory.data, static_cast<size_t>(bytes)}, "the workspace");
    scene.draw(Mosaics{memory.data, param.cells, isSmooth});
    workspace = memory;
}

} // namespace

void drawBoxes(const Frames& frames, const DeviceDetections& detections, const DrawParams& param,
               cuda::Stream& stream)
{
    const Call call("warpcv::drawBoxes", handleOf(stream));
    ScenePlan scene(call, frames, detections, param.onlyClasses);
    scene.draw(Outlines{scene.paletteOf(param, param.opacity), checkedThickness(call, param)});
}

void drawKeypoints(const Frames& frames, const DeviceDetections& detections,
                   const DrawParams& param, cuda::Stream& stream)
{
    const Call call("warpcv::drawKeypoints", handleOf(stream));
    ScenePlan scene(call, frames, detections, param.onlyClasses);
    if (detections.keypointsEach == 0)
        call.fail(Error::StsBadArg,
                  "the detections have no keypoints; set DetectionParams::keypoints when decoding");
    scene.draw(posesOf(call, scene, param, detections.capacity, detections.keypointsEach));
}

void drawKeypoints(const Frames& frames, const Crops& crops, InputArray keypoints,
                   const DrawParams& param, cuda::Stream& stream)
{
    Call call("warpcv::drawKeypoints", handleOf(stream));
    DeviceDetections none;
    none.images = saturate_cast<int>(frames.views().size());
    ScenePlan scene(call, frames, none, {});
    if (!param.onlyClasses.empty())
        call.fail(Error::StsBadArg,
                  "onlyClasses is set, but crops have no classes; set it in CropParams");
    const Source points(call, keypoints, "keypoints");
    points.requireType(anyOf(CV_32F), anyOf(3));
    if (points->rows != crops.slots())
        call.fail(Error::StsUnmatchedSizes,
                  cv::format("keypoints has %d rows; it must have one for each of the %d crops",
                             points->rows, crops.slots()));
    scene.requireApartFrom(memorySpanOf(*points), "the keypoints");
    Poses poses = posesOf(call, scene, param, points->rows, points->cols);
    poses.crops = crops.data();
    poses.cropKeypoints = viewOf(*points);
    scene.draw(poses);
}

void drawMasks(const Frames& frames, const DeviceDetections& detections, const BoxMasks& masks,
               const DrawParams& param, cuda::Stream& stream)
{
    const Call call("warpcv::drawMasks", handleOf(stream));
    ScenePlan scene(call, frames, detections, param.onlyClasses);
    if (masks.images() != detections.images)
        call.fail(Error::StsUnmatchedSizes, cv::format("there are masks of %d images for %d frames",
                                                       masks.images(), detections.images));
    if (!scene.isEmpty())
        scene.draw(Tints{scene.paletteOf(param, param.maskOpacity), masks.places(), masks.words(),
                         masks.slots(), masks.wordsPerImage()});
}

void pixelateBoxes(const Frames& frames, const DeviceDetections& detections,
                   cuda::GpuMat& workspace, const HideParams& param, cuda::Stream& stream)
{
    hide("warpcv::pixelateBoxes", false, frames, detections, workspace, param, stream);
}

void blurBoxes(const Frames& frames, const DeviceDetections& detections, cuda::GpuMat& workspace,
               const HideParams& param, cuda::Stream& stream)
{
    hide("warpcv::blurBoxes", true, frames, detections, workspace, param, stream);
}

} // namespace cv::warpcv
