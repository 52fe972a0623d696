// SPDX-License-Identifier: Apache-2.0
// A two-stage pipeline as one CUDA graph: a decoder's NV12 frame becomes a detector's input, its
// output becomes boxes, and the boxes become a classifier's input, with no wait on the host.
//
// There is no network here. Copying a made-up output tensor stands in for TensorRT's enqueue.
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/imgcodecs.hpp>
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

constexpr int kAnchors = 8400;
constexpr int kValues = 4 + 80;
constexpr int kCrops = 8;

void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

cv::Mat toNv12(const cv::Mat& bgr)
{
    cv::Mat frame;
    cv::cvtColor(bgr, frame, cv::COLOR_BGR2YUV_I420);
    const cv::Mat chroma = frame.rowRange(bgr.rows, frame.rows);
    cv::Mat(chroma.reshape(1, 2).t()).reshape(1, chroma.rows).copyTo(chroma);
    return frame;
}

/// Ten anchors agree on each object, as a detector's do.
cv::Mat1f madeUpHead(cv::RNG& random, int objects, const warpcv::BlobTransform& fit)
{
    cv::Mat1f head(kValues, kAnchors, 0.F);
    for (int object = 0; object < objects; ++object) {
        const cv::Vec4f box(fit.contentX + fit.contentWidth * random.uniform(0.2F, 0.8F),
                            fit.contentY + fit.contentHeight * random.uniform(0.2F, 0.8F),
                            random.uniform(60.F, 200.F), random.uniform(60.F, 200.F));
        for (int anchor = 10 * object; anchor < 10 * (object + 1); ++anchor) {
            for (int i = 0; i < 4; ++i)
                head(i, anchor) = box[i] + random.uniform(-3.F, 3.F);
            head(4 + object, anchor) = random.uniform(0.4F, 0.9F);
        }
    }
    return head;
}

/// Everything is allocated before the capture.
struct Pipeline {
    explicit Pipeline(cv::Size size)
        : frame(size.height * 3 / 2, size.width, CV_8UC1),
          fit(warpcv::getBlobTransform(size, detector))
    {
        detections.create(headView(), {});
    }

    warpcv::BlobView headView() const { return {head.data, {1, kValues, kAnchors}}; }

    void queue(cv::cuda::Stream& stream)
    {
        const warpcv::ImageView surface = warpcv::yuvView(warpcv::PIXEL_NV12, frame);
        warpcv::blobFromViews({surface}, input, detector, stream);
        standIn.copyTo(head, stream);
        warpcv::decodeDetections(headView(), fit, detections, {}, stream);
        warpcv::blobFromRegions(surface, detections.regions(0, kCrops), crops, classifier, stream);
    }

    warpcv::Image2BlobParams detector = warpcv::presets::ultralyticsYolo();
    warpcv::Image2BlobParams classifier = warpcv::presets::clip();
    GpuMat frame;
    warpcv::BlobTransform fit;
    GpuMat input{1, 3 * 640 * 640, CV_32F};
    GpuMat standIn = cv::cuda::createContinuous(kValues, kAnchors, CV_32F);
    GpuMat head = cv::cuda::createContinuous(kValues, kAnchors, CV_32F);
    warpcv::Detections detections;
    GpuMat crops{1, kCrops * 3 * 224 * 224, CV_32F};
};

std::shared_ptr<CUgraphExec_st> capture(Pipeline& pipeline, cv::cuda::Stream& stream)
{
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

/// Compares both tensors with ones made by separate calls, with the colour conversion on the CPU.
double largestDifference(const Pipeline& pipeline, const std::vector<warpcv::Detection>& found)
{
    cv::Mat bgr;
    cv::cvtColor(cv::Mat(pipeline.frame), bgr, cv::COLOR_YUV2BGR_NV12);
    const auto difference = [](const cv::Mat& image, const warpcv::Image2BlobParams& params,
                               const GpuMat& tensor, int slot) {
        GpuMat blob;
        warpcv::blobFromImageWithParams(image, blob, params);
        const int count = blob.size().area();
        return cv::norm(cv::Mat(blob).reshape(1, 1),
                        cv::Mat(tensor.colRange(slot * count, (slot + 1) * count)), cv::NORM_INF);
    };
    double largest = difference(bgr, pipeline.detector, pipeline.input, 0);
    for (int slot = 0; slot < std::min(static_cast<int>(found.size()), kCrops); ++slot) {
        const warpcv::Detection& box = found[slot];
        const cv::Rect whole(cv::Point(cvFloor(box.x), cvFloor(box.y)),
                             cv::Point(cvFloor(box.x + box.width), cvFloor(box.y + box.height)));
        largest =
            std::max(largest, difference(bgr(whole), pipeline.classifier, pipeline.crops, slot));
    }
    return largest;
}

bool run(const std::string& photoPath)
{
    cv::Mat photo = cv::imread(photoPath);
    if (photo.empty())
        throw std::runtime_error("cannot read an image from " + photoPath);
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0)
        throw std::runtime_error("no CUDA GPU was found, and a graph needs one");
    std::printf("Device:  %s\n", cv::cuda::DeviceInfo().name());
    cv::resize(photo, photo, {1920, 1080});

    Pipeline pipeline(photo.size());
    cv::cuda::Stream stream;
    const auto graph = capture(pipeline, stream);
    const auto replay = [&] {
        check(cudaGraphLaunch(graph.get(), cv::cuda::StreamAccessor::getStream(stream)));
    };

    cv::RNG random;
    bool agrees = true;
    for (const int objects : {3, 0, 12}) {
        cv::flip(photo, photo, 1);
        pipeline.frame.upload(toNv12(photo), stream);
        pipeline.standIn.upload(madeUpHead(random, objects, pipeline.fit), stream);
        replay();
        const std::vector<warpcv::Detection> found = pipeline.detections.download(stream)[0];
        const double difference = largestDifference(pipeline, found);
        std::printf("Replay:  %zu of %d objects; largest difference from separate steps: %g\n",
                    found.size(), objects, difference);
        agrees = agrees && difference == 0 && static_cast<int>(found.size()) == objects;
    }

    constexpr int kReplays = 500;
    cv::TickMeter timer;
    timer.start();
    for (int i = 0; i < kReplays; ++i)
        replay();
    stream.waitForCompletion();
    timer.stop();
    std::printf("Time:    %.1f microseconds a replay\n", timer.getTimeMicro() / kReplays);
    return agrees;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::fprintf(stderr, "usage: %s PHOTOGRAPH\n", argv[0]);
        return 2;
    }
    try {
        return run(argv[1]) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
