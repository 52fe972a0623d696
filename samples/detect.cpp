// SPDX-License-Identifier: Apache-2.0
// From a photograph to drawn boxes: the program of docs/tutorial.md.
//
// There is no network here. runModel is a toy that finds red, green and blue patches on the CPU,
// and reports them in YOLOv8's format. Replace it with a call to your inference engine.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace warpcv = cv::warpcv;
using cv::cuda::GpuMat;

constexpr int kSide = 640;
constexpr int kAnchors = 8400;
constexpr int kClasses = 3;
constexpr int kValues = 4 + kClasses;
constexpr std::array<const char*, kClasses> kClassNames = {"red", "green", "blue"};

/// The bounding boxes of the large patches in which one channel is well above the other two.
std::vector<cv::Rect> findPatches(const cv::Mat& planes, int channel)
{
    const auto plane = [&](int c) { return planes.rowRange(c % 3 * kSide, (c % 3 + 1) * kSide); };
    const cv::Mat others = cv::max(plane(channel + 1), plane(channel + 2));
    const cv::Mat mask = plane(channel) - others > 0.25;
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(mask, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    std::vector<cv::Rect> boxes;
    for (const std::vector<cv::Point>& outline : outlines) {
        if (cv::contourArea(outline) >= 400)
            boxes.push_back(cv::boundingRect(outline));
    }
    return boxes;
}

/// A stand-in for the model. It reads the {1, 3, kSide, kSide} RGB blob and writes a {1, kValues,
/// kAnchors} head: for each anchor, a box's centre and size, and each class's score.
void runModel(const GpuMat& input, GpuMat& output, cv::cuda::Stream& stream)
{
    cv::Mat planes;
    input.download(planes, stream);
    stream.waitForCompletion();

    cv::Mat1f head(kValues, kAnchors, 0.F);
    int anchor = 0;
    for (int classId = 0; classId < kClasses; ++classId) {
        for (const cv::Rect& box : findPatches(planes, classId)) {
            // Like a real detector, it reports each object several times, with made-up scores.
            for (int shift = -2; shift <= 2 && anchor < kAnchors; ++shift, ++anchor) {
                head(0, anchor) = box.x + box.width * (0.5F + 0.02F * shift);
                head(1, anchor) = box.y + box.height * (0.5F + 0.02F * shift);
                head(2, anchor) = box.width;
                head(3, anchor) = box.height;
                head(4 + classId, anchor) = 0.9F - 0.1F * shift * shift;
            }
        }
    }
    std::printf("The toy model reported %d candidates\n", anchor);
    output.upload(head, stream);
    stream.waitForCompletion();
}

void draw(cv::Mat& photo, const warpcv::Detection& found)
{
    const cv::Rect box = cv::Rect2f(found.x, found.y, found.width, found.height);
    const char* name = kClassNames.at(found.classId);
    cv::rectangle(photo, box, cv::Scalar::all(0), 2);
    cv::putText(photo, name, box.tl() - cv::Point(0, 4), cv::FONT_HERSHEY_SIMPLEX, 0.5,
                cv::Scalar::all(0), 1, cv::LINE_AA);
    std::printf("%-5s %.2f  %dx%d at (%d, %d)\n", name, found.score, box.width, box.height, box.x,
                box.y);
}

void run(const std::string& photoPath, const std::string& picturePath)
{
    cv::Mat photo = cv::imread(photoPath);
    if (photo.empty())
        throw std::runtime_error("cannot read an image from " + photoPath);
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0)
        throw std::runtime_error(
            "no CUDA GPU was found; scripts/sample.sh --detect runs without one");

    cv::cuda::Stream stream;
    GpuMat frame;
    frame.upload(photo, stream);

    const GpuMat input = cv::cuda::createContinuous(3 * kSide, kSide, CV_32F);
    GpuMat output = cv::cuda::createContinuous(kValues, kAnchors, CV_32F);

    const warpcv::Image2BlobParams params = warpcv::presets::ultralyticsYolo({kSide, kSide});
    const warpcv::BlobBuffer tensor(input.data, {1, 3, kSide, kSide}, CV_32F);
    warpcv::blobFromImageWithParams(frame, tensor, params, stream);

    runModel(input, output, stream);

    const warpcv::BlobView head(output.data, {1, kValues, kAnchors}, CV_32F);
    const warpcv::BlobTransform transform = warpcv::getBlobTransform(frame.size(), params);
    warpcv::Detections detections;
    warpcv::decodeDetections(head, transform, detections, warpcv::DetectionParams(), stream);

    const std::vector<warpcv::Detection> boxes = detections.download(0, stream);
    std::printf("Non-maximum suppression kept %zu\n", boxes.size());
    for (const warpcv::Detection& found : boxes)
        draw(photo, found);
    if (!cv::haveImageWriter(picturePath) || !cv::imwrite(picturePath, photo))
        throw std::runtime_error("cannot write a picture to " + picturePath);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3) {
        std::fprintf(stderr, "usage: %s PHOTO OUTPUT.png\n", argv[0]);
        return 2;
    }
    try {
        run(argv[1], argv[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
