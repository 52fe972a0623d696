// SPDX-License-Identifier: Apache-2.0
#include "objects/memory_meter.hpp"

#include <algorithm>
#include <map>

namespace perf {
namespace {

using cv::cuda::GpuMat;

/// While it exists, it is the allocator of every new GpuMat.
class CountingAllocator : public GpuMat::Allocator {
public:
    CountingAllocator() { GpuMat::setDefaultAllocator(this); }
    ~CountingAllocator() override { GpuMat::setDefaultAllocator(plain_); }
    CountingAllocator(const CountingAllocator&) = delete;
    CountingAllocator& operator=(const CountingAllocator&) = delete;

    bool allocate(GpuMat* image, int rows, int cols, size_t elemSize) override
    {
        if (!plain_->allocate(image, rows, cols, elemSize))
            return false;
        held_ += sizes_[image->data] = image->step * rows;
        peak_ = std::max(peak_, held_);
        return true;
    }

    void free(GpuMat* image) override
    {
        held_ -= sizes_[image->datastart];
        plain_->free(image);
    }

    size_t peak() const { return peak_; }

private:
    GpuMat::Allocator* plain_ = GpuMat::defaultAllocator();
    std::map<const uchar*, size_t> sizes_;
    size_t held_ = 0, peak_ = 0;
};

} // namespace

size_t peakGpuMatBytes(const std::function<Subject()>& prepare)
{
    // Without the buffer pool, cv::cuda's temporaries are GpuMats too.
    cv::cuda::setBufferPoolUsage(false);
    cv::cuda::Stream stream;
    cv::cuda::setBufferPoolUsage(true);
    CountingAllocator allocator;
    prepare().call(0, stream);
    stream.waitForCompletion();
    return allocator.peak();
}

} // namespace perf
