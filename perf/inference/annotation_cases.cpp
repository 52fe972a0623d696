// SPDX-License-Identifier: Apache-2.0
// The calls that draw on frames, and those that convert a codec's surfaces.
#include "inference/cases.hpp"

#include <opencv2/warpcv.hpp>

#include <memory>

namespace perf {
namespace {

using cv::cuda::GpuMat;
using cv::cuda::Stream;
using namespace cv::warpcv;

constexpr int kCols = 1920;
constexpr int kRows = 1080;

ImageView frameIn(const GpuMat& pixels)
{
    return pixels.channels() == 1 ? yuvView(PIXEL_NV12, pixels, YUV_BT709)
                                  : Frames(pixels).views().front();
}

cv::Mat noisyFrame(int format)
{
    return format == PIXEL_NV12 ? noise({kCols, kRows * 3 / 2}, CV_8UC1, 0, 256)
                                : noise({kCols, kRows}, CV_8UC3, 0, 256);
}

using Paint = std::function<void(const ImageView& frame, const Detections& found, Stream& stream)>;

/// Paints 20 boxes. `touched` is about what fraction of their area is read and written.
InferenceCase paintCase(const std::string& name, int format, double touched, int launches,
                        const std::function<Paint()>& prepare)
{
    return {name, [=] {
                constexpr int kBoxes = 20;
                const auto bytes = static_cast<size_t>(touched * kBoxes * 200 * 200 *
                                                       (format == PIXEL_C3 ? 3 : 1.5));
                const cv::Mat pixels = noisyFrame(format);
                Buffers buffers(pixels, false, pixels.total() * pixels.elemSize(), bytes);
                buffers.countAsRead(bytes);
                return buffers.timing({[=, found = scatteredBoxes(1, kBoxes),
                                        paint = prepare()](size_t turn, Stream& stream) {
                                           paint(frameIn(buffers.input(turn)), found, stream);
                                       },
                                       launches});
            }};
}

Paint outlining()
{
    return [](const ImageView& frame, const Detections& found, Stream& stream) {
        drawBoxes(frame, found, {}, stream);
    };
}

Paint labelling()
{
    return [labels = Labels({"person", "bicycle"})](const ImageView& frame, const Detections& found,
                                                    Stream& stream) {
        drawLabels(frame, found, labels, {}, stream);
    };
}

template <auto Hide>
Paint hiding()
{
    return [workspace = std::make_shared<GpuMat>()](const ImageView& frame, const Detections& found,
                                                    Stream& stream) {
        Hide(frame, found, *workspace, {}, stream);
    };
}

InferenceCase conversionCase(const char* name, int from)
{
    return {name, [=] {
                const cv::Mat pixels = noisyFrame(from);
                const cv::Mat result = noisyFrame(from == PIXEL_C3 ? PIXEL_NV12 : PIXEL_C3);
                const Buffers buffers(pixels, false, pixels.total() * pixels.elemSize(),
                                      result.total() * result.elemSize());
                return buffers.timing({[=](size_t turn, Stream& stream) {
                    const GpuMat output(result.size(), result.type(), buffers.output(turn).data);
                    if (from == PIXEL_C3)
                        convertToYuv(buffers.input(turn), frameIn(output), false, stream);
                    else
                        convertFromYuv(frameIn(buffers.input(turn)), output, -1, false, stream);
                }});
            }};
}

} // namespace

Detections scatteredBoxes(int frames, int boxesEach)
{
    cv::RNG random(1);
    std::vector<std::vector<Detection>> lists(frames);
    for (std::vector<Detection>& list : lists) {
        for (int i = 0; i < boxesEach; ++i)
            list.push_back({random.uniform(0.F, kCols - 300.F), random.uniform(0.F, kRows - 300.F),
                            random.uniform(100.F, 300.F), random.uniform(100.F, 300.F), 0.9F, i % 2,
                            i});
    }
    Detections detections;
    detections.upload(lists);
    return detections;
}

std::vector<InferenceCase> annotationCases()
{
    std::vector<InferenceCase> cases{conversionCase("from_nv12", PIXEL_NV12),
                                     conversionCase("to_nv12", PIXEL_C3)};
    for (const int format : {PIXEL_C3, PIXEL_NV12}) {
        const std::string suffix = format == PIXEL_C3 ? "_bgr" : "_nv12";
        cases.push_back(paintCase("outline" + suffix, format, 0.04, 1, outlining));
        cases.push_back(paintCase("label" + suffix, format, 0.05, 1, labelling));
        cases.push_back(paintCase("blur" + suffix, format, 1, 2, hiding<blurBoxes>));
        cases.push_back(paintCase("pixelate" + suffix, format, 1, 2, hiding<pixelateBoxes>));
    }
    return cases;
}

} // namespace perf
