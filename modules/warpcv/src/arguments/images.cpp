// SPDX-License-Identifier: Apache-2.0
#include "arguments/images.hpp"

#include "arguments/scratch_images.hpp"

namespace cv::warpcv::detail {
namespace {

/// Kernels count rows, and bytes within a row, in ints. This leaves headroom for indices outside
/// the image.
constexpr double kMaxExtent = 1 << 30;

template <class Name>
std::string describe(Choices choices, Name nameOf)
{
    std::string text;
    for (int value = 0; choices != 0; ++value, choices >>= 1) {
        if ((choices & 1U) == 0)
            continue;
        if (!text.empty())
            text += choices == 1 ? " or " : ", ";
        text += nameOf(value);
    }
    return text;
}

void checkExtent(const Caller& caller, const char* name, Size2d size, int type)
{
    if (!(size.width * CV_ELEM_SIZE(type) < kMaxExtent && size.height < kMaxExtent))
        caller.fail(Error::StsOutOfRange,
                    cv::format("the size of %s, %.0fx%.0f, overflows the limits of 2^30 rows and "
                               "2^30 bytes a row",
                               name, size.width, size.height));
}

Size checkedOutputSize(const Caller& caller, Size size, int type)
{
    checkOutputSize(caller, size, type);
    return size;
}

} // namespace

std::string describeChannels(Choices channels)
{
    return describe(channels, [](int count) { return std::to_string(count); });
}

void requireTypeAmong(const Caller& caller, int type, Choices depths, Choices channels,
                      const char* name)
{
    if (type < 0 || !isAmong(CV_MAT_DEPTH(type), depths) || !isAmong(CV_MAT_CN(type), channels))
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("%s is %s; it must be %s, with %s channel%s", name,
                               typeToString(type).c_str(), describe(depths, depthToString).c_str(),
                               describeChannels(channels).c_str(),
                               channels == anyOf(1) ? "" : "s"));
}

void checkMemory(const Caller& caller, const char* name, const cuda::GpuMat& image)
{
    checkExtent(caller, name, image.size(), image.type());
    const size_t rowBytes = image.cols * image.elemSize();
    if (image.rows > 1 && image.step < rowBytes)
        caller.fail(Error::BadStep,
                    cv::format("%s has a step of %zu bytes, shorter than its rows of %zu", name,
                               image.step, rowBytes));
    if (viewOf(image).alignment() % image.elemSize1() != 0)
        caller.fail(
            Error::BadAlign,
            cv::format("the pointer and step of %s must be aligned to its %zu-byte elements", name,
                       image.elemSize1()));
}

Source::Source(Call& call, InputArray array, const char* name) : caller_(call), name_(name)
{
    if (array.isGpuMat()) {
        image_ = *static_cast<const cuda::GpuMat*>(array.getObj());
    } else if (isHostImage(array) || isHostNumbers(array)) {
        const Mat host = array.getMat();
        if (host.dims > 2)
            call.fail(Error::StsBadSize,
                      cv::format("%s has %d dimensions; it must have 2", name, host.dims));
        image_ = uploadImage(call, host);
    } else if (array.kind() != _InputArray::NONE) {
        call.fail(Error::StsBadArg, cv::format("%s must be a GpuMat, or one host array", name));
    }
    if (image_.empty() || image_.size().empty())
        call.fail(Error::StsBadArg, cv::format("%s is empty", name));
    checkMemory(call, name, image_);
    noteUse(call.recorder(), image_, ImageUse::Role::Source);
}

void Source::requireType(Choices depths, Choices channels) const
{
    requireTypeAmong(caller_, image_.type(), depths, channels, name_);
}

void Source::requireDepth(Choices depths) const
{
    if (!isAmong(image_.depth(), depths))
        caller_.fail(Error::StsUnsupportedFormat,
                     cv::format("%s is %s; it must be %s", name_,
                                typeToString(image_.type()).c_str(),
                                describe(depths, depthToString).c_str()));
}

void Source::requireTypeOf(const Source& other) const
{
    if (image_.type() != other->type())
        caller_.fail(Error::StsUnmatchedFormats,
                     cv::format("%s is %s; it must be %s, as %s is", name_,
                                typeToString(image_.type()).c_str(),
                                typeToString(other->type()).c_str(), other.name_));
}

void Source::requireCreatedType(int type) const
{
    if (image_.type() != type)
        caller_.fail(Error::StsUnmatchedFormats,
                     cv::format("%s is %s; the object was created for %s", name_,
                                typeToString(image_.type()).c_str(), typeToString(type).c_str()));
}

void Source::requireAtMost(double pixels, int side) const
{
    if (std::max(image_.cols, image_.rows) > side)
        caller_.fail(Error::StsOutOfRange, cv::format("%s is %dx%d; no side may be over %d", name_,
                                                      image_.cols, image_.rows, side));
    if (Size2d(image_.size()).area() > pixels)
        caller_.fail(Error::StsOutOfRange, cv::format("%s is %dx%d; it may have up to %.0f pixels",
                                                      name_, image_.cols, image_.rows, pixels));
}

void Source::requireSizeOf(const Source& other) const
{
    if (image_.size() != other->size())
        caller_.fail(Error::StsUnmatchedSizes,
                     cv::format("%s is %dx%d; it must be %dx%d, as %s is", name_, image_.cols,
                                image_.rows, other->cols, other->rows, other.name_));
}

void Source::keepApartFrom(const cuda::GpuMat& output)
{
    if (!mayOverlap(image_, output))
        return;
    copy_ = std::make_shared<ScratchImage>(caller_, image_.size(), image_.type());
    queueMemoryCopy(caller_, image_, **copy_);
    image_ = **copy_;
}

void Source::keepSameOrApart(const cuda::GpuMat& output)
{
    if (output.data != image_.data || viewOf(output).step != viewOf(image_).step ||
        output.size() != image_.size() || output.elemSize() != image_.elemSize())
        keepApartFrom(output);
}

void queueMemoryCopy(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst)
{
    const size_t rowBytes = src.cols * src.elemSize();
    const DirectWork direct(call.recorder());
    call.check(cudaMemcpy2DAsync(dst.data, std::max(dst.step, rowBytes), src.data,
                                 std::max(src.step, rowBytes), rowBytes, src.rows,
                                 cudaMemcpyDeviceToDevice, call.stream()));
}

bool mayOverlap(const cuda::GpuMat& a, const cuda::GpuMat& b)
{
    return mayOverlap(memorySpanOf(a), memorySpanOf(b));
}

void checkOutputSize(const Caller& caller, Size2d size, int type)
{
    if (size.empty())
        caller.fail(Error::StsBadSize,
                    cv::format("the output would be %.0fx%.0f; both sides must be positive",
                               size.width, size.height));
    checkExtent(caller, "the output", size, type);
}

Target::Target(Call& call, OutputArray array, Size size, int type, Rows rows)
    : ImageTarget(call, array, checkedOutputSize(call, size, type), type, Misfit::DetachView, rows)
{
    checkMemory(call, "the output", device());
}

void Target::requireApartFrom(const Target& other) const
{
    if (array().getObj() == other.array().getObj() || mayOverlap(device(), other.device()))
        refuseOverlappingOutputs(call());
}

void refuseOverlappingOutputs(const Caller& caller)
{
    caller.fail(Error::StsInplaceNotSupported,
                "one output overlaps another; each needs memory of its own");
}

void refuseOutputOverlapping(const Caller& caller, const char* input)
{
    caller.fail(Error::StsInplaceNotSupported,
                cv::format("the output overlaps %s; it needs memory of its own", input));
}

} // namespace cv::warpcv::detail
