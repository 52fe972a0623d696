// SPDX-License-Identifier: Apache-2.0
// Turns OpenCV's array proxies into device memory, through a copy if they are on the host.
#pragma once

#include "opencv2/warpcv/types.hpp"
#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

#include <memory_resource>
#include <vector>

namespace cv::warpcv::detail {

/// Views of an image or a list of images. Empty images give empty views, for the caller to report.
class ListSource {
public:
    /// Host images are not uploaded yet, so use the views only for their sizes and types.
    ListSource(const Caller& caller, InputArrayOfArrays images);

    /// Uploads the host images, if there are any.
    void moveToDevice(Call& call);

    const ImageView* views() const { return views_.data(); }
    size_t count() const { return views_.size(); }

    /// True for a list of no images, as from a frame with no detections, but not for noArray().
    bool isEmptyList() const { return isList_ && views_.empty(); }

private:
    template <class Matrix>
    void describe(const Matrix* images, size_t count);

    // The views for one launch fit here, so the usual call makes no heap allocation.
    alignas(ImageView) std::byte stack_[64 * sizeof(ImageView)];
    std::pmr::monotonic_buffer_resource memory_{stack_, sizeof stack_};
    std::pmr::vector<ImageView> views_{&memory_};
    bool isList_;
    std::vector<Mat> host_;
    std::vector<cuda::GpuMat> uploads_;
};

MemorySpan memorySpanOf(const cuda::GpuMat& image);

/// Tells a Fusion scope that the call touches the image.
void noteUse(CallRecorder& recorder, const cuda::GpuMat& image, ImageUse::Role role);

bool isHostImage(InputArray array);

/// Whether the array is a Matx, or a std::vector of numbers or pixels.
bool isHostNumbers(InputArray array);

/// Pageable memory may be freed as soon as this returns.
void queueUpload(const Call& call, const Mat& host, const cuda::GpuMat& image);

/// Returns a continuous matrix, which holds the image once the stream has been synchronised.
Mat queueDownload(const Call& call, const cuda::GpuMat& image);

/// Queues the copy, and makes the call wait for it. An empty image stays empty.
cuda::GpuMat uploadImage(Call& call, const Mat& image);

/// The allocator of a GpuMat that counts references to another library's memory.
class ForeignAllocator : public cuda::GpuMat::Allocator {};

bool wrapsCallersMemory(const cuda::GpuMat& image);

/// Whether it is a ROI or wraps the caller's memory, so that replacing it would lose the result.
bool isView(const cuda::GpuMat& image);

/// Returns `image`. Throws if it is a list.
InputArray singleImage(const Caller& caller, InputArray image);

/// What to do with an output that is a view of the wrong size or type: throw, or reallocate it.
enum class Misfit { RefuseView, DetachView };

/// The layout of an output that has to be created. With Continuous, existing continuous memory of
/// the right area and type is just reshaped, as by createContinuous.
enum class Rows { Pitched, Continuous };

/// Throws if constructing an ImageTarget from these arguments would. It changes nothing.
void checkImageTarget(const Caller& caller, OutputArray array, Size size, int type, Misfit misfit);

/// Device memory for an output image. The caller's array gets new memory only in commit(). If it is
/// also an input, another header must hold that memory until then.
class ImageTarget {
public:
    ImageTarget(Call& call, OutputArray array, Size size, int type, Misfit misfit,
                Rows rows = Rows::Pitched);

    const cuda::GpuMat& device() const { return *device_; }

    /// Makes device() hold the current values of the caller's array, for a call that writes only
    /// part of it. Returns false if the array is being reallocated, and so has no values to keep.
    bool keepValues();

    /// Finishes the call and hands the result over.
    void commit();

protected:
    const Call& call() const { return call_; }
    const _OutputArray& array() const { return array_; }

private:
    Call& call_;
    const _OutputArray& array_;
    cuda::GpuMat created_;
    const cuda::GpuMat* device_ = &created_;
};

/// Throws unless `array` is a host array that can take this shape.
void checkHostOutput(const Caller& caller, OutputArray array, int dims, const int* sizes, int type,
                     Misfit misfit = Misfit::RefuseView);

} // namespace cv::warpcv::detail
