// SPDX-License-Identifier: Apache-2.0
/** @file
 * JPEG files to GpuMats, by nvJPEG, which is loaded when it is first needed.
 */
#ifndef OPENCV_WARPCV_JPEG_HPP
#define OPENCV_WARPCV_JPEG_HPP

#include <opencv2/core/cuda.hpp>

#include <memory>
#include <string>
#include <vector>

namespace cv {
namespace warpcv {

/** The flags of cv::imread that decoding takes. Either name may be used. */
enum JpegFlags {
    JPEG_UNCHANGED = -1, //!< Grey or BGR as the file is, and not turned.
    JPEG_GRAYSCALE = 0,
    JPEG_COLOR = 1,                //!< BGR.
    JPEG_ANYCOLOR = 4,             //!< Grey or BGR as the file is.
    JPEG_IGNORE_ORIENTATION = 128, //!< May be added to any but #JPEG_UNCHANGED.
    JPEG_COLOR_RGB = 256
};

/** Gives the picture that cv::imread does, turned as its EXIF data says.
 *
 * nvJPEG decodes the usual kinds of baseline and progressive files. Any other, such as a CMYK file
 * or a PNG, goes to cv::imdecode and is uploaded, or is refused if WarpCV was built without
 * OpenCV's imgcodecs module.
 *
 * It keeps its buffers from call to call, and copies share them. Calls from several threads take
 * turns. Part of the work is done on the host, so a call cannot be captured in a graph, and may
 * wait for an earlier image; what is left when it returns is queued on the stream.
 */
class CV_EXPORTS JpegDecoder {
public:
    /** A file with more pixels than this is refused: a JPEG or PNG before any memory is taken for
     * it, and any other once it is decoded.
     */
    explicit JpegDecoder(std::size_t maxPixels = std::size_t{1} << 28);

    /** Decodes one file.
     *
     * @param file Its bytes, on the host. They may be reused when the call returns.
     * @param image Written in place if it fits. Otherwise memory that it alone owns is kept if that
     * is large enough, and it becomes a ROI at the top left; memory that it shares is left alone.
     * A ROI that starts elsewhere, or a GpuMat that wraps the caller's memory, must fit.
     * @param flags #JpegFlags.
     * @param stream On the default stream, the call returns when the work is done.
     * @throws cv::Exception for a file that is truncated, damaged, unsupported or too large.
     */
    void decode(InputArray file, cuda::GpuMat& image, int flags = JPEG_COLOR,
                cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Decodes several files, on up to cv::getNumThreads() threads.
     *
     * `errors` gets a message for each file, which is empty if it was decoded. A bad file leaves
     * its own image as it was, and has no effect on the others.
     */
    void decodeBatch(InputArrayOfArrays files, std::vector<cuda::GpuMat>& images,
                     std::vector<std::string>& errors, int flags = JPEG_COLOR,
                     cuda::Stream& stream = cuda::Stream::Null()) const;

    /** The same, but having decoded the good files, throws if there was a bad one. */
    void decodeBatch(InputArrayOfArrays files, std::vector<cuda::GpuMat>& images,
                     int flags = JPEG_COLOR, cuda::Stream& stream = cuda::Stream::Null()) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace warpcv
} // namespace cv

#endif
