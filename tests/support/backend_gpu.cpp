// SPDX-License-Identifier: Apache-2.0
#include "support/backend.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <memory>
#include <stdexcept>

namespace backend {
namespace {

void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

} // namespace

bool isEmulator()
{
    return false;
}

void confineAccess(const cv::cuda::GpuMat& /*view*/) {}

void setReverseOrder(bool /*reverse*/) {}

std::optional<Activity> observe(const std::function<void()>& work)
{
    work();
    return std::nullopt;
}

std::optional<CapturedGraph> capture(cv::cuda::Stream& stream, const std::function<void()>& work)
{
    cudaStream_t handle = cv::cuda::StreamAccessor::getStream(stream);
    cudaGraph_t graph = nullptr;
    check(cudaStreamBeginCapture(handle, cudaStreamCaptureModeGlobal));
    try {
        work();
    } catch (...) {
        cudaStreamEndCapture(handle, &graph);
        throw;
    }
    check(cudaStreamEndCapture(handle, &graph));
    const std::shared_ptr<CUgraph_st> graphOwner(graph, cudaGraphDestroy);

    size_t nodes = 0;
    check(cudaGraphGetNodes(graph, nullptr, &nodes));
    cudaGraphExec_t executable = nullptr;
    check(cudaGraphInstantiate(&executable, graph, 0));
    const std::shared_ptr<CUgraphExec_st> owner(executable, cudaGraphExecDestroy);
    return CapturedGraph{static_cast<int>(nodes),
                         [owner, handle] { check(cudaGraphLaunch(owner.get(), handle)); }};
}

} // namespace backend
