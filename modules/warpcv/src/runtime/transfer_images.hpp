// SPDX-License-Identifier: Apache-2.0
// For calls that do part of their work on the host.
#pragma once

#include "runtime/images.hpp"

namespace cv::warpcv::detail {

/// Waits for the stream.
void fetchBytes(const Call& call, void* host, const void* device, size_t bytes);

/// A continuous copy. Waits for the stream.
Mat fetch(const Call& call, const cuda::GpuMat& image);

/// Makes `result` the call's output, and finishes the call. An empty one releases the output.
void deliver(Call& call, const Mat& result, OutputArray output);

/// The same with a second result, whose output may be noArray().
void deliverPair(Call& call, const Mat& result, OutputArray output, const Mat& extra,
                 OutputArray extraOutput);

/// A header of the items as one row.
template <class Item>
Mat rowOf(std::vector<Item>& items)
{
    return items.empty() ? Mat() : Mat(items).reshape(0, 1);
}

} // namespace cv::warpcv::detail
