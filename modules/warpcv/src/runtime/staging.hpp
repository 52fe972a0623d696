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

private:
    template <class Matrix>
    void describe(const Matrix* images, size_t count);

    // A launch's worth of views fits here, so the usual call makes no host allocation either.
    alignas(ImageView) std::byte stack_[64 * sizeof(ImageView)];
    std::pmr::monotonic_buffer_resource memory_{stack_, sizeof stack_};
    std::pmr::vector<ImageView> views_{&memory_};
    std::vector<Mat> host_;
    std::vector<cuda::GpuMat> uploads_;
};

/// Whether it is a ROI or wraps the caller's memory, so that replacing it would lose the result.
bool isView(const cuda::GpuMat& image);

/// Refuses a list where one image is wanted.
InputArray singleImage(const Caller& caller, InputArray image);

/// Device memory for an output image. The caller's array changes only in commit(), so it may be
/// the very object that holds the input.
class OutputImage {
public:
    /// A view of memory that others hold is never replaced, unless it is `input` itself.
    OutputImage(Call& call, OutputArray array, Size size, int type, InputArray input);

    const cuda::GpuMat& device() const { return *device_; }

    /// Finishes the call and hands the result over.
    void commit();

private:
    Call& call_;
    const _OutputArray& array_;
    cuda::GpuMat created_;
    const cuda::GpuMat* device_ = &created_;
};

/// Throws unless `array` is a host array that can take this shape without abandoning a view.
void checkHostOutput(const Caller& caller, OutputArray array, int dims, const int* sizes, int type);

} // namespace cv::warpcv::detail
