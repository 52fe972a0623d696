// SPDX-License-Identifier: Apache-2.0
/** @file
 * Images and blobs to and from other libraries, with no copy.
 *
 * Nothing here orders streams: the two sides use one, or wait for each other, also before the last
 * user of a tensor lets it go. The calls throw if WarpCV was built without DLPack's header.
 */
#ifndef OPENCV_WARPCV_DLPACK_HPP
#define OPENCV_WARPCV_DLPACK_HPP

#include <opencv2/core/cuda.hpp>

struct DLManagedTensor;

namespace cv {
namespace warpcv {

/** A tensor of height x width, and x channels if there are several.
 *
 * It shares the image's memory, and keeps it until its deleter is called, unless the image itself
 * only wraps that memory.
 */
CV_EXPORTS DLManagedTensor* toDLPack(const cuda::GpuMat& image);

/** The same for a blob. Give #DEPTH_16BF as `depth` if that is what its CV_16U elements hold. */
CV_EXPORTS DLManagedTensor* toDLPack(const cuda::GpuMatND& blob, int depth = -1);

/** The same, also keeping the pointer, such as one from blobFromDLPack. */
CV_EXPORTS DLManagedTensor* toDLPack(const Ptr<cuda::GpuMatND>& blob, int depth = -1);

/** An image in the tensor's memory. The last GpuMat that refers to it calls the deleter.
 *
 * The tensor is height x width or height x width x channels, on the current GPU, with no gaps
 * inside a row. If the call throws, the tensor is still the caller's.
 */
CV_EXPORTS cuda::GpuMat imageFromDLPack(DLManagedTensor* tensor);

/** The same for a blob, whose dimensions must lie in memory in their order. bfloat16 is CV_16U,
 * and `depth` then gets #DEPTH_16BF.
 *
 * A GpuMatND cannot own another library's memory, so the pointer does: its last copy calls the
 * deleter, and copies of the GpuMatND must not outlive it.
 */
CV_EXPORTS Ptr<cuda::GpuMatND> blobFromDLPack(DLManagedTensor* tensor, int* depth = nullptr);

} // namespace warpcv
} // namespace cv

#endif
