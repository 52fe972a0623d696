// SPDX-License-Identifier: Apache-2.0
// Each operation here encodes its source as a JPEG file, and decodes that.
#include "support/operation_rows.hpp"
#include "training/jpeg/files.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using cv::Mat;
using cv::cuda::GpuMat;

Row decoding(const char* name, const std::function<File(const Mat& pixels)>& encode)
{
    return Row(
               name, {CV_8UC3, CV_8UC1},
               [encode, decoder = cv::warpcv::JpegDecoder()](const GpuMat& src, const GpuMat& dst,
                                                             cv::cuda::Stream& stream) {
                   Mat pixels;
                   if (!src.empty()) {
                       const OutsideCapture ownCopy;
                       src.download(pixels, stream);
                       stream.waitForCompletion();
                   }
                   GpuMat image(dst.size(), dst.type(), dst.data, dst.step);
                   decoder.decode(src.empty() ? File() : encode(pixels), image, cv::IMREAD_ANYCOLOR,
                                  stream);
               },
               REFERENCE(cv::imdecode(encode(src), cv::IMREAD_ANYCOLOR)))
        .withOneKernel()
        .set(&Operation::absoluteTolerance, kJpegTolerance)
        .set(&Operation::waits, true);
}

} // namespace

std::vector<Operation> jpegOperations()
{
    return {
        decoding("jpeg", [](const Mat& pixels) { return encoded(pixels); }),
        decoding("jpegTurned",
                 [](const Mat& pixels) { return oriented(encoded(pixels), 6, true); }),
        decoding("jpegOnTheHost",
                 [](const Mat& pixels) { return encoded(pixels, arithmeticCoding); }),
    };
}

} // namespace support
