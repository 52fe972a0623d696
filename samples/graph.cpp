// SPDX-License-Identifier: Apache-2.0
// Sixteen cameras as one CUDA graph, with no wait on the host. The decoders' NV12 frames become a
// detector's input, and its output becomes boxes. Those are cut into one batch for a second
// network, and are blurred and drawn on the frames, which are then ready for an encoder.
//
// There is no network here. A made-up output tensor stands in for the detector's.
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <cuda_runtime_api.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace warpcv = cv::warpcv;
using cv::cuda::GpuMat;

constexpr int kCameras = 16;
constexpr int kWidth = 1920;
constexpr int kHeight = 1080;
constexpr int kAnchors = 8400;
constexpr int kValues = 4 + 80;
constexpr int kObjectsEach = 5;
constexpr int kSlots = kCameras * kObjectsEach;
constexpr int kCropSide = 224;
constexpr int kFace = 0;

void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

/// Ten anchors agree on each object, as a detector's do.
cv::Mat1f madeUpHead(cv::RNG& random, int objectsEach, const warpcv::BlobTransform& fit)
{
    cv::Mat1f heads(kCameras * kValues, kAnchors, 0.F);
    for (int object = 0; object < kCameras * objectsEach; ++object) {
        const int classId = object % objectsEach;
        cv::Mat1f head = heads.rowRange(object / objectsEach * kValues, heads.rows);
        const cv::Vec4f box(fit.contentX + fit.contentWidth * random.uniform(0.1F, 0.9F),
                            fit.contentY + fit.contentHeight * random.uniform(0.2F, 0.8F),
                            random.uniform(50.F, 110.F), random.uniform(50.F, 130.F));
        for (int anchor = 10 * classId; anchor < 10 * (classId + 1); ++anchor) {
            for (int i = 0; i < 4; ++i)
                head(i, anchor) = box[i] + random.uniform(-1.F, 1.F);
            head(4 + classId, anchor) = random.uniform(0.4F, 0.9F);
        }
    }
    return heads;
}

struct Pipeline {
    Pipeline()
    {
        for (GpuMat& frame : frames) {
            frame.create(kHeight * 3 / 2, kWidth, CV_8UC1);
            surfaces.push_back(warpcv::yuvView(warpcv::PIXEL_NV12, frame, warpcv::YUV_BT709));
        }
        detector.ddepth = classifier.ddepth = CV_16F;
        fit = warpcv::getBlobTransform({kWidth, kHeight}, detector);
        faces.onlyClasses = {kFace};
        style.thickness = 6;
    }

    void queue(cv::cuda::Stream& stream)
    {
        warpcv::blobFromViews(surfaces, input, detector, stream);
        // The detector would run here, from `input` to `head`.
        const warpcv::BlobView output(head.data, {kCameras, kValues, kAnchors});
        warpcv::decodeDetections(output, fit, detections, {}, stream);
        warpcv::cropDetections(surfaces, detections, objects, origins, classifier, {kSlots},
                               stream);
        warpcv::blurBoxes(surfaces, detections, workspace, faces, stream);
        warpcv::drawBoxes(surfaces, detections, style, stream);
        warpcv::drawLabels(surfaces, detections, labels, style, stream);
    }

    warpcv::Image2BlobParams detector = warpcv::presets::ultralyticsYolo();
    warpcv::Image2BlobParams classifier =
        warpcv::Image2BlobParams(1 / 255.0, {kCropSide, kCropSide}, 0, true);
    warpcv::BlobTransform fit{};
    warpcv::HideParams faces;
    warpcv::DrawParams style;
    warpcv::Labels labels{{"face", "person", "car", "bicycle", "dog"}, 48};

    std::vector<GpuMat> frames = std::vector<GpuMat>(kCameras);
    std::vector<warpcv::ImageView> surfaces;
    GpuMat input{1, kCameras * 3 * 640 * 640, CV_16F};
    GpuMat head = cv::cuda::createContinuous(kCameras * kValues, kAnchors, CV_32F);
    GpuMat objects{1, kSlots * 3 * kCropSide* kCropSide, CV_16F};
    warpcv::Detections detections;
    warpcv::Crops origins;
    GpuMat workspace;
};

std::shared_ptr<CUgraphExec_st> capture(Pipeline& pipeline, cv::cuda::Stream& stream)
{
    // The first run allocates the lists and the workspace, which a capture cannot.
    pipeline.head.setTo(0, stream);
    pipeline.queue(stream);

    cudaStream_t handle = cv::cuda::StreamAccessor::getStream(stream);
    check(cudaStreamBeginCapture(handle, cudaStreamCaptureModeGlobal));
    pipeline.queue(stream);
    cudaGraph_t graph = nullptr;
    check(cudaStreamEndCapture(handle, &graph));
    const std::shared_ptr<CUgraph_st> owner(graph, cudaGraphDestroy);
    size_t nodes = 0;
    check(cudaGraphGetNodes(graph, nullptr, &nodes));
    std::printf("Graph:   %zu nodes\n", nodes);
    cudaGraphExec_t executable = nullptr;
    check(cudaGraphInstantiate(&executable, graph, 0));
    return {executable, cudaGraphExecDestroy};
}

/// Stands in for the decoders. Each camera sees another part of the photograph.
void fillFrames(const cv::Mat& photo, const Pipeline& pipeline, cv::cuda::Stream& stream)
{
    const GpuMat whole(photo);
    for (int camera = 0; camera < kCameras; ++camera) {
        const cv::Size part = photo.size() * 2 / 3;
        const cv::Point corner(camera % 4 * photo.cols / 9, camera / 4 * photo.rows / 9);
        GpuMat seen;
        warpcv::resize(whole({corner, part}), seen, {kWidth, kHeight}, 0, 0, cv::INTER_CUBIC,
                       stream);
        warpcv::convertToYuv(seen, pipeline.surfaces[camera], false, stream);
    }
}

/// The frames in four rows, above the second network's input.
cv::Mat pictureOf(const Pipeline& pipeline)
{
    const cv::Size tile(kWidth / 4, kHeight / 4);
    constexpr int kCropsInRow = 20;
    constexpr int kSide = kWidth / kCropsInRow;
    cv::Mat picture(kHeight + kSlots / kCropsInRow * kSide, kWidth, CV_8UC3);
    const auto paste = [&](const GpuMat& image, const cv::Rect& place) {
        cv::resize(cv::Mat(image), picture(place), place.size(), 0, 0, cv::INTER_AREA);
    };
    GpuMat bgr;
    for (int i = 0; i < kCameras; ++i) {
        warpcv::convertFromYuv(pipeline.surfaces[i], bgr);
        paste(bgr, {{i % 4 * tile.width, i / 4 * tile.height}, tile});
    }
    std::vector<GpuMat> crops;
    const warpcv::BlobView blob(pipeline.objects.data, {kSlots, 3, kCropSide, kCropSide}, CV_16F);
    warpcv::imagesFromBlob(blob, crops, pipeline.classifier);
    for (int i = 0; i < kSlots; ++i)
        paste(crops[i], {i % kCropsInRow * kSide, kHeight + i / kCropsInRow * kSide, kSide, kSide});
    return picture;
}

bool run(const std::string& photoPath, const std::string& picturePath)
{
    const cv::Mat photo = cv::imread(photoPath);
    if (photo.empty())
        throw std::runtime_error("cannot read an image from " + photoPath);
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0)
        throw std::runtime_error("no CUDA GPU was found, and a graph needs one");
    std::printf("Device:  %s\n", cv::cuda::DeviceInfo().name());

    Pipeline pipeline;
    cv::cuda::Stream stream;
    const auto graph = capture(pipeline, stream);
    const auto replay = [&] {
        check(cudaGraphLaunch(graph.get(), cv::cuda::StreamAccessor::getStream(stream)));
    };

    cv::RNG random;
    bool foundAll = true;
    for (const int objectsEach : {2, 0, kObjectsEach}) {
        fillFrames(photo, pipeline, stream);
        pipeline.head.upload(madeUpHead(random, objectsEach, pipeline.fit), stream);
        replay();
        const int cropped = static_cast<int>(pipeline.origins.download(stream).size());
        std::printf("Replay:  %d crops of %d objects\n", cropped, kCameras * objectsEach);
        foundAll = foundAll && cropped == kCameras * objectsEach;
    }
    if (!cv::haveImageWriter(picturePath) || !cv::imwrite(picturePath, pictureOf(pipeline)))
        throw std::runtime_error("cannot write a picture to " + picturePath);

    constexpr int kReplays = 500;
    cv::TickMeter timer;
    timer.start();
    for (int i = 0; i < kReplays; ++i)
        replay();
    stream.waitForCompletion();
    timer.stop();
    std::printf("Time:    %.1f microseconds for %d frames with %d objects\n",
                timer.getTimeMicro() / kReplays, kCameras, kSlots);
    return foundAll;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3) {
        std::fprintf(stderr, "usage: %s PHOTOGRAPH OUTPUT.png\n", argv[0]);
        return 2;
    }
    try {
        return run(argv[1], argv[2]) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
