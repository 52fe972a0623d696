// SPDX-License-Identifier: Apache-2.0
#include "jpeg/host_decoding.hpp"

#include "opencv2/warpcv/jpeg.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/opencv_modules.hpp>

#ifdef HAVE_OPENCV_IMGCODECS
#include <opencv2/imgcodecs.hpp>
#endif

#include <climits>

namespace cv::warpcv::detail {

Mat decodeOnHost(const Caller& caller, [[maybe_unused]] Bytes file, [[maybe_unused]] int flags)
{
#ifdef HAVE_OPENCV_IMGCODECS
    if (file.length > INT_MAX)
        caller.fail(Error::StsOutOfRange, "the file is too large: it has over 2^31 bytes");
    // cv::imdecode has no such flag before OpenCV 4.11.
    const bool rgb = flags != JPEG_UNCHANGED && (flags & JPEG_COLOR_RGB) != 0;
    Mat picture = imdecode(_InputArray(file.data, static_cast<int>(file.length)),
                           rgb ? flags - JPEG_COLOR_RGB + JPEG_COLOR : flags);
    if (picture.empty())
        caller.fail(Error::StsParseError,
                    isJpeg(file) ? "the file is damaged, or of a kind that OpenCV cannot read"
                                 : "the file is not a JPEG, nor any picture that OpenCV can read");
    if (rgb)
        cv::cvtColor(picture, picture, COLOR_BGR2RGB);
    return picture;
#else
    caller.fail(Error::StsNotImplemented, "the file is unsupported by nvJPEG, and WarpCV was built "
                                          "without OpenCV's imgcodecs module");
#endif
}

// libjpeg makes up whatever is missing, and cv::imdecode does not say so. But the picture of a scan
// that is whole does not depend on the bytes that follow it.
Mat decodeOnHostIfWhole(const Caller& caller, Bytes file, const JpegHeader& header, int flags)
{
    // Zeros pad a camera's buffer or an unfinished download. The first can be the end of the scan.
    size_t end = header.scansEnd;
    while (file.data[end - 1] == 0 && file.data[end - 2] == 0)
        --end;
    // Half of an end marker, or of a stuffed byte.
    end -= file.data[end - 1] == kMarkerPrefix ? 1 : 0;
    const auto decodeWithTail = [&](const std::vector<uint8_t>& pattern) {
        constexpr int kRepeats = 128;
        std::vector<uint8_t> ended(file.data, file.data + end);
        for (int i = 0; i < kRepeats; ++i)
            ended.insert(ended.end(), pattern.begin(), pattern.end());
        ended.insert(ended.end(), {kMarkerPrefix, kEndOfImage});
        return decodeOnHost(caller, {ended.data(), ended.size()}, flags);
    };
    Mat picture = decodeWithTail({});
    // Nothing but set bits, and a mixture. Either alone can happen to change no pixel.
    for (const std::vector<uint8_t>& pattern :
         {std::vector<uint8_t>{kMarkerPrefix, 0}, {0xB5, 0x6C, 0xD3}}) {
        if (cv::norm(picture, decodeWithTail(pattern), NORM_INF) != 0)
            refuseTruncatedFile(caller);
    }
    return picture;
}

} // namespace cv::warpcv::detail
