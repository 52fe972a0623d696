// SPDX-License-Identifier: Apache-2.0
// The members of GpuMat that manage its memory.
#include "core/caching_allocator.hpp"
#include "core/without_cuda/matrix_headers.hpp"
#include "opencv2/warpcv/arithm.hpp"
#include "opencv2/warpcv/older_opencv.hpp"

#include <atomic>

namespace cv::cuda {
namespace {

using namespace warpcv::detail;

/// Null stands for the caching allocator, so that this needs no dynamic initialisation.
std::atomic<GpuMat::Allocator*> chosenAllocator = nullptr;

} // namespace

GpuMat::Allocator* GpuMat::defaultAllocator()
{
    Allocator* const chosen = chosenAllocator;
    return chosen != nullptr ? chosen : cachingAllocator();
}

void GpuMat::setDefaultAllocator(Allocator* allocator)
{
    if (allocator == nullptr)
        Caller("cuda::GpuMat::setDefaultAllocator").fail(Error::StsNullPtr, "allocator is null");
    chosenAllocator = allocator;
}

#if WARPCV_OPENCV_VERSION >= 411
GpuMat::Allocator* GpuMat::getStdAllocator()
{
    return cachingAllocator();
}
#endif

void GpuMat::create(int rows, int cols, int type)
{
    const Caller caller("cuda::GpuMat::create");
    requireValidSize(caller, rows, cols);
    type = CV_MAT_TYPE(type);
    if (!empty() && size() == Size(cols, rows) && this->type() == type)
        return;
    release();
    if (rows == 0 || cols == 0)
        return;
    // An allocator may read the type and the size from the header.
    flags = Mat::MAGIC_VAL | type;
    this->rows = rows;
    this->cols = cols;
    // OpenCV's own constructors leave the allocator null. One that has no memory to give declines.
    if (allocator == nullptr || !allocator->allocate(this, rows, cols, elemSize())) {
        allocator = defaultAllocator();
        if (!allocator->allocate(this, rows, cols, elemSize()))
            caller.fail(Error::StsNoMem, "the default allocator gave no memory");
    }
    setFlags(*this, type);
    datastart = data;
    dataend = data + step * (rows - 1) + cols * elemSize();
    if (refcount != nullptr)
        *refcount = 1;
}

void GpuMat::release()
{
    // NOLINTBEGIN(clang-analyzer-unix.Malloc): it mistakes the member `free` for the C function.
    if (refcount != nullptr && CV_XADD(refcount, -1) == 1)
        (allocator != nullptr ? allocator : cachingAllocator())->free(this);
    clearHeader(*this);
    // NOLINTEND(clang-analyzer-unix.Malloc)
}

GpuMat GpuMat::reshape(int cn, int rows) const
{
    return reshaped(*this, cn, rows);
}

#if CV_VERSION_MAJOR >= 5
// These may keep the old memory if it is large enough. The cache makes a new block just as cheap.
void GpuMat::fit(int rows, int cols, int type)
{
    create(rows, cols, type);
}

void GpuMat::fit(Size size, int type)
{
    create(size, type);
}
#else
void convertFp16(InputArray _src, OutputArray _dst, Stream& stream)
{
    // Here half-precision numbers are held as the bits of 16S elements.
    const GpuMat src = _src.getGpuMat();
    const bool narrows = src.depth() == CV_32F;
    if (!narrows && src.depth() != CV_16S)
        Caller("cuda::convertFp16").fail(Error::StsUnsupportedFormat, "src must be 32F or 16S");
    _dst.create(src.size(), CV_MAKETYPE(narrows ? CV_16S : CV_32F, src.channels()));
    const auto asFloats = [](const GpuMat& image) {
        return GpuMat(image.size(),
                      CV_MAKETYPE(image.depth() == CV_16S ? CV_16F : CV_32F, image.channels()),
                      image.data, image.step);
    };
    GpuMat dst = asFloats(_dst.getGpuMat());
    asFloats(src).convertTo(dst, dst.type(), stream);
}
#endif

} // namespace cv::cuda
