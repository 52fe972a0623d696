// SPDX-License-Identifier: Apache-2.0
// Runs with every GPU hidden, and on a machine that has neither a GPU nor a driver.
#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

#include <functional>

namespace {

namespace warpcv = cv::warpcv;

void expectToBeTold(const std::function<void()>& call)
{
    try {
        call();
        ADD_FAILURE() << "it did not throw";
    } catch (const cv::Exception& error) {
        EXPECT_EQ(error.code, cv::Error::GpuNotSupported) << error.what();
        EXPECT_TRUE(error.err == "no CUDA GPU was found" ||
                    error.err == "no NVIDIA driver was found")
            << error.what();
    }
}

TEST(NoGpu, ARawCallSaysSo)
{
    const cv::Mat_<uchar> pixels(8, 8);
    std::vector<float> blob(pixels.total());
    expectToBeTold([&] {
        warpcv::raw::blobFromImage(
            warpcv::raw::imageView(pixels.data, pixels.step, pixels.size(), pixels.type()),
            {blob.data(), blob.size() * sizeof(float)}, {}, nullptr);
    });
}

// Stream::Null() would throw OpenCV's own error before WarpCV is reached.
TEST(NoGpu, ACallOnImagesSaysSo)
{
    cv::cuda::Stream stream = cv::cuda::wrapStream(0);
    const cv::Mat pixels = cv::Mat::ones(8, 8, CV_32F);
    const cv::cuda::GpuMat view(pixels.size(), pixels.type(), pixels.data);
    cv::Mat host;
    cv::cuda::GpuMat device;
    expectToBeTold([&] { warpcv::pyrDown(pixels, host, stream); });
    expectToBeTold([&] { warpcv::transpose(view, device, stream); });
    expectToBeTold([&] { warpcv::abs(view, view, stream); });
    expectToBeTold([&] { warpcv::gemm(view, view, 1, cv::noArray(), 0, device, 0, stream); });
    EXPECT_TRUE(host.empty() && device.empty());
}

} // namespace
