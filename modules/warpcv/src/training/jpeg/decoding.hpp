// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/scan_indexing.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// The decoding options, parsed from JpegFlags.
struct JpegRequest {
    JpegRequest(const Caller& caller, int jpegFlags, size_t pixelLimit, int engine);

    int flags;
    int channels; ///< 0 means as many as the file has.
    bool rgb, appliesOrientation;
    size_t maxPixels;
    bool usesHardware;
};

/// One file on its way to an image. The steps are declared in the order in which they are taken.
class JpegDecoding {
public:
    /// What is to decode the file. A file can only move down this list.
    enum class Route { Kernels, Nvjpeg, Host, Refused };

    JpegDecoding(const Mat& file, const JpegRequest& request) : file_(file), request_(request) {}

    /// Takes a step unless the file has been refused. If the step throws, the file is refused, and
    /// the others of its batch can go on.
    template <class Step>
    void attempt(Step step)
    {
        try {
            if (route_ != Route::Refused)
                step();
        } catch (const Exception& error) {
            refuse(error);
        }
    }

    void refuse(const Exception& error);

    /// Reads the file's segments, and checks its data unless the kernels will.
    void read(const Caller& caller);

    /// Takes the result of indexScans. Without one, it checks the data on the host.
    void takeIndex(const Caller& caller, const std::optional<IndexedScan>& scan);

    /// Finds memory for the image, reusing that of `current` if it can. `current` is not changed.
    void findMemory(const Caller& caller, const cuda::GpuMat& current);

    /// Decodes on the host a file that nvJPEG has refused.
    void leaveToHost(const Caller& caller);

    Route route() const { return route_; }
    const JpegRequest& request() const { return request_; }
    const JpegHeader& header() const { return header_; }
    const IndexedScan& scan() const { return scan_; }
    const Mat& decodedOnHost() const { return decoded_; }
    const cuda::GpuMat& image() const { return image_; }
    const std::optional<Exception>& error() const { return error_; }

    /// The file without its metadata: before CUDA 12.3, nvJPEG crashes on damaged EXIF data.
    std::vector<uint8_t> fileForNvjpeg() const;

private:
    Bytes bytes() const { return {file_.data, file_.total()}; }

    void checkOnHost(const Caller& caller);

    Mat file_;
    const JpegRequest& request_;
    Route route_ = Route::Kernels;
    JpegHeader header_;
    IndexedScan scan_{};
    Mat decoded_;
    cuda::GpuMat image_;
    std::optional<Exception> error_;
};

} // namespace cv::warpcv::detail
