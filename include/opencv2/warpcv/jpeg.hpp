// SPDX-License-Identifier: Apache-2.0
/** @file
 * Decodes JPEG files to GpuMats.
 */
#ifndef OPENCV_WARPCV_JPEG_HPP
#define OPENCV_WARPCV_JPEG_HPP

#include <opencv2/core/cuda.hpp>

#include <memory>
#include <string>
#include <vector>

namespace cv {
namespace warpcv {

/** The flags of cv::imread that the decoder accepts. Either name may be used. */
enum JpegFlags {
    JPEG_UNCHANGED = -1, //!< Grey or BGR as the file is, ignoring its EXIF orientation.
    JPEG_GRAYSCALE = 0,
    JPEG_COLOR = 1,                //!< BGR.
    JPEG_ANYCOLOR = 4,             //!< Grey or BGR as the file is.
    JPEG_IGNORE_ORIENTATION = 128, //!< May be added to any but #JPEG_UNCHANGED.
    JPEG_COLOR_RGB = 256
};

/** What decodes the usual kinds of JPEG file. */
enum JpegEngine {
    /** WarpCV's kernels for baseline files, and the host for the others. */
    JPEG_ENGINE_KERNELS = 0,
    /** nvJPEG: the JPEG hardware of a data-centre GPU for baseline files, and software for
     * progressive ones. The kernels still check baseline files, and decode those that the hardware
     * cannot, or all if there is none. Values may differ a little from cv::imread's. */
    JPEG_ENGINE_HARDWARE = 1
};

/** Decodes files to the image that cv::imread gives, with the EXIF orientation applied.
 *
 * The GPU decodes the usual kinds of baseline file. Any other file, such as a CMYK JPEG or a PNG,
 * is decoded by cv::imdecode and uploaded. If WarpCV was built without OpenCV's imgcodecs module,
 * nvJPEG decodes progressive files, and the rest are refused.
 *
 * A decoder keeps its buffers between calls, and its copies share them. Calls from several threads
 * are serialised. A call waits until the files have been checked, and for the decoder's previous
 * call, so it cannot be captured in a CUDA graph. The images are written in order on the stream.
 */
class CV_EXPORTS JpegDecoder {
public:
    /** Creates a decoder that refuses files of more than `maxPixels` pixels.
     *
     * A JPEG or PNG is refused before any memory is allocated for it, and any other file once it
     * has been decoded. `engine` is a #JpegEngine.
     */
    explicit JpegDecoder(std::size_t maxPixels = std::size_t{1} << 28,
                         int engine = JPEG_ENGINE_KERNELS);

    /** Decodes one file.
     *
     * @param file Its bytes, on the host. They may be reused when the call returns.
     * @param image Written in place if it has the right size and type. Otherwise, if it is the sole
     * owner of memory that is large enough, it keeps that memory and becomes a ROI at its top left;
     * memory that it shares is left alone. A ROI that starts elsewhere, or a GpuMat that wraps the
     * caller's memory, must have the right size and type.
     * @param flags #JpegFlags.
     * @param stream On the default stream, the call returns when the work is done.
     * @throws cv::Exception for a file that is truncated, damaged, unsupported or too large.
     */
    void decode(InputArray file, cuda::GpuMat& image, int flags = JPEG_COLOR,
                cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Decodes several files together, with the help of up to cv::getNumThreads() host threads.
     *
     * `errors` receives a message for each file, which is empty if the file was decoded. A bad file
     * leaves its own image unchanged, and has no effect on the others.
     */
    void decodeBatch(InputArrayOfArrays files, std::vector<cuda::GpuMat>& images,
                     std::vector<std::string>& errors, int flags = JPEG_COLOR,
                     cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Decodes several files. If any is bad, it still decodes the good ones, and then throws. */
    void decodeBatch(InputArrayOfArrays files, std::vector<cuda::GpuMat>& images,
                     int flags = JPEG_COLOR, cuda::Stream& stream = cuda::Stream::Null()) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace warpcv
} // namespace cv

#endif
