// SPDX-License-Identifier: Apache-2.0
// Uploads the scans of baseline files, and has the GPU check and index them.
#pragma once

#include "training/jpeg/buffers.hpp"
#include "training/jpeg/header.hpp"
#include "training/jpeg/jpeg_args.hpp"

namespace cv::warpcv::detail {

/// A whole and regular scan in a decoder's buffers, which is valid until the next indexScans.
struct IndexedScan {
    IndexJob job;
    const uint8_t* steps; ///< Each component's quantisation table.
};

/// Whether the file is of a kind that the kernels read, and has enough data for its size. Memory
/// that is allocated for such a file is therefore in proportion to its length.
bool suitsKernels(const JpegHeader& header);

/// The files must suit the kernels. A file gets no result if it is not certainly whole and regular,
/// and must then be checked on the host. This waits for the decoder's stream.
std::vector<std::optional<IndexedScan>> indexScans(const Caller& caller, JpegBuffers& buffers,
                                                   const std::vector<const JpegHeader*>& files);

} // namespace cv::warpcv::detail
