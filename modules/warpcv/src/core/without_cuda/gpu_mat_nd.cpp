// SPDX-License-Identifier: Apache-2.0
// The members of GpuMatND that manage or copy its memory.
#include "arguments/images.hpp"
#include "core/caching_allocator.hpp"
#include "opencv2/warpcv/core.hpp"

namespace cv::cuda {
namespace {

using namespace warpcv::detail;

#if CV_VERSION_MAJOR >= 5
using Shape = const MatShape&;
#else
using Shape = GpuMatND::SizeArray;
#endif

/// Copies between two tensors of the shape of `like`, one matrix of the last two dimensions at a
/// time unless both are dense.
void queueTensorCopy(const Caller& caller, const GpuMatND& like, const uchar* src,
                     const size_t* srcSteps, uchar* dst, const size_t* dstSteps,
                     cudaMemcpyKind kind, cudaStream_t stream)
{
    // The dimensions from `dense` on lie without gaps in both.
    int dense = like.dims;
    size_t rowBytes = like.elemSize();
    const auto isDense = [&](int d) {
        return like.size[d] == 1 || (srcSteps[d] == rowBytes && dstSteps[d] == rowBytes);
    };
    while (dense > 0 && isDense(dense - 1))
        rowBytes *= like.size[--dense];
    if (dense == 0)
        return caller.check(cudaMemcpyAsync(dst, src, rowBytes, kind, stream));
    const int last = dense - 1;
    const size_t matrices = like.total() * like.elemSize() / rowBytes / like.size[last];
    for (size_t matrix = 0; matrix < matrices; ++matrix) {
        size_t from = 0;
        size_t to = 0;
        size_t rest = matrix;
        for (int d = last - 1; d >= 0; rest /= like.size[d--]) {
            from += rest % like.size[d] * srcSteps[d];
            to += rest % like.size[d] * dstSteps[d];
        }
        caller.check(cudaMemcpy2DAsync(dst + to, dstSteps[last], src + from, srcSteps[last],
                                       rowBytes, like.size[last], kind, stream));
    }
}

} // namespace

GpuData::GpuData(size_t _size)
    : data(allocateFor(this, Caller("cuda::GpuMatND::create"), _size)), size(_size)
{
}

GpuData::~GpuData()
{
    releaseMemoryOf(this);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): OpenCV declares it so.
void GpuMatND::create(Shape size, int type)
{
    const Caller caller("cuda::GpuMatND::create");
    type = CV_MAT_TYPE(type);
    std::optional<size_t> bytes = CV_ELEM_SIZE(type);
    for (const int side : size)
        bytes = bytes && side > 0 ? checkedSize(*bytes, side) : std::nullopt;
    if (size.empty() || !bytes)
        return caller.fail(Error::StsBadSize,
                           "every dimension must be positive, and their product must not overflow");
    if (!empty() && !external() && !isSubmatrix() && isContinuous() && this->size == size &&
        this->type() == type)
        return;
    // `size` may be the member itself.
    SizeArray shape = size;
    release();
    data_ = std::make_shared<GpuData>(*bytes);
    data = data_->data;
    setFields(std::move(shape), type);
}

#if CV_VERSION_MAJOR >= 5
void GpuMatND::fit(Shape size, int type)
{
    create(size, type);
}
#endif

void GpuMatND::release()
{
    *this = GpuMatND();
}

GpuMatND GpuMatND::clone(Stream& stream) const
{
    if (empty())
        return {};
    GpuMatND copy(size, type());
    queueTensorCopy(Caller("cuda::GpuMatND::clone"), *this, getDevicePtr(), step.data(),
                    copy.getDevicePtr(), copy.step.data(), cudaMemcpyDeviceToDevice,
                    handleOf(stream));
    return copy;
}

GpuMatND GpuMatND::clone() const
{
    GpuMatND copy = clone(Stream::Null());
    Stream::Null().waitForCompletion();
    return copy;
}

GpuMat GpuMatND::operator()(IndexArray idx, Range rowRange, Range colRange) const
{
    return createGpuMatHeader(std::move(idx), rowRange, colRange).clone();
}

GpuMatND::operator GpuMat() const
{
    return createGpuMatHeader().clone();
}

void GpuMatND::upload(InputArray src, Stream& stream)
{
    const Mat host = src.getMat();
    if (host.empty())
        return release();
    create(SizeArray(host.size.p, host.size.p + host.dims), host.type());
    queueTensorCopy(Caller("cuda::GpuMatND::upload"), *this, host.data, host.step.p, getDevicePtr(),
                    step.data(), cudaMemcpyHostToDevice, handleOf(stream));
}

void GpuMatND::upload(InputArray src)
{
    upload(src, Stream::Null());
    Stream::Null().waitForCompletion();
}

void GpuMatND::download(OutputArray dst, Stream& stream) const
{
    if (empty())
        return dst.release();
    dst.create(dims, size.data(), type());
    // OpenCV 4 makes a column of one dimension, and a std::vector is always a row.
    const Mat created = dst.getMat();
    const Mat host = created.dims == dims && created.size[0] == size[0]
                         ? created
                         : created.reshape(0, dims, size.data());
    queueTensorCopy(Caller("cuda::GpuMatND::download"), *this, getDevicePtr(), step.data(),
                    host.data, host.step.p, cudaMemcpyDeviceToHost, handleOf(stream));
}

void GpuMatND::download(OutputArray dst) const
{
    download(dst, Stream::Null());
    Stream::Null().waitForCompletion();
}

} // namespace cv::cuda
