// SPDX-License-Identifier: Apache-2.0
#include "jpeg/decoding.hpp"

#include "layout/kernels.hpp"
#include "opencv2/warpcv/jpeg.hpp"
#include "runtime/element_images.hpp"
#include "runtime/scratch_images.hpp"

namespace cv::warpcv::detail {
namespace {

/// What brings an image upright: a transposition, and then flips.
struct Turn {
    bool transposes, across, down;
};

Turn turnFor(int orientation)
{
    const int flips = (orientation - 1) % 4;
    return {orientation > 4, flips == 1 || flips == 2, flips >= 2};
}

size_t pixelsIn(Size size)
{
    return static_cast<size_t>(size.width) * size.height;
}

/// Memory that grows to the largest image so far, so that a stream of files soon allocates nothing.
cuda::GpuMat memoryFor(const Caller& caller, const cuda::GpuMat& current, Size size, int type,
                       size_t maxPixels)
{
    const bool sameType = !current.empty() && current.type() == type;
    if (sameType && current.size() == size) {
        checkMemory(caller, "the output", current);
        return current;
    }
    // An earlier image may be a ROI at the corner, so only other views must fit.
    if (wrapsCallersMemory(current) || current.data != current.datastart)
        checkOutputImage(caller, current, size, type, Misfit::RefuseView);
    cuda::GpuMat whole;
    if (sameType && *current.refcount == 1 && current.allocator == whole.allocator) {
        whole = current;
        whole.adjustROI(0, INT_MAX / 2, 0, INT_MAX / 2);
    }
    const Size both(std::max(whole.cols, size.width), std::max(whole.rows, size.height));
    // A wide image and a tall one would need far more together than either does.
    constexpr size_t kMostSlack = 4;
    const size_t larger = std::max(pixelsIn(whole.size()), pixelsIn(size));
    const Size room = pixelsIn(both) <= std::min(kMostSlack * larger, maxPixels) ? both : size;
    caller.allocate([&] { whole.create(room, type); });
    return whole({{}, size});
}

} // namespace

JpegRequest::JpegRequest(const Caller& caller, int flags, size_t mostPixels) : maxPixels(mostPixels)
{
    const int colour = flags == JPEG_UNCHANGED ? JPEG_ANYCOLOR : flags & ~JPEG_IGNORE_ORIENTATION;
    if (colour != JPEG_GRAYSCALE && colour != JPEG_COLOR && colour != JPEG_ANYCOLOR &&
        colour != JPEG_COLOR_RGB)
        caller.fail(Error::StsBadFlag, cv::format("flags is %d; it must be of JpegFlags", flags));
    const int forced = colour == JPEG_GRAYSCALE ? 1 : 3;
    channels = colour == JPEG_ANYCOLOR ? 0 : forced;
    rgb = colour == JPEG_COLOR_RGB;
    turns = (flags & JPEG_IGNORE_ORIENTATION) == 0;
}

JpegDecoding::JpegDecoding(const Caller& caller, const Mat& file, const JpegRequest& request,
                           const cuda::GpuMat& current)
    : file_(file), format_(request.rgb ? Nvjpeg::Format::Rgb : Nvjpeg::Format::Bgr)
{
    if (!file.empty() && (file.elemSize() != 1 || !file.isContinuous()))
        caller.fail(Error::StsBadArg, "the file must be continuous bytes");
    header_ = readJpegHeader(caller, file.data, file.total());
    const auto [width, height] = header_.size;
    if (pixelsIn(header_.size) > request.maxPixels)
        caller.fail(
            Error::StsOutOfRange,
            cv::format("the file is too large: it is %dx%d, and the decoder takes up to %zu "
                       "pixels",
                       width, height, request.maxPixels));
    if (!request.turns)
        header_.orientation = 1;
    const int channels = request.channels != 0 ? request.channels : header_.channels;
    if (channels == 1)
        format_ = Nvjpeg::Format::Gray;
    image_ = memoryFor(caller, current,
                       turnFor(header_.orientation).transposes ? Size(height, width) : header_.size,
                       CV_8UC(channels), request.maxPixels);
}

void JpegDecoding::queue(const Call& call, const Nvjpeg& nvjpeg, int lane) const
{
    // nvJPEG gets only what has been checked: before 12.3 it crashes on damaged EXIF data.
    std::vector<uint8_t> file = header_.preamble;
    file.insert(file.end(), file_.data + header_.scanOffset, file_.data + file_.total());
    const Context::Scope scope(call, nvjpeg.context());
    nvjpeg.waitForLane(call, lane);
    const Turn turn = turnFor(header_.orientation);
    if (header_.orientation == 1)
        return nvjpeg.decode(call, lane, file, format_, image_);
    const ScratchImage stored(call, header_.size, image_.type());
    nvjpeg.decode(call, lane, file, format_, *stored);
    if (!turn.across && !turn.down)
        return call.check(launchTranspose(pixelLaunch(call, *stored, image_)));
    std::optional<ScratchImage> transposed;
    if (turn.transposes)
        call.check(launchTranspose(
            pixelLaunch(call, *stored, *transposed.emplace(call, image_.size(), image_.type()))));
    call.check(launchFlip(pixelLaunch(call, transposed ? **transposed : *stored, image_),
                          turn.across, turn.down));
}

} // namespace cv::warpcv::detail
