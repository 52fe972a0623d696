// SPDX-License-Identifier: Apache-2.0
/** @file
 * The device memory that WarpCV keeps between calls for its intermediate results.
 */
#ifndef OPENCV_WARPCV_SCRATCH_HPP
#define OPENCV_WARPCV_SCRATCH_HPP

#include "opencv2/warpcv/core.hpp"

#include <cstddef>

namespace cv {
namespace warpcv {

/** Returns how many bytes of scratch memory WarpCV holds on the current GPU, in use or not.
 *
 * Once the program has waited for its streams, that is at most 512 MiB, or a sixteenth of the GPU's
 * memory if that is less. A stereo matcher raises that limit by what its largest call took, for as
 * long as it lives. The count leaves out the memory nodes of graphs, and the workspace of 52 KiB
 * that is kept for each of the first 256 streams to run a reduction or a histogram.
 */
CV_EXPORTS std::size_t getScratchBytes();

/** Returns how much memory of released GpuMats WarpCV keeps for reuse on the current GPU.
 *
 * That is at most 2 GiB, a sixteenth of the GPU's memory, and half of what was free when WarpCV
 * last looked.
 */
CV_EXPORTS std::size_t getCachedBytes();

/** Waits for the current GPU, and frees its scratch memory and the cached memory of GpuMats.
 *
 * Later calls allocate memory again as they need it. Like any device-wide synchronisation, it must
 * not be called while a CUDA graph is being captured.
 */
CV_EXPORTS void releaseScratch();

} // namespace warpcv
} // namespace cv

#endif
