// SPDX-License-Identifier: Apache-2.0
#include "fusion/scopes.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <cstdlib>

namespace support {
namespace {

class OwnKernelCache : public testing::Environment {
    void SetUp() override { setenv("WARPCV_KERNEL_CACHE", kernelFolder().c_str(), 1); }
    void TearDown() override { std::filesystem::remove_all(kernelFolder()); }
};

[[maybe_unused]] const auto* const kCache = testing::AddGlobalTestEnvironment(new OwnKernelCache);

} // namespace

const std::filesystem::path& kernelFolder()
{
    static const std::filesystem::path folder = cv::tempfile();
    return folder;
}

bool canWatch()
{
    return occurrences(cv::warpcv::Fusion().report(), "not recorded") == 0;
}

void WatchedTest::SetUp()
{
    if (!canWatch())
        GTEST_SKIP() << cv::warpcv::Fusion().report();
}

std::string reportOf(const std::function<void()>& calls, int flags)
{
    cv::warpcv::Fusion scope(flags);
    calls();
    scope.flush();
    return scope.report();
}

int occurrences(const std::string& text, const std::string& part)
{
    int count = 0;
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

cv::cuda::Stream nonBlockingStream()
{
    return {static_cast<size_t>(cudaStreamNonBlocking)};
}

cv::Mat rawCopyOf(const cv::cuda::GpuMat& image, cv::cuda::Stream& stream)
{
    cudaStream_t handle = cv::cuda::StreamAccessor::getStream(stream);
    cv::Mat host(image.size(), image.type());
    CV_Assert(cudaMemcpy2DAsync(host.data, host.step, image.data, image.step,
                                image.cols * image.elemSize(), image.rows, cudaMemcpyDeviceToHost,
                                handle) == cudaSuccess);
    CV_Assert(cudaStreamSynchronize(handle) == cudaSuccess);
    return host;
}

} // namespace support
