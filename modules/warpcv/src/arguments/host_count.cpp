// SPDX-License-Identifier: Apache-2.0
#include "arguments/host_count.hpp"

#include "runtime/capture.hpp"
#include "runtime/per_context.hpp"

#include <cstring>
#include <mutex>
#include <vector>

namespace cv::warpcv::detail {

/// A context's unused words. Their pages are freed with the context.
struct HostCount::SpareWords {
    explicit SpareWords(const Caller& caller) : context(caller) {}

    const Context context;
    std::mutex mutex;
    std::vector<uint8_t*> words;
};

HostCount::HostCount(const Call& call)
    : call_(call), spare_(stateOfCurrentContext<SpareWords>(call))
{
    const std::lock_guard lock(spare_->mutex);
    std::vector<uint8_t*>& spare = spare_->words;
    if (spare.empty()) {
        constexpr size_t kPageBytes = 4096;
        constexpr size_t kCacheLine = 64;
        const OutsideCapture allowsAllocation;
        void* page = nullptr;
        call.check(cudaHostAlloc(&page, kPageBytes, cudaHostAllocMapped));
        for (size_t offset = 0; offset < kPageBytes; offset += kCacheLine)
            spare.push_back(static_cast<uint8_t*>(page) + offset);
    }
    word_ = spare.back();
    spare.pop_back();
}

HostCount::~HostCount()
{
    // After an error, a kernel that writes the word may still be queued.
    if (!isWritten_ && cudaStreamSynchronize(call_.stream()) != cudaSuccess)
        cudaGetLastError();
    const std::lock_guard lock(spare_->mutex);
    spare_->words.push_back(word_);
}

int HostCount::read()
{
    call_.check(cudaStreamSynchronize(call_.stream()));
    isWritten_ = true;
    int count = 0;
    std::memcpy(&count, word_, sizeof count);
    return count;
}

} // namespace cv::warpcv::detail
