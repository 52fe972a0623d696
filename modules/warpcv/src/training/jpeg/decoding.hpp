// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/header.hpp"
#include "training/jpeg/nvjpeg.hpp"

namespace cv::warpcv::detail {

/// The decoding options, parsed from JpegFlags.
struct JpegRequest {
    JpegRequest(const Caller& caller, int jpegFlags, size_t pixelLimit);

    int flags;
    int channels; ///< 0 means as many as the file has.
    bool rgb, appliesOrientation;
    size_t maxPixels;
};

/// Decodes one file in three stages: the constructor, `findMemory` and `queue`.
class JpegDecoding {
public:
    /// Checks the file, and decodes it on the host if it does not suit nvJPEG.
    JpegDecoding(const Caller& caller, const Mat& file, const JpegRequest& request);

    /// Finds memory for the image, reusing that of `current` if it can. `current` is not changed.
    void findMemory(const Caller& caller, const cuda::GpuMat& current);

    void queue(const Call& call, const Nvjpeg& nvjpeg, int worker) const;

    const cuda::GpuMat& image() const { return image_; }

private:
    Bytes bytes() const { return {file_.data, file_.total()}; }

    /// Returns false, with nothing written, if nvJPEG refuses the file.
    bool queueOnDevice(const Call& call, const Nvjpeg& nvjpeg, int worker) const;

    Mat file_;
    const JpegRequest& request_;
    JpegHeader header_;
    Mat decoded_; ///< The image, if the host decoded it. Empty if it is left to nvJPEG.
    cuda::GpuMat image_;
};

} // namespace cv::warpcv::detail
