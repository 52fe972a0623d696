// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "jpeg/header.hpp"
#include "jpeg/nvjpeg.hpp"

namespace cv::warpcv::detail {

/// What JpegFlags ask for.
struct JpegRequest {
    JpegRequest(const Caller& caller, int jpegFlags, size_t mostPixels);

    int flags;
    int channels; ///< 0: the file's.
    bool rgb, turns;
    size_t maxPixels;
};

/// One file on its way to an image, in three steps.
class JpegDecoding {
public:
    /// Checks the file, and decodes it on the host if it does not suit nvJPEG.
    JpegDecoding(const Caller& caller, const Mat& file, const JpegRequest& request);

    /// Finds memory for the image, in `current` if it can. That is not changed.
    void findMemory(const Caller& caller, const cuda::GpuMat& current);

    void queue(const Call& call, const Nvjpeg& nvjpeg, int lane) const;

    const cuda::GpuMat& image() const { return image_; }

private:
    Bytes bytes() const { return {file_.data, file_.total()}; }

    /// False, with nothing written, if nvJPEG refuses the file.
    bool queueOnDevice(const Call& call, const Nvjpeg& nvjpeg, int lane) const;

    Mat file_;
    const JpegRequest& request_;
    JpegHeader header_;
    Mat decoded_; ///< On the host. Empty: it is left to nvJPEG.
    cuda::GpuMat image_;
};

} // namespace cv::warpcv::detail
