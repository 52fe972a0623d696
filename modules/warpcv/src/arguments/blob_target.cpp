// SPDX-License-Identifier: Apache-2.0
#include "arguments/blob_target.hpp"

#include "arguments/host_arrays.hpp"
#include "opencv2/warpcv/older_opencv.hpp"
#include "runtime/depths.hpp"

#include <algorithm>
#include <climits>

namespace cv::warpcv {

BlobOutput::BlobOutput(OutputArray array)
{
    const bool creatable = !array.fixedSize() && !array.fixedType();
    if (array.isGpuMat()) {
        dense_ = &array.getGpuMatRef();
        creatableDense_ = creatable ? &array.getGpuMatRef() : nullptr;
        return;
    }
#if WARPCV_OPENCV_VERSION >= 413
    if (array.isGpuMatND()) {
        tensor_ = &array.getGpuMatNDRef();
        creatableTensor_ = creatable ? &array.getGpuMatNDRef() : nullptr;
        return;
    }
#endif
    host_ = array;
}

namespace detail {
namespace {

template <class Sizes>
std::string describe(const Sizes& sizes, int type)
{
    std::string text;
    for (const int size : sizes)
        text += (text.empty() ? "" : "x") + std::to_string(size);
    return text + " " + typeToString(type);
}

} // namespace

BlobTarget::BlobTarget(Call& call, const BlobOutput& output, const BlobShape& shape)
    : call_(call), output_(output), shape_(shape)
{
    if (output.isBuffer_) {
        view_ = denseTensor(call, shape, output.buffer_);
    } else if (output.tensor_ != nullptr) {
        const cuda::GpuMatND& tensor = *output.tensor_;
        const bool owned = tensor.empty() || !(tensor.external() || tensor.isSubmatrix());
        const bool create =
            output.creatableTensor_ != nullptr && owned && !hasBlobShape(tensor, shape.count);
        view_ = create ? createTensor() : tensorView(tensor, output.slot_);
    } else if (output.dense_ != nullptr) {
        const bool create = output.creatableDense_ != nullptr && output.dense_->empty();
        view_ = create ? createDense() : denseView(*output.dense_, output.slot_);
        if (!create && output.creatableDense_ != nullptr)
            checkNothingStaleRemains(*output.dense_);
    } else {
        checkHostOutput(call, output.host_, 4, shape.dimensions().data(), type());
        call.requireWait();
        view_ = createTensor();
    }
}

void BlobTarget::commit()
{
    if (output_.host_.needed()) {
        Mat host(4, shape_.dimensions().data(), type());
        call_.check(cudaMemcpyAsync(host.data, view_.data, shape_.count * shape_.imageBytes(),
                                    cudaMemcpyDeviceToHost, call_.stream()));
        call_.finish();
        host.copyTo(output_.host_);
        return;
    }
    call_.finish();
    if (createdTensor_)
        *output_.creatableTensor_ = std::move(*createdTensor_);
    if (createdDense_)
        *output_.creatableDense_ = *createdDense_;
}

int BlobTarget::type() const
{
    return CV_MAKETYPE(storageDepth(shape_.depth), 1);
}

bool BlobTarget::hasBlobShape(const cuda::GpuMatND& tensor, int count) const
{
    std::array<int, 4> wanted = shape_.dimensions();
    wanted[0] = count;
    return !tensor.empty() && tensor.type() == type() &&
           std::equal(wanted.begin(), wanted.end(), tensor.size.begin(), tensor.size.end());
}

TensorView BlobTarget::tensorView(const cuda::GpuMatND& tensor, int slot) const
{
    if (tensor.empty())
        call_.fail(Error::StsNullPtr, "the output is empty; one written in place must exist");
    const int slots = tensor.size[0];
    if (!hasBlobShape(tensor, slots) || slot < 0 || slots < shape_.count ||
        slot > slots - shape_.count)
        call_.fail(Error::StsUnmatchedSizes,
                   cv::format("the output is %s, which does not fit a blob of %s at slot %d",
                              describe(tensor.size, tensor.type()).c_str(),
                              describe(shape_.dimensions(), type()).c_str(), slot));

    const auto& step = tensor.step;
    bool nested = !shape_.interleaved || step[2] == step[3] * shape_.channels;
    size_t extent = step[3] * tensor.size[3];
    for (int d = 2; d >= 0; --d) {
        nested = nested && (tensor.size[d] == 1 || step[d] >= extent);
        extent += step[d] * (tensor.size[d] - 1);
    }
    if (!nested)
        call_.fail(Error::BadStep, "the output's steps must keep its images, planes and rows apart "
                                   "and in order, with no gaps inside a row");
    uint8_t* data = tensor.getDevicePtr() + slot * step[0];
    return shape_.interleaved ? TensorView{data, step[0], 0, step[1]}
                              : TensorView{data, step[0], step[1], step[2]};
}

TensorView BlobTarget::denseView(const cuda::GpuMat& dense, int slot) const
{
    const size_t rowBytes = dense.cols * dense.elemSize();
    if (!dense.empty() && dense.depth() != storageDepth(shape_.depth))
        call_.fail(Error::StsUnmatchedFormats,
                   cv::format("the output has depth %s, which does not fit a blob of %s",
                              depthToString(dense.depth()),
                              depthToString(storageDepth(shape_.depth))));
    if (dense.rows > 1 && dense.step != rowBytes)
        call_.fail(Error::BadStep, "the output has padded rows; a blob needs a continuous GpuMat, "
                                   "such as cuda::createContinuous makes");
    return denseTensor(call_, shape_, {dense.data, rowBytes * dense.rows, slot});
}

void BlobTarget::checkNothingStaleRemains(const cuda::GpuMat& dense) const
{
    const size_t bytes = dense.elemSize() * dense.cols * dense.rows;
    if (!isView(dense) && bytes != shape_.count * shape_.imageBytes())
        call_.fail(Error::StsUnmatchedSizes,
                   cv::format("the output is larger than the blob of %s; release it, or pass "
                              "{output, 0} to fill only its start",
                              describe(shape_.dimensions(), type()).c_str()));
}

TensorView BlobTarget::createTensor()
{
    const std::array<int, 4> sizes = shape_.dimensions();
    createdTensor_.emplace();
    const cuda::GpuMatND::SizeArray shape(sizes.begin(), sizes.end());
    call_.allocate([&] { createdTensor_->create(shape, type()); });
    return tensorView(*createdTensor_, 0);
}

TensorView BlobTarget::createDense()
{
    // A continuous GpuMat starts as one row, whose length is an int.
    if (shape_.count * shape_.imageBytes() > size_t{INT_MAX} * elementBytes(shape_.depth))
        call_.fail(Error::StsOutOfRange,
                   cv::format("the size of a blob of %s overflows a GpuMat; use a GpuMatND",
                              describe(shape_.dimensions(), type()).c_str()));
    const int channels = shape_.interleaved ? shape_.channels : 1;
    createdDense_.emplace(output_.dense_->allocator);
    call_.allocate([&] {
        cuda::createContinuous(shape_.count * shape_.planes() * shape_.size.height,
                               shape_.size.width, CV_MAKETYPE(storageDepth(shape_.depth), channels),
                               *createdDense_);
    });
    return denseView(*createdDense_, 0);
}

} // namespace detail
} // namespace cv::warpcv
