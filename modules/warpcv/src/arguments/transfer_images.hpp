// SPDX-License-Identifier: Apache-2.0
// Downloads and uploads for calls that do part of their work on the host.
#pragma once

#include "arguments/images.hpp"

namespace cv::warpcv::detail {

/// Copies bytes to the host, and waits for the stream.
void fetchBytes(const Call& call, void* host, const void* device, size_t bytes);

/// Downloads the image to a continuous Mat, and waits for the stream.
Mat fetch(const Call& call, const cuda::GpuMat& image);

/// Copies `result` to the call's output, and finishes the call. An empty result releases the
/// output.
void deliver(Call& call, const Mat& result, OutputArray output);

/// Like deliver, with a second result whose output may be noArray().
void deliverPair(Call& call, const Mat& result, OutputArray output, const Mat& extra,
                 OutputArray extraOutput);

/// A one-row Mat that refers to the items without copying them.
template <class Item>
Mat rowOf(std::vector<Item>& items)
{
    return items.empty() ? Mat() : Mat(items).reshape(0, 1);
}

} // namespace cv::warpcv::detail
