// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/decoding.hpp"

#include "arguments/element_images.hpp"
#include "opencv2/warpcv/jpeg.hpp"
#include "training/jpeg/host_decoding.hpp"
#include "training/jpeg/integrity.hpp"

namespace cv::warpcv::detail {
namespace {

size_t pixelsIn(Size size)
{
    return static_cast<size_t>(size.width) * size.height;
}

/// Returns memory for an image. It grows to the largest image so far, so that a sequence of files
/// soon needs no allocation.
cuda::GpuMat memoryFor(const Caller& caller, const cuda::GpuMat& current, Size size, int type,
                       size_t maxPixels)
{
    const bool sameType = !current.empty() && current.type() == type;
    if (sameType && current.size() == size) {
        checkMemory(caller, "the output", current);
        return current;
    }
    // An earlier result may be a ROI at the top left corner, so only other views must already fit.
    if (wrapsCallersMemory(current) || current.data != current.datastart)
        checkImageTarget(caller, current, size, type, Misfit::RefuseView);
    cuda::GpuMat whole;
    if (sameType && *current.refcount == 1) {
        whole = current;
        whole.adjustROI(0, INT_MAX / 2, 0, INT_MAX / 2);
    }
    const Size both(std::max(whole.cols, size.width), std::max(whole.rows, size.height));
    // A wide image and a tall one would need far more together than either does.
    constexpr size_t kMaxSlack = 4;
    const size_t larger = std::max(pixelsIn(whole.size()), pixelsIn(size));
    const Size capacity = pixelsIn(both) <= std::min(kMaxSlack * larger, maxPixels) ? both : size;
    if (whole.size() != capacity) {
        // A BufferPool is a stack, which could not free the old image under a new one.
        whole = current.empty() ? cuda::GpuMat(current.allocator) : cuda::GpuMat();
        caller.allocate([&] { whole.create(capacity, type); });
    }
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

/// Returns a PNG's size, or 0x0 for any other file. PNG is the format most often misnamed as JPEG.
Size sizeIfPng(Bytes file)
{
    const auto side = [&](size_t offset) { return saturate_cast<int>(file.number(offset, 4)); };
    return file.startsWith("\x89PNG\r\n\x1A\n") ? Size(side(16), side(20)) : Size();
}

} // namespace

JpegRequest::JpegRequest(const Caller& caller, int jpegFlags, size_t pixelLimit, int engine)
    : flags(jpegFlags), maxPixels(pixelLimit), usesHardware(engine == JPEG_ENGINE_HARDWARE)
{
    const int colour = flags == JPEG_UNCHANGED ? JPEG_ANYCOLOR : flags & ~JPEG_IGNORE_ORIENTATION;
    if (colour != JPEG_GRAYSCALE && colour != JPEG_COLOR && colour != JPEG_ANYCOLOR &&
        colour != JPEG_COLOR_RGB)
        caller.fail(Error::StsBadFlag, cv::format("flags is %d; it must be of JpegFlags", flags));
    const int forced = colour == JPEG_GRAYSCALE ? 1 : 3;
    channels = colour == JPEG_ANYCOLOR ? 0 : forced;
    rgb = colour == JPEG_COLOR_RGB;
    appliesOrientation = (flags & JPEG_IGNORE_ORIENTATION) == 0;
}

void JpegDecoding::refuse(const Exception& error)
{
    route_ = Route::Refused;
    error_ = error;
}

void JpegDecoding::read(const Caller& caller)
{
    if (file_.empty())
        caller.fail(Error::StsUnsupportedFormat, "the file is empty");
    if (file_.elemSize() != 1 || !file_.isContinuous())
        caller.fail(Error::StsBadArg, "the file must be continuous bytes");
    if (!isJpeg(bytes())) {
        route_ = Route::Host;
        requireAtMost(caller, sizeIfPng(bytes()), request_.maxPixels);
        decoded_ = decodeOnHost(caller, bytes(), request_.flags);
        requireAtMost(caller, decoded_.size(), request_.maxPixels);
        return;
    }
    header_ = readJpegHeader(caller, bytes());
    requireAtMost(caller, header_.size, request_.maxPixels);
    if (!request_.appliesOrientation)
        header_.orientation = 1;
    if (!suitsKernels(header_))
        checkOnHost(caller);
}

void JpegDecoding::takeIndex(const Caller& caller, const std::optional<IndexedScan>& scan)
{
    if (scan)
        scan_ = *scan;
    else
        checkOnHost(caller);
}

void JpegDecoding::checkOnHost(const Caller& caller)
{
    const Integrity integrity = checkIntegrity(header_.scans);
    // When a scan's header is lost, its remaining data makes the previous scan irregular.
    if (integrity == Integrity::Truncated ||
        (integrity == Integrity::Irregular && !header_.hasEveryScan))
        refuseTruncatedFile(caller);
    // nvJPEG would also read these files' codes on the host, and its values are not exact.
    const bool wantsNvjpeg = request_.usesHardware || !canDecodeOnHost();
    const bool suitsNvjpeg = integrity == Integrity::Whole && header_.suitsGpu;
    route_ = wantsNvjpeg && suitsNvjpeg ? Route::Nvjpeg : Route::Host;
    if (route_ == Route::Host)
        decoded_ = decodeOnHost(caller, bytes(), header_, request_.flags);
}

void JpegDecoding::findMemory(const Caller& caller, const cuda::GpuMat& current)
{
    Size size = decoded_.size();
    int type = decoded_.type();
    if (route_ != Route::Host) {
        const auto [width, height] = header_.size;
        size = header_.isTransposed() ? Size(height, width) : header_.size;
        type = CV_8UC(request_.channels != 0 ? request_.channels : header_.components);
    }
    image_ = memoryFor(caller, current, size, type, request_.maxPixels);
}

void JpegDecoding::leaveToHost(const Caller& caller)
{
    route_ = Route::Host;
    decoded_ = decodeOnHost(caller, bytes(), header_, request_.flags);
    if (decoded_.size() != image_.size() || decoded_.type() != image_.type())
        caller.fail(Error::StsParseError, "the file is damaged: nvJPEG cannot read it");
}

std::vector<uint8_t> JpegDecoding::fileForNvjpeg() const
{
    std::vector<uint8_t> file = header_.preamble;
    file.insert(file.end(), file_.data + header_.scansBegin, file_.data + header_.scansEnd + 2);
    return file;
}

} // namespace cv::warpcv::detail
