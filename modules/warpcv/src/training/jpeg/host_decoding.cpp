// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/host_decoding.hpp"

#include "opencv2/warpcv/jpeg.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/opencv_modules.hpp>

#ifdef HAVE_OPENCV_IMGCODECS
#include <opencv2/imgcodecs.hpp>
#endif

#include <climits>

namespace cv::warpcv::detail {

bool canDecodeOnHost()
{
#ifdef HAVE_OPENCV_IMGCODECS
    return true;
#else
    return false;
#endif
}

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
    caller.fail(Error::StsNotImplemented,
                "the file is unsupported on the GPU, and WarpCV was built "
                "without OpenCV's imgcodecs module");
#endif
}

Mat decodeOnHost(const Caller& caller, Bytes file, const JpegHeader& header, int flags)
{
    if (header.hasEndMarker)
        return decodeOnHost(caller, file, flags);
    // Without the marker, cv::imdecode waits for more data and gives up.
    std::vector<uint8_t> ended(file.data, file.data + header.scansEnd);
    ended.insert(ended.end(), {kMarkerPrefix, kEndOfImage});
    return decodeOnHost(caller, {ended.data(), ended.size()}, flags);
}

} // namespace cv::warpcv::detail
