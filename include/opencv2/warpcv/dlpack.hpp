// SPDX-License-Identifier: Apache-2.0
/** @file
 * Exchanges images and blobs with other libraries through DLPack, with no copy.
 *
 * Nothing here synchronises streams. The two libraries must use the same stream or wait for each
 * other, and that includes before the last user of a tensor releases it. The calls throw if WarpCV
 * was built without DLPack's header.
 */
#ifndef OPENCV_WARPCV_DLPACK_HPP
#define OPENCV_WARPCV_DLPACK_HPP

#include <opencv2/core/cuda.hpp>

struct DLManagedTensor;

namespace cv {
namespace warpcv {

/** Exports an image as a tensor of height x width, or height x width x channels if it has several.
 *
 * The tensor shares the image's memory and keeps it alive until its deleter is called, unless the
 * image itself only wraps that memory.
 */
CV_EXPORTS DLManagedTensor* toDLPack(const cuda::GpuMat& image);

/** Exports a blob as a tensor that shares its memory, as for an image.
 *
 * Pass #DEPTH_16BF as `depth` if the blob's CV_16U elements hold bfloat16.
 */
CV_EXPORTS DLManagedTensor* toDLPack(const cuda::GpuMatND& blob, int depth = -1);

/** Exports a blob, and also keeps its pointer alive, such as one from blobFromDLPack. */
CV_EXPORTS DLManagedTensor* toDLPack(const Ptr<cuda::GpuMatND>& blob, int depth = -1);

/** Imports a tensor as an image that shares its memory.
 *
 * The tensor is height x width or height x width x channels, on the current GPU, with no gaps
 * inside a row. The last GpuMat that refers to it calls its deleter. If the call throws, the caller
 * still owns the tensor.
 */
CV_EXPORTS cuda::GpuMat imageFromDLPack(DLManagedTensor* tensor);

/** Imports a tensor as a blob that shares its memory, as imageFromDLPack does for an image.
 *
 * The tensor's dimensions must lie in memory in their logical order. bfloat16 becomes CV_16U, and
 * `depth` then receives #DEPTH_16BF.
 *
 * A GpuMatND cannot own another library's memory, so the returned pointer does. Its last copy calls
 * the deleter, and copies of the GpuMatND must not outlive it.
 */
CV_EXPORTS Ptr<cuda::GpuMatND> blobFromDLPack(DLManagedTensor* tensor, int* depth = nullptr);

} // namespace warpcv
} // namespace cv

#endif
