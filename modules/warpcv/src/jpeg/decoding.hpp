// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "jpeg/header.hpp"
#include "jpeg/nvjpeg.hpp"

namespace cv::warpcv::detail {

/// What JpegFlags ask for.
struct JpegRequest {
    JpegRequest(const Caller& caller, int flags, size_t mostPixels);

    int channels; ///< 0: the file's.
    bool rgb, turns;
    size_t maxPixels;
};

/// One file on its way to an image.
class JpegDecoding {
public:
    /// Checks the file and finds memory for it, in `current` if it can. That is not changed.
    JpegDecoding(const Caller& caller, const Mat& file, const JpegRequest& request,
                 const cuda::GpuMat& current);

    const cuda::GpuMat& image() const { return image_; }

    void queue(const Call& call, const Nvjpeg& nvjpeg, int lane) const;

private:
    Mat file_;
    JpegHeader header_;
    Nvjpeg::Format format_;
    cuda::GpuMat image_;
};

} // namespace cv::warpcv::detail
