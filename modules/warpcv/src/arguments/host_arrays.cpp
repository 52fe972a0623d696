// SPDX-License-Identifier: Apache-2.0
#include "arguments/host_arrays.hpp"

#include "arguments/transfers.hpp"
#include "opencv2/warpcv/blob_raw.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

bool isHostList(InputArray array)
{
    return array.isMatVector() || array.isUMatVector() ||
           array.kind() == _InputArray::STD_ARRAY_MAT;
}

/// Whether a Mat or UMat has this shape, or may be given it.
template <class Matrix>
bool canHold(const Matrix& current, bool replaceable, Misfit misfit, int dims, const int* sizes,
             int type)
{
    const bool fits = current.dims == dims && current.type() == type &&
                      std::equal(sizes, sizes + dims, current.size.p);
    const bool view = !current.empty() && (current.u == nullptr || current.isSubmatrix());
    return fits || (replaceable && (!view || misfit == Misfit::DetachView));
}

bool fits(const cuda::GpuMat& image, Size size, int type)
{
    return !image.empty() && image.size() == size && image.type() == type;
}

/// OpenCV's own default may differ from WarpCV's. A header over given memory is how to get it here.
bool isDefault(const cuda::GpuMat::Allocator* allocator)
{
    return allocator == cuda::GpuMat::defaultAllocator() ||
           allocator == cuda::GpuMat(1, 1, CV_8U, static_cast<void*>(nullptr)).allocator;
}

} // namespace

MemorySpan memorySpanOf(const cuda::GpuMat& image)
{
    return {image.data, image.cols * image.elemSize(), static_cast<size_t>(image.rows), image.step};
}

void noteUse(CallRecorder& recorder, const cuda::GpuMat& image, ImageUse::Role role)
{
    if (recorder.isRecording())
        recorder.note({memorySpanOf(image), image.cols, role, image.refcount != nullptr});
}

bool isHostImage(InputArray array)
{
    return array.isMat() || array.isUMat() || array.kind() == _InputArray::CUDA_HOST_MEM;
}

bool isHostNumbers(InputArray array)
{
    return array.isMatx() || array.kind() == _InputArray::STD_VECTOR;
}

void queueUpload(const Call& call, const Mat& host, const cuda::GpuMat& image)
{
    noteUse(call.recorder(), image, ImageUse::Role::Target);
    const DirectWork direct(call.recorder());
    queueTransfer(call, host, image, cudaMemcpyHostToDevice, call.stream());
}

Mat queueDownload(const Call& call, const cuda::GpuMat& image)
{
    Mat host(image.size(), image.type());
    const DirectWork direct(call.recorder());
    queueTransfer(call, host, image, cudaMemcpyDeviceToHost, call.stream());
    return host;
}

cuda::GpuMat uploadImage(Call& call, const Mat& image)
{
    cuda::GpuMat upload;
    if (image.empty())
        return upload;
    call.allocate([&] { upload.create(image.size(), image.type()); });
    call.requireWait();
    queueUpload(call, image, upload);
    return upload;
}

bool wrapsCallersMemory(const cuda::GpuMat& image)
{
    return !image.empty() && (image.refcount == nullptr ||
                              dynamic_cast<const ForeignAllocator*>(image.allocator) != nullptr);
}

bool isView(const cuda::GpuMat& image)
{
    if (image.empty())
        return false;
    Size whole;
    Point corner;
    image.locateROI(whole, corner);
    return wrapsCallersMemory(image) || whole != image.size();
}

ListSource::ListSource(const Caller& caller, InputArrayOfArrays images)
    : isList_(images.isGpuMatVector() || isHostList(images))
{
    if (images.isGpuMat()) {
        describe(static_cast<const cuda::GpuMat*>(images.getObj()), 1);
        return;
    }
    if (images.isGpuMatVector()) {
        const auto& list = *static_cast<const std::vector<cuda::GpuMat>*>(images.getObj());
        describe(list.data(), list.size());
        return;
    }
    if (isHostImage(images))
        host_.push_back(images.getMat());
    else if (isHostList(images))
        images.getMatVector(host_);
    else if (images.kind() != _InputArray::NONE)
        caller.fail(Error::StsBadArg, "an image must be a GpuMat, Mat, UMat or HostMem");

    for (size_t i = 0; i < host_.size(); ++i) {
        if (host_[i].dims > 2)
            caller.fail(Error::StsBadSize, cv::format("image %zu has %d dimensions; it must have 2",
                                                      i, host_[i].dims));
    }
    describe(host_.data(), host_.size());
}

template <class Matrix>
void ListSource::describe(const Matrix* images, size_t count)
{
    views_.clear();
    views_.reserve(count);
    for (size_t i = 0; i < count; ++i) {
        const Matrix& image = images[i];
        views_.push_back(
            raw::imageView(image.data, image.step, {image.cols, image.rows}, image.type()));
    }
}

void ListSource::moveToDevice(Call& call)
{
    if (host_.empty())
        return;
    for (const Mat& image : host_)
        uploads_.push_back(uploadImage(call, image));
    describe(uploads_.data(), uploads_.size());
}

InputArray singleImage(const Caller& caller, InputArray image)
{
    if (image.isGpuMatVector() || isHostList(image))
        caller.fail(Error::StsBadArg, "the image is a list; this function takes a single image");
    return image;
}

void checkImageTarget(const Caller& caller, OutputArray array, Size size, int type, Misfit misfit)
{
    if (!array.isGpuMat()) {
        const int sizes[] = {size.height, size.width};
        return checkHostOutput(caller, array, 2, sizes, type, misfit);
    }
    const auto& current = *static_cast<const cuda::GpuMat*>(array.getObj());
    if (!fits(current, size, type) &&
        (array.fixedSize() || (array.fixedType() && current.type() != type) ||
         (misfit == Misfit::RefuseView && isView(current))))
        caller.fail(
            Error::StsUnmatchedSizes,
            cv::format("the output is a %dx%d %s view, which does not fit the %dx%d %s result",
                       current.cols, current.rows, typeToString(current.type()).c_str(), size.width,
                       size.height, typeToString(type).c_str()));
}

ImageTarget::ImageTarget(Call& call, OutputArray array, Size size, int type, Misfit misfit,
                         Rows rows)
    : call_(call), array_(array)
{
    checkImageTarget(call, array, size, type, misfit);
    if (array.isGpuMat()) {
        const auto& current = *static_cast<const cuda::GpuMat*>(array.getObj());
        if (fits(current, size, type)) {
            device_ = &current;
            noteUse(call.recorder(), current, ImageUse::Role::Target);
            return;
        }
        if (rows == Rows::Continuous && current.isContinuous() && current.type() == type &&
            !current.empty() && current.size().area() == size.area()) {
            created_ = current.reshape(0, size.height);
            noteUse(call.recorder(), created_, ImageUse::Role::Target);
            return;
        }
        created_.allocator = current.allocator;
        // The old memory may be an input, which must outlive the kernel.
        if (!current.empty())
            call.requireWaitBeforeRelease();
        if (!isDefault(current.allocator))
            array.release(); // A BufferPool is a stack, so free before allocating.
    } else {
        call.requireWait();
    }
    call.allocate([&] {
        if (rows == Rows::Continuous)
            cuda::createContinuous(size, type, created_);
        else
            created_.create(size, type);
    });
    noteUse(call.recorder(), created_, ImageUse::Role::NewTarget);
}

bool ImageTarget::keepValues()
{
    if (array_.isGpuMat())
        return device_ != &created_;
    const Mat host = array_.getMat();
    if (host.dims != 2 || host.size() != created_.size() || host.type() != created_.type())
        return false;
    queueUpload(call_, host, created_);
    return true;
}

void ImageTarget::commit()
{
    if (array_.isGpuMat()) {
        call_.finish();
        if (device_ == &created_)
            array_.getGpuMatRef() = created_;
        return;
    }
    const Mat host = queueDownload(call_, created_);
    call_.requireWait();
    call_.finish();
    host.copyTo(array_);
}

void checkHostOutput(const Caller& caller, OutputArray array, int dims, const int* sizes, int type,
                     Misfit misfit)
{
    const bool isList = dims == 2 && isHostNumbers(array);
    if (!isHostImage(array) && !isList)
        caller.fail(Error::StsBadArg, "the output is not a kind of array that can hold the result");
    const bool replaceable = !array.fixedSize() && (!array.fixedType() || array.type() == type);
    bool possible = false;
    if (array.isMat())
        possible = canHold(*static_cast<const Mat*>(array.getObj()), replaceable, misfit, dims,
                           sizes, type);
    else if (array.kind() == _InputArray::STD_VECTOR)
        possible = array.type() == type && std::min(sizes[0], sizes[1]) == 1 &&
                   (replaceable || array.total() == static_cast<size_t>(sizes[0]) * sizes[1]);
    else if (array.isUMat())
        possible = canHold(array.getUMatRef(), replaceable, misfit, dims, sizes, type);
    else
        possible =
            dims == 2 && (replaceable || canHold(array.getMat(), false, misfit, dims, sizes, type));
    if (!possible)
        caller.fail(Error::StsUnmatchedSizes,
                    "the output is a view, or of a fixed type, and does not fit the result");
}

} // namespace cv::warpcv::detail
