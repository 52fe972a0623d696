// SPDX-License-Identifier: Apache-2.0
// Ordinary cv::cuda code that knows nothing of WarpCV: it straightens a photograph, enlarges it and
// converts it to grey. CMakeLists.txt builds it three ways: with OpenCV's modules, with the drop-in
// headers, and with its calls renamed to cv::warpcv.
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudawarping.hpp>
#include <opencv2/imgcodecs.hpp>

#include <cstdio>
#include <stdexcept>
#include <string>

namespace {

class Pipeline {
public:
    const cv::cuda::GpuMat& run(const cv::cuda::GpuMat& frame, cv::cuda::Stream& stream)
    {
        const cv::Mat turn = cv::getRotationMatrix2D(cv::Point2f(frame.size() / 2), 3, 1.1);
        cv::cuda::warpAffine(frame, level_, turn, frame.size(), cv::INTER_LINEAR,
                             cv::BORDER_REPLICATE, cv::Scalar(), stream);
        cv::cuda::resize(level_, large_, {3840, 2160}, 0, 0, cv::INTER_CUBIC, stream);
        cv::cuda::cvtColor(large_, grey_, cv::COLOR_BGR2GRAY, 0, stream);
        cv::cuda::pyrDown(grey_, result_, stream);
        return result_;
    }

private:
    cv::cuda::GpuMat level_, large_, grey_, result_;
};

void run(const std::string& photoPath, const std::string& picturePath)
{
    const cv::Mat photo = cv::imread(photoPath);
    if (photo.empty())
        throw std::runtime_error("cannot read '" + photoPath + "' as an image");
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0)
        throw std::runtime_error("no CUDA GPU was found");

    const cv::cuda::GpuMat frame(photo);
    cv::cuda::Stream stream;
    Pipeline pipeline;
    cv::Mat result;
    pipeline.run(frame, stream).download(result, stream);
    stream.waitForCompletion();
    if (!cv::imwrite(picturePath, result))
        throw std::runtime_error("cannot write '" + picturePath + "'");

    cv::TickMeter timer;
    while (timer.getTimeMilli() < 100) {
        timer.start();
        pipeline.run(frame, stream);
        stream.waitForCompletion();
        timer.stop();
    }
    std::printf("%s: %.1f microseconds a frame, mean level %.3f\n", cv::cuda::DeviceInfo().name(),
                1000 * timer.getAvgTimeMilli(), cv::mean(result)[0]);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc < 2 || argc > 3) {
        std::fprintf(stderr, "usage: %s PHOTOGRAPH [PICTURE.png]\n", argv[0]);
        return 2;
    }
    try {
        run(argv[1], argc == 3 ? argv[2] : "pipeline.png");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
