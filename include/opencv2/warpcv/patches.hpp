// SPDX-License-Identifier: Apache-2.0
/** @file
 * The order in which vision-language models take an image's patches.
 */
#ifndef OPENCV_WARPCV_PATCHES_HPP
#define OPENCV_WARPCV_PATCHES_HPP

#include "opencv2/warpcv/detections.hpp"

namespace cv {
namespace warpcv {

/** The sizes of a model's patches. The defaults are those of Qwen2-VL and Qwen2.5-VL. */
struct PatchParams {
    int patchSize = 14;   //!< A patch's side, in pixels. Qwen3-VL's is 16.
    int mergeSize = 2;    //!< The patches are listed in squares of so many a side.
    int temporalSize = 2; //!< The frames in a patch.
    /** If true, the blob's slots are the frames of one video, whose last frame is repeated to fill
     * its patches. Otherwise each slot is a still image, which is repeated.
     */
    bool isVideo = false;
};

/** Rearranges a blob as Qwen-VL's `pixel_values`, with a row for each patch.
 *
 * The model's `grid_thw` is the blob's height and width divided by `patchSize`, after 1 for an
 * image, or for a video after its frames divided by `temporalSize` and rounded up.
 *
 * @param blob NCHW, with sides that are multiples of `patchSize` times `mergeSize`.
 * @param patches The output: a continuous matrix of the blob's depth, whose rows have channels
 * times `temporalSize` times `patchSize` squared elements.
 * @param param The patches' sizes.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void patchesFromBlob(const BlobInput& blob, OutputArray patches,
                                const PatchParams& param = PatchParams(),
                                cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
