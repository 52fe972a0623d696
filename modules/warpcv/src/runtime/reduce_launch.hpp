// SPDX-License-Identifier: Apache-2.0
// A reduction of a whole image, as the host describes it to launch_reduce.cuh.
#pragma once

#include "device/skeletons/reduce_args.hpp"

namespace cv::warpcv::detail {

using device::Report;

constexpr int kReduceBlocksPerProcessor = 2;

struct ReduceLaunch {
    device::ReduceInput input;     ///< With a second image, `channels` must be 1.
    device::ReduceScratch scratch; ///< If it is null, one block does all the work.
    int channels;                  ///< 1 to 4.
    Report report;
    bool generic; ///< See Overrides::genericKernels.
    cudaStream_t stream;
};

} // namespace cv::warpcv::detail
