// SPDX-License-Identifier: Apache-2.0
// Converts between OpenCV's arrays and DLPack's tensors, and manages their ownership.
#include "arguments/host_arrays.hpp"
#include "interop/dlpack.hpp"
#include "opencv2/warpcv/dlpack.hpp"
#include "runtime/depths.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

/// A GpuMat's reference count, followed by the tensor that owns its memory.
struct ImportedImage {
    int references;
    DLManagedTensor* tensor;
};

/// Releases an imported tensor with its last GpuMat. A GpuMat keeps its allocator after that, so
/// the one instance is never destroyed.
class TensorReleaser : public ForeignAllocator {
public:
    static TensorReleaser* instance()
    {
        static auto* const releaser = new TensorReleaser;
        return releaser;
    }

    /// Always fails, which makes OpenCV fall back to its default allocator.
    bool allocate(cuda::GpuMat* /*image*/, int /*rows*/, int /*cols*/, size_t /*pixel*/) override
    {
        return false;
    }

    void free(cuda::GpuMat* image) override
    {
        const std::unique_ptr<ImportedImage> imported(
            reinterpret_cast<ImportedImage*>(image->refcount));
        releaseTensor(imported->tensor);
    }
};

/// Exports the array. If it has several channels, they become an extra, last dimension.
DLManagedTensor* exportMatrix(StridedArray array, int type, std::shared_ptr<const void> owner)
{
    const Caller caller("warpcv::toDLPack");
    if (array.data == nullptr)
        caller.fail(Error::StsBadArg, "the array is empty");
    if (array.depth != CV_MAT_DEPTH(type) && storageDepth(array.depth) != CV_MAT_DEPTH(type))
        caller.fail(
            Error::StsUnmatchedFormats,
            cv::format("depth is %d; it must be -1, or DEPTH_16BF for a CV_16U blob", array.depth));
    if (CV_MAT_CN(type) > 1) {
        array.sizes.push_back(CV_MAT_CN(type));
        array.steps.push_back(CV_ELEM_SIZE1(type));
    }
    return exportArray(caller, array, std::move(owner));
}

} // namespace

DLManagedTensor* toDLPack(const cuda::GpuMat& image)
{
    return exportMatrix(
        {image.data, image.depth(), {image.rows, image.cols}, {image.step, image.elemSize()}},
        image.type(), std::make_shared<cuda::GpuMat>(image));
}

DLManagedTensor* toDLPack(const cuda::GpuMatND& blob, int depth)
{
    return toDLPack(makePtr<cuda::GpuMatND>(blob), depth);
}

DLManagedTensor* toDLPack(const Ptr<cuda::GpuMatND>& blob, int depth)
{
    // The copied header keeps memory that the blob owns alive, even if the blob is reallocated.
    const auto kept = std::make_shared<std::pair<Ptr<cuda::GpuMatND>, cuda::GpuMatND>>(
        blob, blob ? *blob : cuda::GpuMatND());
    const cuda::GpuMatND& header = kept->second;
    return exportMatrix({header.getDevicePtr(),
                         depth == -1 ? CV_MAT_DEPTH(header.type()) : depth,
                         {header.size.begin(), header.size.end()},
                         header.step},
                        header.type(), kept);
}

cuda::GpuMat imageFromDLPack(DLManagedTensor* tensor)
{
    const Caller caller("warpcv::imageFromDLPack");
    const StridedArray array = arrayIn(caller, tensor);
    const size_t dims = array.sizes.size();
    const int channels = dims == 3 ? array.sizes[2] : 1;
    if ((dims != 2 && dims != 3) || channels > CV_CN_MAX)
        caller.fail(Error::StsBadSize,
                    cv::format("the tensor must be height x width, or height x width x up to %d "
                               "channels",
                               CV_CN_MAX));
    if (array.depth == DEPTH_16BF)
        caller.fail(Error::StsUnsupportedFormat, "the tensor is bfloat16, which no image can be");
    const int type = CV_MAKETYPE(array.depth, channels);
    if (array.steps[1] != static_cast<size_t>(CV_ELEM_SIZE(type)))
        caller.fail(Error::BadStep, "the tensor has gaps between the pixels of a row");

    cuda::GpuMat image(array.sizes[0], array.sizes[1], type, array.data, array.steps[0]);
    image.refcount = &(new ImportedImage{1, tensor})->references;
    image.allocator = TensorReleaser::instance();
    return image;
}

Ptr<cuda::GpuMatND> blobFromDLPack(DLManagedTensor* tensor, int* depth)
{
    const StridedArray array = arrayIn(Caller("warpcv::blobFromDLPack"), tensor);
    if (depth != nullptr)
        *depth = array.depth;
    return {new cuda::GpuMatND({array.sizes.begin(), array.sizes.end()}, storageDepth(array.depth),
                               array.data, {array.steps.begin(), array.steps.end() - 1}),
            [tensor](const cuda::GpuMatND* header) {
                delete header;
                releaseTensor(tensor);
            }};
}

} // namespace cv::warpcv
