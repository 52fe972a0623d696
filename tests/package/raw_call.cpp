// SPDX-License-Identifier: Apache-2.0
// Takes an image to a blob and back, and decodes a head, with nothing of cv::cuda.
#include <cuda_runtime_api.h>
#include <opencv2/warpcv/raw.hpp>

#include <cstdio>

namespace {

namespace warpcv = cv::warpcv;

/// A copy of a continuous matrix in device memory.
class OnDevice {
public:
    explicit OnDevice(const cv::Mat& host) : host_(host)
    {
        CV_Assert(cudaMalloc(&data_, bytes()) == cudaSuccess);
        CV_Assert(cudaMemcpy(data_, host.data, bytes(), cudaMemcpyHostToDevice) == cudaSuccess);
    }
    ~OnDevice() { cudaFree(data_); }
    OnDevice(const OnDevice&) = delete;
    OnDevice& operator=(const OnDevice&) = delete;

    void* data() const { return data_; }
    size_t bytes() const { return host_.total() * host_.elemSize(); }

    cv::Mat download() const
    {
        cv::Mat copy(host_.size(), host_.type());
        CV_Assert(cudaMemcpy(copy.data, data_, bytes(), cudaMemcpyDeviceToHost) == cudaSuccess);
        return copy;
    }

private:
    cv::Mat host_;
    void* data_ = nullptr;
};

bool resizesAsOpenCv()
{
    cv::Mat frame(480, 640, CV_8UC3);
    cv::randu(frame, 0, 256);
    const warpcv::Image2BlobParams params(cv::Scalar::all(0.5), {224, 200}, {}, true);
    cv::Mat expected;
    cv::resize(frame, expected, params.size);

    const OnDevice pixels(frame);
    const OnDevice blob(cv::Mat::zeros(3, params.size.area(), CV_32F));
    const OnDevice back(cv::Mat::zeros(params.size, CV_8UC3));
    warpcv::raw::blobFromImage(
        warpcv::raw::imageView(pixels.data(), frame.step, frame.size(), frame.type()),
        {blob.data(), blob.bytes()}, params, nullptr);
    const warpcv::ImageBuffer image(back.data(), expected.step, back.bytes());
    warpcv::raw::imagesFromBlob({blob.data(), {1, 3, 200, 224}}, {}, &image, params, CV_8U,
                                nullptr);
    return cv::norm(back.download(), expected, cv::NORM_INF) == 0;
}

bool keepsTheBetterOfTwoBoxes()
{
    const OnDevice values(cv::Mat(cv::Matx<float, 5, 2>(50, 51, 50, 50, 20, 20, 20, 20, 0.6, 0.9)));
    const warpcv::BlobView head(values.data(), {1, 5, 2});
    const warpcv::DetectionParams params;
    const int workspaceBytes = static_cast<int>(warpcv::raw::detectionWorkspaceBytes(head, params));
    const OnDevice slots(cv::Mat::zeros(params.maxDetections, sizeof(warpcv::Detection), CV_8U));
    const OnDevice count(cv::Mat::zeros(1, 1, CV_32S));
    const OnDevice workspace(cv::Mat::zeros(1, workspaceBytes, CV_8U));
    warpcv::raw::decodeDetections(head, {},
                                  {static_cast<warpcv::Detection*>(slots.data()),
                                   static_cast<int*>(count.data()), 1, workspace.data(),
                                   workspace.bytes()},
                                  params, nullptr);
    return count.download().at<int>() == 1 &&
           slots.download().ptr<warpcv::Detection>()->anchor == 1;
}

} // namespace

int main()
{
    constexpr int kSkipped = 77;
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
        std::puts("No CUDA GPU was found: the raw calls are skipped.");
        return kSkipped;
    }
    const bool right = resizesAsOpenCv() && keepsTheBetterOfTwoBoxes();
    std::printf("With OpenCV %s, the raw calls are %s.\n", CV_VERSION, right ? "right" : "wrong");
    return right ? 0 : 1;
}
