// SPDX-License-Identifier: Apache-2.0
// The drawing calls work in place, so each row first copies its source to its output.
#include "inference/drawing/reference.hpp"
#include "support/operation_rows.hpp"

namespace support {
namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
using namespace cv::warpcv;

using Draw = std::function<void(const GpuMat& frame, Stream& stream)>;

const std::vector<Detection>& boxes()
{
    static const std::vector<Detection> list{{1.3F, 0.6F, 40, 30, 0.9F, 0, 0},
                                             {-8, -5, 21.5F, 9, 0.7F, 1, 1},
                                             {30, 2, 300, 70, 0.3F, 12, 2}};
    return list;
}

/// Made at the first use, which is by a row's reference.
struct Scene {
    ListOnDevice list{boxes(),
                      {{2, 2, 1}, {35, 20, 1}, {-4, 1, 1}, {9, 3, 0}, {40, 2, 1}, {290, 50, 1}}};
    Labels labels{{"one", "two"}, 12};
    StripedMasks model{{120, 60}};
};

Operation::Run afterCopying(const Draw& draw)
{
    return [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        const OutsideCapture mayAllocate;
        cv::warpcv::bitwise_or(src, src, dst, cv::noArray(), stream);
        draw(dst, stream);
    };
}

Row inPlace(Row row, int calls = 1)
{
    return row.withOneKernel()
        .withScratch(0)
        .set(&Operation::defaultStreamWaits, 1 + calls)
        .set(&Operation::takesNoOutput, true);
}

Row drawing(const char* name, const Draw& draw, int calls = 1)
{
    return inPlace(
        likeOnAPlainImage(name, {CV_8UC3, CV_8UC1, CV_8UC4}, afterCopying(draw), REFERENCE(src)),
        calls);
}

template <class Hide>
Row hiding(const char* name, Hide hide, bool isSmooth)
{
    return inPlace(Row(name, {CV_8UC3, CV_8UC1, CV_8UC4},
                       afterCopying([=](const GpuMat& frame, Stream& stream) {
                           hide(frame, kept<Scene>().list, kept<GpuMat>(frame.data), HideParams(),
                                stream);
                       }),
                       [=](const Mat& src) {
                           kept<Scene>();
                           return referenceHiding(src, boxes(), 8, isSmooth);
                       }))
        .approximate();
}

} // namespace

std::vector<Operation> drawingOperations()
{
    DrawParams params;
    params.skeleton = {{0, 1}};
    params.opacity = 0.75F;
    return {drawing("drawBoxes",
                    [=](const GpuMat& frame, Stream& stream) {
                        drawBoxes(frame, kept<Scene>().list, params, stream);
                    }),
            drawing("drawBoxesOnNv12",
                    [=](const GpuMat& frame, Stream& stream) {
                        drawBoxes(yuvView(PIXEL_NV12, frame), kept<Scene>().list, {}, stream);
                    })
                .set(&Operation::sourceTypes, std::vector{CV_8UC1})
                .set(&Operation::granule, cv::Size(2, 3)),
            drawing("drawLabels",
                    [=](const GpuMat& frame, Stream& stream) {
                        drawLabels(frame, kept<Scene>().list, kept<Scene>().labels, params, stream);
                    }),
            drawing("drawKeypoints",
                    [=](const GpuMat& frame, Stream& stream) {
                        drawKeypoints(frame, kept<Scene>().list, params, stream);
                    }),
            drawing(
                "boxMasksFromBlobAndDrawMasks",
                [=](const GpuMat& frame, Stream& stream) {
                    kept<Scene>().model.makeMasks(kept<BoxMasks>(frame.data), stream);
                    drawMasks(frame, kept<Scene>().model.detections, kept<BoxMasks>(frame.data),
                              params, stream);
                },
                2),
            hiding("pixelateBoxes", pixelateBoxes, false),
            hiding("blurBoxes", blurBoxes, true)};
}

} // namespace support
