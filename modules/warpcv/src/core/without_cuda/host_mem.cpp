// SPDX-License-Identifier: Apache-2.0
// Page-locked host memory.
#include "core/without_cuda/matrix_headers.hpp"
#include "runtime/memory_span.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::cuda {
namespace {

using namespace warpcv::detail;

unsigned flagsOf(const Caller& caller, HostMem::AllocType type)
{
    switch (type) {
    case HostMem::PAGE_LOCKED:
        return cudaHostAllocDefault;
    case HostMem::SHARED:
        return cudaHostAllocMapped;
    case HostMem::WRITE_COMBINED:
        return cudaHostAllocWriteCombined;
    }
    caller.fail(Error::StsBadFlag, "alloc_type must be PAGE_LOCKED, SHARED or WRITE_COMBINED");
}

uchar* allocatePageLocked(const Caller& caller, std::optional<size_t> bytes, unsigned flags)
{
    void* data = nullptr;
    const OutsideCapture mayAllocate;
    caller.check(bytes ? cudaHostAlloc(&data, *bytes, flags) : cudaErrorMemoryAllocation);
    return static_cast<uchar*>(data);
}

class PageLockedAllocator : public MatAllocator {
public:
    explicit PageLockedAllocator(unsigned flags) : flags_(flags) {}

    UMatData* allocate(int dims, const int* sizes, int type, void* data, size_t* step,
                       AccessFlag access, UMatUsageFlags usage) const override
    {
        if (data != nullptr)
            return Mat::getStdAllocator()->allocate(dims, sizes, type, data, step, access, usage);
        std::optional<size_t> bytes = CV_ELEM_SIZE(type);
        for (int d = dims - 1; d >= 0 && bytes; --d) {
            if (step != nullptr)
                step[d] = *bytes;
            bytes = checkedSize(*bytes, sizes[d]);
        }
        auto memory = std::make_unique<UMatData>(this);
        memory->data = memory->origdata =
            allocatePageLocked(Caller("cuda::HostMem::getAllocator"), bytes, flags_);
        memory->size = bytes.value_or(0);
        return memory.release();
    }

    bool allocate(UMatData* memory, AccessFlag /*access*/, UMatUsageFlags /*usage*/) const override
    {
        return memory != nullptr;
    }

    void deallocate(UMatData* memory) const override
    {
        if (memory != nullptr)
            cudaFreeHost(memory->origdata);
        delete memory;
    }

private:
    unsigned flags_;
};

} // namespace

MatAllocator* HostMem::getAllocator(AllocType alloc_type)
{
    // They are never destroyed, because static Mats are released at exit.
    static const auto allocators = [] {
        std::array<MatAllocator*, cudaHostAllocWriteCombined + 1> byFlags{};
        for (const unsigned flags :
             {cudaHostAllocDefault, cudaHostAllocMapped, cudaHostAllocWriteCombined})
            byFlags[flags] = new PageLockedAllocator(flags);
        return byFlags;
    }();
    return allocators[flagsOf(Caller("cuda::HostMem::getAllocator"), alloc_type)];
}

void HostMem::create(int rows, int cols, int type)
{
    const Caller caller("cuda::HostMem::create");
    requireValidSize(caller, rows, cols);
    const unsigned allocationFlags = flagsOf(caller, alloc_type);
    type = CV_MAT_TYPE(type);
    if (!empty() && size() == Size(cols, rows) && this->type() == type)
        return;
    release();
    if (rows == 0 || cols == 0)
        return;
    // The rows of shared memory are aligned, so that a texture can be bound to them.
    const size_t rowBytes = cols * static_cast<size_t>(CV_ELEM_SIZE(type));
    const size_t pitch =
        alloc_type == SHARED
            ? alignSize(rowBytes, static_cast<int>(DeviceInfo().textureAlignment()))
            : rowBytes;
    datastart = data = allocatePageLocked(caller, checkedSize(pitch, rows), allocationFlags);
    dataend = data + pitch * rows;
    step = pitch;
    this->rows = rows;
    this->cols = cols;
    setFlags(*this, type);
    refcount = static_cast<int*>(fastMalloc(sizeof(int)));
    *refcount = 1;
}

void HostMem::release()
{
    if (refcount != nullptr && CV_XADD(refcount, -1) == 1) {
        cudaFreeHost(datastart);
        fastFree(refcount);
    }
    clearHeader(*this);
}

HostMem HostMem::reshape(int cn, int rows) const
{
    return reshaped(*this, cn, rows);
}

GpuMat HostMem::createGpuMatHeader() const
{
    const Caller caller("cuda::HostMem::createGpuMatHeader");
    if (alloc_type != SHARED)
        caller.fail(Error::StsBadArg, "the memory must have been allocated as SHARED");
    void* onDevice = nullptr;
    caller.check(cudaHostGetDevicePointer(&onDevice, data, 0));
    return {rows, cols, type(), onDevice, step};
}

void registerPageLocked(Mat& m)
{
    const Caller caller("cuda::registerPageLocked");
    if (!m.isContinuous())
        caller.fail(Error::StsBadArg, "the matrix must be continuous");
    caller.check(cudaHostRegister(m.data, m.total() * m.elemSize(), cudaHostRegisterPortable));
}

void unregisterPageLocked(Mat& m)
{
    Caller("cuda::unregisterPageLocked").check(cudaHostUnregister(m.data));
}

} // namespace cv::cuda
