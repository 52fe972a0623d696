// SPDX-License-Identifier: Apache-2.0
// Makes a detector's letterboxed input from a photograph, checks it against the CPU, times it and
// writes it out as a picture.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv.hpp>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

cv::warpcv::Image2BlobParams detectorParams()
{
    cv::warpcv::Image2BlobParams params;
    params.size = {640, 640};
    params.scalefactor = cv::Scalar::all(1 / 255.0);
    params.swapRB = true;
    params.paddingmode = cv::warpcv::DNN_PMODE_LETTERBOX;
    params.borderValue = cv::Scalar::all(114);
    return params;
}

/// Computes the blob's values with separate CPU calls, as an interleaved image.
cv::Mat onTheCpu(const cv::Mat& photo, const cv::warpcv::Image2BlobParams& params, cv::Rect content)
{
    cv::Mat canvas(params.size, CV_8UC3, params.borderValue);
    cv::resize(photo, canvas(content), content.size());
    cv::cvtColor(canvas, canvas, cv::COLOR_BGR2RGB);
    canvas.convertTo(canvas, CV_32F, params.scalefactor[0]);
    return canvas;
}

cv::Mat interleave(const cv::cuda::GpuMatND& blob)
{
    std::vector<cv::Mat> planes(3);
    for (int c = 0; c < 3; ++c)
        blob.createGpuMatHeader({0, c}, cv::Range::all(), cv::Range::all()).download(planes[c]);
    cv::Mat image;
    cv::merge(planes, image);
    return image;
}

void writePicture(const std::string& path, const cv::Mat& values)
{
    cv::Mat picture;
    values.convertTo(picture, CV_8U, 255);
    cv::cvtColor(picture, picture, cv::COLOR_RGB2BGR);
    if (!cv::haveImageWriter(path) || !cv::imwrite(path, picture))
        throw std::runtime_error("cannot write a picture to " + path);
}

void run(const std::string& photoPath, const std::string& picturePath)
{
    const cv::Mat photo = cv::imread(photoPath);
    if (photo.empty())
        throw std::runtime_error("cannot read an image from " + photoPath);
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0)
        throw std::runtime_error("no CUDA GPU was found; scripts/sample.sh runs without one");
    const std::string device = cv::cuda::DeviceInfo().name();
    const bool emulated = device == "CPU emulator";

    const cv::cuda::GpuMat frame(photo);
    const cv::warpcv::Image2BlobParams params = detectorParams();
    cv::cuda::GpuMatND blob;
    cv::cuda::Stream stream;

    // The first call allocates the blob. Each later one is a single launch.
    cv::warpcv::blobFromImageWithParams(frame, blob, params, stream);
    stream.waitForCompletion();

    const int calls = emulated ? 1 : 200;
    cv::TickMeter timer;
    timer.start();
    for (int i = 0; i < calls; ++i)
        cv::warpcv::blobFromImageWithParams(frame, blob, params, stream);
    stream.waitForCompletion();
    timer.stop();

    const cv::warpcv::BlobTransform fit = cv::warpcv::getBlobTransform(photo.size(), params);
    const cv::Rect content(fit.contentX, fit.contentY, fit.contentWidth, fit.contentHeight);
    const cv::Mat values = interleave(blob);
    writePicture(picturePath, values);

    std::printf("Device:  %s\n", device.c_str());
    std::printf("Image:   %s, %dx%d\n", photoPath.c_str(), photo.cols, photo.rows);
    std::printf("Blob:    1x3x%dx%d fp32 RGB, with the image %dx%d at (%d, %d)\n", fit.blobHeight,
                fit.blobWidth, content.width, content.height, content.x, content.y);
    std::printf("Largest difference from the CPU: %g\n",
                cv::norm(values, onTheCpu(photo, params, content), cv::NORM_INF));
    std::printf("Time:    %.1f microseconds a call%s\n", timer.getTimeMicro() / calls,
                emulated ? " (emulated: it says nothing of a GPU's speed)" : "");
    std::printf("Picture: %s\n", picturePath.c_str());
}

} // namespace

int main(int argc, char** argv)
{
    if (argc < 2 || argc > 3) {
        std::fprintf(stderr, "usage: %s PHOTOGRAPH [PICTURE.png]\n", argv[0]);
        return 2;
    }
    try {
        run(argv[1], argc == 3 ? argv[2] : "letterbox.png");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
