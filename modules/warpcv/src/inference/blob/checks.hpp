// SPDX-License-Identifier: Apache-2.0
// Argument checks for the blob calls.
#pragma once

#include "inference/blob/kernels/resample_args.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// Throws unless there is an image, and all are readable and of one supported type.
void checkImages(const Caller& caller, const ImageView* images, size_t count,
                 int maxChannels = device::kMaxChannels);

inline int blobChannels(const Image2BlobParams& param, int imageChannels)
{
    return param.dchannels != 0 ? param.dchannels : imageChannels;
}

/// Throws for a bad field, other than those of geometry and interpolation.
void checkParams(const Caller& caller, const Image2BlobParams& param, int imageChannels);

device::Interpolation checkedInterpolation(const Caller& caller, int flags);

/// Checks the interpolation of an affine or perspective warp. WARP_INVERSE_MAP is ignored.
device::Interpolation checkedWarpInterpolation(const Caller& caller, int flags);

void checkBorderMode(const Caller& caller, int mode);

/// For the calls whose kernels are not compiled around a user's functor.
void requireNoLastStep(const Caller& caller, const Image2BlobParams& param);

} // namespace cv::warpcv::detail
