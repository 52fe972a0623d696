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
class InputImages {
public:
    /// For reading sizes and types only: host images stay where they are.
    InputImages(const Caller& caller, InputArrayOfArrays images);

    /// Uploads the host images, if there are any.
    void moveToDevice(Call& call);

    const ImageView* views() const { return views_.data(); }
    size_t count() const { return views_.size(); }

    /// A list of no images, as from a frame with no detections. noArray() is not one.
    bool isEmptyList() const { return isList_ && views_.empty(); }

private:
    template <class Matrix>
    void describe(const Matrix* images, size_t count);

    // A launch's worth of views fits here, so the usual call makes no host allocation either.
    alignas(ImageView) std::byte stack_[64 * sizeof(ImageView)];
    std::pmr::monotonic_buffer_resource memory_{stack_, sizeof stack_};
    std::pmr::vector<ImageView> views_{&memory_};
    bool isList_;
    std::vector<Mat> host_;
    std::vector<cuda::GpuMat> uploads_;
};

bool isHostImage(InputArray array);

/// A Matx, or a std::vector of numbers or pixels.
bool isHostNumbers(InputArray array);

/// Pageable memory may be freed as soon as this returns.
void queueUpload(const Call& call, const Mat& host, const cuda::GpuMat& image);

/// A continuous matrix, which holds the image once the stream has been waited for.
Mat queueDownload(const Call& call, const cuda::GpuMat& image);

/// Queues the copy, and makes the call wait for it. An empty image stays empty.
cuda::GpuMat uploadImage(Call& call, const Mat& image);

/// The allocator of a GpuMat that counts references to another library's memory.
class ForeignAllocator : public cuda::GpuMat::Allocator {};

bool wrapsCallersMemory(const cuda::GpuMat& image);

/// Whether it is a ROI or wraps the caller's memory, so that replacing it would lose the result.
bool isView(const cuda::GpuMat& image);

/// Refuses a list where one image is wanted.
InputArray singleImage(const Caller& caller, InputArray image);

/// What becomes of an output that is a view, and has the wrong size or type.
enum class Misfit { RefuseView, DetachView };

/// How an image that has to be created is laid out. Continuous memory of the right length and type
/// is only given its new shape, as by createContinuous.
enum class Rows { Pitched, Continuous };

/// Throws if an OutputImage of these arguments would, and changes nothing.
void checkOutputImage(const Caller& caller, OutputArray array, Size size, int type, Misfit misfit);

/// Device memory for an output image. The caller's array gets new memory only in commit(). If it is
/// also an input, another header must hold that memory until then.
class OutputImage {
public:
    OutputImage(Call& call, OutputArray array, Size size, int type, Misfit misfit,
                Rows rows = Rows::Pitched);

    const cuda::GpuMat& device() const { return *device_; }

    /// For a call that writes only part of it: gives device() the values of the caller's array.
    /// False if that is being replaced, and so has none.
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
