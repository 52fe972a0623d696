// SPDX-License-Identifier: Apache-2.0
#include "inference/drawing/scene_plan.hpp"

#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "inference/lists.hpp"
#include "runtime/scalar_checks.hpp"

namespace cv::warpcv::detail {
namespace {

constexpr double kMaxFrames = 1024;

void checkFormat(const Caller& caller, const ImageView& frame)
{
    const bool isDrawable = isYuv(frame.format)
                                ? planeCount(frame) > 1
                                : frame.depth == DEPTH_8U && frame.format != PIXEL_C2;
    if (!isDrawable)
        caller.fail(
            Error::StsUnsupportedFormat,
            cv::format(
                "the frames are %s; they must be 8-bit with 1, 3 or 4 channels, or YUV 4:2:0",
                isYuv(frame.format)
                    ? "YUV 4:2:2"
                    : typeToString(CV_MAKETYPE(frame.depth, frame.format)).c_str()));
}

/// Bright colours, whose hues are a golden angle apart so that neighbours differ most.
const std::vector<Scalar>& defaultColors()
{
    static const std::vector<Scalar> colors = [] {
        std::vector<Scalar> made(20);
        for (size_t i = 0; i < made.size(); ++i) {
            const double hue = 0.33 + 0.381966 * static_cast<double>(i);
            for (int c = 0; c < 3; ++c)
                made[i][c] = std::clamp(140 + 200 * std::cos(2 * CV_PI * (hue + (c + 1) / 3.0)),
                                        20.0, 255.0);
        }
        return made;
    }();
    return colors;
}

/// The rows give a frame's components from blue, green and red of 0 to 255, and from a 1.
Matx34d componentsFromBgr(const ImageView& frame)
{
    if (isYuv(frame.format))
        return YuvStandard(frame).fromBgr() * Matx44d::diag({1 / 255.0, 1 / 255.0, 1 / 255.0, 1});
    return frame.format == PIXEL_C1 ? Matx34d(0.114, 0.587, 0.299, 0, 0, 0, 0, 0, 0, 0, 0, 0)
                                    : Matx34d::eye();
}

} // namespace

ScenePlan::ScenePlan(const Call& call, const Frames& frames, const DeviceDetections& lists,
                     const std::vector<int>& onlyClasses)
    : call_(call), frames_(frames.views()), lists_(lists)
{
    scene_.wanted = {call, onlyClasses};
    const std::vector<MemorySpan> read = checkedLists(call, lists, frames_.size());
    if (frames_.empty())
        return;
    requireWithin(call, static_cast<double>(frames_.size()), 1, kMaxFrames, "the number of frames");
    checkImages(call, frames_.data(), frames_.size());
    checkFormat(call, frames_[0]);
    for (auto frame = frames_.begin(); frame != frames_.end(); ++frame) {
        requireWithin(call, std::max(frame->cols, frame->rows), 1, kMaxCanvasSide,
                      "a frame's side");
        requireWithin(call, 1.0 * frame->cols * frame->rows, 1, 0x1p34, "a frame's area");
        for (auto earlier = frames_.begin(); earlier != frame; ++earlier) {
            if (mayOverlap(planeOf(*frame, 0), planeOf(*earlier, 0)))
                call.fail(Error::StsInplaceNotSupported, "one frame overlaps another");
        }
    }
    for (const MemorySpan& list : read)
        requireApartFrom(list, "the detections");
    const device::SourceFormat format = sourceFormat(frames_[0]);
    scene_.format = {format.pixelBytes, format.yuv.chromaBytes, std::min(format.channels, 3),
                     format.yuv.tenBits};
}

void ScenePlan::requireApartFrom(const MemorySpan& other, const char* name) const
{
    for (const ImageView& frame : frames_) {
        for (int plane = 0; plane < planeCount(frame); ++plane) {
            if (mayOverlap(planeOf(frame, plane), other))
                call_.fail(Error::StsInplaceNotSupported, cv::format("a frame overlaps %s", name));
        }
    }
}

Palette ScenePlan::paletteOf(const DrawParams& param, float opacity) const
{
    const std::vector<Scalar>& colors = param.colors.empty() ? defaultColors() : param.colors;
    requireWithin(call_, static_cast<double>(colors.size()), 1, Palette::kMaxColors,
                  "the number of colors");
    requireWithin(call_, opacity, 0, 1, "the opacity");
    Palette palette{{}, static_cast<int>(colors.size()), opacity, 0};
    const Matx34d convert = isEmpty() ? Matx34d() : componentsFromBgr(frames_[0]);
    const int highest = scene_.format.tenBits ? 1023 : UINT8_MAX;
    const auto set = [&](int index, const Scalar& bgr) {
        const Vec3d components = convert * Vec4d(bgr[0], bgr[1], bgr[2], 1);
        for (int c = 0; c < 3; ++c) {
            requireWithin(call_, bgr[c], 0, UINT8_MAX, "a value in colors");
            palette.colors[index][c] =
                static_cast<uint16_t>(std::clamp(cvRound(components[c]), 0, highest));
        }
    };
    for (int i = 0; i < palette.count; ++i) {
        set(i, colors[i]);
        const bool isLight = colors[i].dot({0.114, 0.587, 0.299, 0}) > 140;
        palette.needsDarkText |= uint64_t{isLight ? 1U : 0U} << i;
    }
    set(Palette::kBlack, Scalar::all(0));
    set(Palette::kWhite, Scalar::all(UINT8_MAX));
    return palette;
}

const Scene& ScenePlan::sceneFrom(int first)
{
    scene_.firstFrame = first;
    scene_.frames = std::min(kCanvasesPerLaunch, static_cast<int>(frames_.size()) - first);
    scene_.lists = listsFrom(lists_, first);
    for (int i = 0; i < scene_.frames; ++i) {
        const device::PlanarSource frame = planarSource(frames_[first + i]);
        const bool yuv = scene_.format.chromaBytes != 0;
        // A view's pointers are const for the calls that read it, but the frames are ours to
        // change.
        const auto start = [&](const uint8_t* inYuv, int channel) {
            return const_cast<uint8_t*>(yuv ? inYuv : frame.data + channel);
        };
        scene_.canvases[i] = {
            {start(frame.data, 0), start(frame.chroma.u, 1), start(frame.chroma.v, 2)},
            frame.step,
            frame.chroma.step,
            frame.cols,
            frame.rows};
    }
    return scene_;
}

} // namespace cv::warpcv::detail
