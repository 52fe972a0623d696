// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/decoding.hpp"
#include "training/jpeg/nvjpeg.hpp"

namespace cv::warpcv::detail {

/// All that a decoder keeps in one CUDA context.
struct JpegResources {
    explicit JpegResources(const Caller& caller);

    JpegBuffers buffers;
    Nvjpeg nvjpeg, hardware;
};

/// Decodes the files that are on the route of the kernels or of nvJPEG, and queues the writing of
/// their images on the call's stream. A file may instead be left to the host, or be refused.
void reconstruct(const Call& call, JpegResources& resources, std::vector<JpegDecoding>& files);

} // namespace cv::warpcv::detail
