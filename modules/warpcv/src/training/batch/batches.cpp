// SPDX-License-Identifier: Apache-2.0
#include "training/batch/batches.hpp"

#include "arguments/element_images.hpp"
#include "runtime/depths.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

void requireBlobDepth(const Caller& caller, int depth, const char* name)
{
    if (depth == DEPTH_16BF || elementBytes(depth) == 0)
        caller.fail(
            Error::StsUnsupportedFormat,
            cv::format("%s is %d; it must be CV_8U, CV_8S, CV_16U, CV_16F or CV_32F", name, depth));
}

BatchPlanes::BatchPlanes(const BlobShape& shape, const TensorView& blob)
    : planes(shape.planes()), planeStep(blob.planeStep), regions{memorySpanOf(shape, blob)}
{
    const int type = CV_MAKETYPE(shape.depth, shape.channels / planes);
    images.reserve(shape.count);
    for (int i = 0; i < shape.count; ++i)
        images.emplace_back(shape.size, type, blob.data + i * blob.imageStep, blob.rowStep);
}

BatchPlanes::BatchPlanes(std::vector<cuda::GpuMat> list)
    : images(std::move(list)), regions(regionsOf(images))
{
}

BatchSource::BatchSource(Call& call, const Batch& batch, const char* name)
    : call_(call), name_(name)
{
    if (batch.isBlob_)
        readBlob(batch.blob_, batch.datalayout_);
    else
        readImages(batch.images_);
}

void BatchSource::readBlob(const BlobView& blob, int dataLayout)
{
    if (blob.dims != 4)
        call_.fail(Error::StsBadSize,
                   cv::format("%s has %d dimensions; a blob must have 4", name_, blob.dims));
    requireBlobDepth(call_, blob.depth, "the blob's depth");
    const auto [count, second, third, fourth] = blob.shape;
    if (blob.data == nullptr || std::min({count, second, third, fourth}) <= 0)
        call_.fail(Error::StsBadSize, cv::format("%s is empty", name_));
    shape_ = isInterleaved(call_, dataLayout)
                 ? BlobShape{count, fourth, {third, second}, blob.depth, true}
                 : BlobShape{count, second, {fourth, third}, blob.depth, false};
    requireWithin(call_, shape_->channels, 1,
                  shape_->interleaved ? device::kMaxChannels : kMaxGridRows,
                  "the number of the blob's channels");
    checkOutputSize(call_, shape_->size,
                    CV_MAKETYPE(blob.depth, shape_->channels / shape_->planes()));
    requireCountableBytes(call_, *shape_);
    if (!isAligned(blob.data, 0, elementBytes(blob.depth)))
        call_.fail(Error::BadAlign, cv::format("%s must be aligned to its elements", name_));
    planes_ = {*shape_, denseTensor(call_, *shape_, {const_cast<void*>(blob.data), PTRDIFF_MAX})};
}

void BatchSource::readImages(InputArrayOfArrays images)
{
    std::vector<cuda::GpuMat> list;
    if (images.isGpuMatVector())
        images.getGpuMatVector(list);
    if (images.isGpuMatVector() && list.empty())
        return;
    const Source first(call_, list.empty() ? images : _InputArray(list[0]), name_);
    first.requireType(kBatchDepths, kUpToFourChannels);
    for (size_t i = 1; i < list.size(); ++i) {
        const std::string name = cv::format("image %zu of %s", i, name_);
        Source(call_, list[i], name.c_str()).requireTypeOf(first);
    }
    wasUploaded_ = isHostImage(images);
    planes_ = BatchPlanes(list.empty() ? std::vector{*first} : std::move(list));
}

void BatchSource::moveToScratch()
{
    if (shape_) {
        const size_t bytes = shape_->count * shape_->imageBytes();
        uint8_t* copy = blobCopy_.emplace(call_, bytes).data();
        call_.check(cudaMemcpyAsync(copy, planes_.images[0].data, bytes, cudaMemcpyDeviceToDevice,
                                    call_.stream()));
        planes_ = {*shape_, denseTensor(call_, *shape_, {copy, bytes})};
        return;
    }
    std::vector<cuda::GpuMat> copies;
    copies.reserve(planes_.images.size());
    for (const cuda::GpuMat& image : planes_.images) {
        copies.push_back(*imageCopies_.emplace_back(call_, image.size(), image.type()));
        queueMemoryCopy(call_, image, copies.back());
    }
    planes_ = BatchPlanes(std::move(copies));
}

void BatchSource::requireFewChannels() const
{
    requireWithin(call_, channels(), 1, device::kMaxChannels, "the number of channels");
}

void BatchSource::requireCount(size_t given, const char* name) const
{
    if (given != 1 && given != planes_.images.size())
        call_.fail(Error::StsUnmatchedSizes,
                   cv::format("%s has %zu values for %d images; it must have one, or one for each",
                              name, given, count()));
}

BatchTarget::BatchTarget(Call& call, const BatchOutput& output, BatchSource& source,
                         InPlace inPlace, int shrink)
{
    if (source.shape()) {
        shape_ = *source.shape();
        shape_.channels /= shrink;
        checkAlignment(call, shape_, blob_.emplace(call, output.blob_, shape_).view());
        planes_ = {shape_, blob_->view()};
    } else {
        const auto sizeOf = [&](int i) {
            return Size(source->images[i].cols, source->images[i].rows / shrink);
        };
        images_.emplace(call, output.images_, source.count(), sizeOf, source.type());
        std::vector<cuda::GpuMat> list(source.count());
        for (int i = 0; i < source.count(); ++i) {
            list[i] = images_->device(i);
            checkMemory(call, "the output", list[i]);
        }
        planes_ = BatchPlanes(std::move(list));
    }
    if (anyOverlap(planes_.regions, source->regions, inPlace)) {
        requireOutputsApart(call, planes_.regions);
        source.moveToScratch();
    }
}

void BatchTarget::deliverNoImages(const BatchOutput& output)
{
    if (output.images_.isGpuMatVector())
        output.images_.getGpuMatVecRef().clear();
}

void BatchTarget::commit()
{
    if (blob_)
        blob_->commit();
    if (images_)
        images_->commit();
}

BatchLaunch batchLaunch(const Call& call, const BatchPlanes& src, const BatchPlanes& dst)
{
    const cuda::GpuMat& first = dst.images[0];
    BatchLaunch launch{{first.depth(), first.channels(), dst.planes, src.planeStep, dst.planeStep},
                       std::vector<device::BatchImage>(dst.images.size()),
                       call.stream()};
    for (size_t i = 0; i < dst.images.size(); ++i) {
        const device::Image out = viewOf(dst.images[i]);
        launch.images[i] = {src.images.empty() ? device::Image() : viewOf(src.images[i]), out,
                            out.cols, out.rows};
    }
    return launch;
}

} // namespace cv::warpcv::detail
