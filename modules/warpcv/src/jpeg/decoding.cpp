// SPDX-License-Identifier: Apache-2.0
#include "jpeg/decoding.hpp"

#include "jpeg/host_decoding.hpp"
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

void queueTurn(const Call& call, Turn turn, const cuda::GpuMat& stored, const cuda::GpuMat& upright)
{
    if (!turn.across && !turn.down)
        return call.check(launchTranspose(pixelLaunch(call, stored, upright)));
    std::optional<ScratchImage> transposed;
    if (turn.transposes)
        call.check(launchTranspose(
            pixelLaunch(call, stored, *transposed.emplace(call, upright.size(), upright.type()))));
    call.check(launchFlip(pixelLaunch(call, transposed ? **transposed : stored, upright),
                          turn.across, turn.down));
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

void requireAtMost(const Caller& caller, Size size, size_t maxPixels)
{
    if (pixelsIn(size) > maxPixels)
        caller.fail(
            Error::StsOutOfRange,
            cv::format("the file is too large: it is %dx%d, and the decoder takes up to %zu pixels",
                       size.width, size.height, maxPixels));
}

/// The commonest file to be named like a JPEG is a PNG. Any other kind gives 0x0.
Size sizeIfPng(Bytes file)
{
    const auto side = [&](size_t offset) { return saturate_cast<int>(file.number(offset, 4)); };
    return file.startsWith("\x89PNG\r\n\x1A\n") ? Size(side(16), side(20)) : Size();
}

} // namespace

JpegRequest::JpegRequest(const Caller& caller, int jpegFlags, size_t mostPixels)
    : flags(jpegFlags), maxPixels(mostPixels)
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

JpegDecoding::JpegDecoding(const Caller& caller, const Mat& file, const JpegRequest& request)
    : file_(file), request_(request)
{
    if (file.empty())
        caller.fail(Error::StsUnsupportedFormat, "the file is empty");
    if (file.elemSize() != 1 || !file.isContinuous())
        caller.fail(Error::StsBadArg, "the file must be continuous bytes");
    if (!isJpeg(bytes())) {
        requireAtMost(caller, sizeIfPng(bytes()), request.maxPixels);
        decoded_ = decodeOnHost(caller, bytes(), request.flags);
        requireAtMost(caller, decoded_.size(), request.maxPixels);
        return;
    }
    header_ = readJpegHeader(caller, bytes());
    requireAtMost(caller, header_.size, request.maxPixels);
    if (!request.turns)
        header_.orientation = 1;
    if (!header_.hasEndMarker)
        decoded_ = decodeOnHostIfWhole(caller, bytes(), header_, request.flags);
    else if (!header_.suitsNvjpeg)
        decoded_ = decodeOnHost(caller, bytes(), request.flags);
}

void JpegDecoding::findMemory(const Caller& caller, const cuda::GpuMat& current)
{
    Size size = decoded_.size();
    int type = decoded_.type();
    if (decoded_.empty()) {
        const auto [width, height] = header_.size;
        size = turnFor(header_.orientation).transposes ? Size(height, width) : header_.size;
        type = CV_8UC(request_.channels != 0 ? request_.channels : header_.components);
    }
    image_ = memoryFor(caller, current, size, type, request_.maxPixels);
}

void JpegDecoding::queue(const Call& call, const Nvjpeg& nvjpeg, int lane) const
{
    // This may be a thread of OpenCV's, which has neither the call's context nor its capture mode.
    const Context::Scope scope(call, nvjpeg.context());
    const OutsideCapture mayWait;
    if (!decoded_.empty())
        return queueUpload(call, decoded_, image_);
    if (queueOnDevice(call, nvjpeg, lane))
        return;
    const Mat decoded = decodeOnHostIfWhole(call, bytes(), header_, request_.flags);
    if (decoded.size() != image_.size() || decoded.type() != image_.type())
        call.fail(Error::StsParseError, "the file is damaged: nvJPEG cannot read it");
    queueUpload(call, decoded, image_);
}

bool JpegDecoding::queueOnDevice(const Call& call, const Nvjpeg& nvjpeg, int lane) const
{
    std::vector<uint8_t> file = header_.preamble;
    file.insert(file.end(), file_.data + header_.scansBegin, file_.data + header_.scansEnd + 2);
    const Nvjpeg::Format colour = request_.rgb ? Nvjpeg::Format::Rgb : Nvjpeg::Format::Bgr;
    const Nvjpeg::Format format = image_.channels() == 1 ? Nvjpeg::Format::Gray : colour;
    nvjpeg.waitForLane(call, lane);
    if (header_.orientation == 1)
        return nvjpeg.decode(call, lane, file, format, image_);
    const ScratchImage stored(call, header_.size, image_.type());
    if (!nvjpeg.decode(call, lane, file, format, *stored))
        return false;
    queueTurn(call, turnFor(header_.orientation), *stored, image_);
    return true;
}

} // namespace cv::warpcv::detail
