// SPDX-License-Identifier: Apache-2.0
// Uploads a stencil's table through kernel arguments. See launchUpload in filters_launch.hpp.
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "device/core/threads.cuh"
#include "filters/filters_launch.hpp"
#include "runtime/launch.cuh"

#include <algorithm>
#include <cstring>

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct UploadJob {
    static constexpr int kWords = 1000;

    uint8_t* target;
    int count;
    uint32_t words[kWords];
};

__global__ void uploadKernel(const __grid_constant__ UploadJob job)
{
    waitForPreviousKernel();
    for (int i = threadX(); i < job.count; i += blockWidth())
        store(job.target + i * sizeof(uint32_t), job.words[i]);
}

} // namespace

cudaError_t launchUpload(const uint8_t* host, int bytes, uint8_t* device, cudaStream_t stream)
{
    cudaError_t status = cudaSuccess;
    UploadJob job{};
    for (int done = 0; done < bytes && status == cudaSuccess; done += sizeof job.words) {
        job.target = device + done;
        job.count = std::min((bytes - done) / 4, int{UploadJob::kWords});
        memcpy(job.words, host + done, job.count * sizeof(uint32_t));
        status = launch<uploadKernel>({dim3(1), dim3(256), 0}, stream, job);
    }
    return status;
}

} // namespace cv::warpcv::detail
