// SPDX-License-Identifier: Apache-2.0
#include "runtime/scratch.hpp"

#include <map>

namespace cv::warpcv::detail {
namespace {

/// Nothing says when a stream is destroyed, so any after these use temporary workspaces.
constexpr size_t kMaxKeptWorkspaces = 256;

struct KeptWorkspace {
    std::mutex turn;
    void* data = nullptr;
};

/// Pools and their memory outlive a device reset, and no stream's id is used again.
struct Registry {
    std::mutex mutex;
    std::map<int, cudaMemPool_t> poolOfDevice;
    std::map<unsigned long long, KeptWorkspace> workspaceOfStream;
};

/// Never destroyed: static objects may still make calls, and the driver may be gone.
Registry& registry()
{
    static auto* const instance = new Registry;
    return *instance;
}

cudaMemPool_t currentPool(const Call& call)
{
    int device = 0;
    call.check(cudaGetDevice(&device));
    const std::lock_guard lock(registry().mutex);
    cudaMemPool_t& pool = registry().poolOfDevice[device];
    if (pool == nullptr) {
        cudaMemPoolProps properties{};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location = {cudaMemLocationTypeDevice, device};
        call.check(cudaMemPoolCreate(&pool, &properties));
        uint64_t keptBytes = UINT64_MAX;
        call.check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keptBytes));
    }
    return pool;
}

/// Null if there is no room for another.
KeptWorkspace* keptWorkspace(const Call& call)
{
    unsigned long long stream = 0;
    call.check(cudaStreamGetId(call.stream(), &stream));
    const std::lock_guard lock(registry().mutex);
    auto& kept = registry().workspaceOfStream;
    return kept.size() < kMaxKeptWorkspaces || kept.count(stream) != 0 ? &kept[stream] : nullptr;
}

void clearStart(const Call& call, void* data)
{
    call.check(cudaMemsetAsync(data, 0, Workspace::kZeroBytes + sizeof(uint32_t), call.stream()));
}

} // namespace

bool isCapturing(const Call& call)
{
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    call.check(cudaStreamIsCapturing(call.stream(), &status));
    return status != cudaStreamCaptureStatusNone;
}

Scratch::Scratch(const Call& call, size_t bytes) : stream_(call.stream())
{
    if (bytes == 0)
        return;
    call.check(isCapturing(call)
                   ? cudaMallocAsync(&data_, bytes, stream_)
                   : cudaMallocFromPoolAsync(&data_, bytes, currentPool(call), stream_));
}

Scratch::~Scratch()
{
    if (data_ != nullptr)
        cudaFreeAsync(data_, stream_);
}

std::shared_ptr<uint8_t> allocateLasting(const Call& call, size_t bytes)
{
    int owner = 0;
    call.check(cudaGetDevice(&owner));
    void* memory = nullptr;
    call.check(cudaMallocFromPoolAsync(&memory, bytes, currentPool(call), call.stream()));
    const auto release = [owner](uint8_t* data) {
        int current = 0;
        if (cudaGetDevice(&current) != cudaSuccess || cudaSetDevice(owner) != cudaSuccess)
            return;
        // cudaFree waits for the work that may still read other memory, but not a pool's.
        if (cudaDeviceSynchronize() != cudaSuccess || cudaFree(data) != cudaSuccess)
            cudaGetLastError();
        cudaSetDevice(current);
    };
    return {static_cast<uint8_t*>(memory), release};
}

Workspace::Workspace(const Call& call)
{
    // A graph can be replayed on any stream, beside other work on this one.
    KeptWorkspace* kept = isCapturing(call) ? nullptr : keptWorkspace(call);
    if (kept == nullptr) {
        data_ = temporary_.emplace(call, kZeroBytes + kBytes).data();
        clearStart(call, data_);
        return;
    }
    turn_ = std::unique_lock(kept->turn);
    if (kept->data == nullptr) {
        void* data = nullptr;
        call.check(
            cudaMallocFromPoolAsync(&data, kZeroBytes + kBytes, currentPool(call), call.stream()));
        clearStart(call, data);
        kept->data = data;
    }
    data_ = static_cast<uint8_t*>(kept->data);
}

} // namespace cv::warpcv::detail
