// SPDX-License-Identifier: Apache-2.0
// The members of GpuMat that compute or copy, on WarpCV's kernels. See docs/core-layer.md.
#include "arguments/element_images.hpp"
#include "arithm/steps.hpp"
#include "opencv2/warpcv/arithm.hpp"
#include "runtime/context.hpp"

namespace cv::cuda {
namespace {

using namespace warpcv::detail;

/// Kernels know the depths of OpenCV 4. Copies and fills take the others as bytes.
GpuMat asKnownDepth(const GpuMat& image)
{
    if (image.depth() <= CV_16F)
        return image;
    return {image.rows, static_cast<int>(image.cols * image.elemSize()), CV_8U, image.data,
            image.step};
}

/// CUDA's copies and fills reach any GPU's memory, and a kernel does not.
bool isOutOfReach(const Caller& caller, const GpuMat& image, cudaStream_t stream)
{
    if (image.empty() || !hasSeveralDevices(caller))
        return false;
    cudaPointerAttributes attributes{};
    caller.check(cudaPointerGetAttributes(&attributes, image.data));
    return attributes.device != currentDevice(caller) || !isOfCurrentDevice(caller, stream);
}

/// OpenCV's plain copies and byte fills do not wait on the default stream. This handle names the
/// same stream, but a Call does not wait for it.
cudaStream_t withoutWait(cudaStream_t stream)
{
    return stream == nullptr ? cudaStreamLegacy : stream;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the copy keeps a source that is also `dst`.
void copy(GpuMat src, OutputArray dst, cudaStream_t stream)
{
    constexpr const char* kName = "cuda::GpuMat::copyTo";
    if (src.empty())
        return dst.release();
    const Caller caller(kName);
    if (dst.isGpuMat() &&
        (isOutOfReach(caller, src, stream) || isOutOfReach(caller, dst.getGpuMatRef(), stream))) {
        dst.create(src.size(), src.type());
        const GpuMat& output = dst.getGpuMatRef();
        const Call unrecorded(kName, cudaStreamPerThread);
        return caller.check(cudaMemcpy2DAsync(output.data, output.step, src.data, src.step,
                                              src.cols * src.elemSize(), src.rows,
                                              cudaMemcpyDeviceToDevice, stream));
    }
    Call call(kName, withoutWait(stream), Recordable::Yes);
    Source source(call, src);
    Target target(call, dst, src.size(), src.type());
    source.keepSameOrApart(target.device());
    if (source->data != target.device().data)
        queueCopy(call, asKnownDepth(*source), asKnownDepth(target.device()));
    target.commit();
}

/// The value of all the bytes of a pixel, if they are equal.
std::optional<uint8_t> repeatedByte(const Scalar& value, int type)
{
    const int channels = std::min(CV_MAT_CN(type), 4);
    const bool uniform =
        std::all_of(value.val, value.val + channels, [&](double one) { return one == value[0]; });
    if (uniform && (value[0] == 0 || CV_MAT_DEPTH(type) == CV_8U))
        return saturate_cast<uchar>(value[0]);
    return std::nullopt;
}

/// OpenCV rounds the scale and the shift to floats. That is kept unless it would lose the number.
double asFloat(double value)
{
    const double size = std::abs(value);
    return size >= FLT_MIN && size <= FLT_MAX ? static_cast<float>(value) : value;
}

void convert(const GpuMat& src, OutputArray dst, int rtype, double alpha, double beta,
             Stream& stream)
{
    if (src.empty())
        return dst.release();
    Call call("cuda::GpuMat::convertTo", handleOf(stream), Recordable::Yes);
    Source source(call, src);
    source.requireDepth(kEveryDepth);
    const int depth = rtype < 0 ? src.depth() : CV_MAT_DEPTH(rtype);
    requireTypeAmong(call, CV_MAKETYPE(depth, 1), kEveryDepth, anyOf(1), "rtype");
    // OpenCV computes in float for any result but 64F. That drops digits of 32S results, which the
    // CPU keeps.
    const bool fromDoubles = src.depth() == CV_64F;
    const bool exact =
        depth == CV_64F || (depth == CV_32S && (fromDoubles || src.depth() == CV_32S));
    Target target(call, dst, src.size(), CV_MAKETYPE(depth, src.channels()));
    source.keepSameOrApart(target.device());
    queueConversion(call, *source, target.device(), exact ? alpha : asFloat(alpha),
                    exact ? beta : asFloat(beta), exact || fromDoubles);
    target.commit();
}

} // namespace

void GpuMat::copyTo(OutputArray dst) const
{
    copy(*this, dst, nullptr);
}

void GpuMat::copyTo(OutputArray dst, Stream& stream) const
{
    copy(*this, dst, handleOf(stream));
}

void GpuMat::copyTo(OutputArray dst, InputArray mask, Stream& stream) const
{
    if (empty() || mask.empty())
        return copyTo(dst, stream);
    warpcv::copyTo(*this, dst, mask, stream);
}

GpuMat& GpuMat::setTo(Scalar s, Stream& stream)
{
    constexpr const char* kName = "cuda::GpuMat::setTo";
    if (empty())
        return *this;
    const Caller caller(kName);
    const std::optional<uint8_t> byte = repeatedByte(s, type());
    if (!byte) {
        warpcv::setTo(*this, s, stream);
    } else if (isOutOfReach(caller, *this, handleOf(stream))) {
        const Call unrecorded(kName, cudaStreamPerThread);
        caller.check(
            cudaMemset2DAsync(data, step, *byte, cols * elemSize(), rows, handleOf(stream)));
    } else {
        Call call(kName, withoutWait(handleOf(stream)), Recordable::Yes);
        checkMemory(call, "the image", *this);
        noteUse(call.recorder(), *this, ImageUse::Role::Target);
        queueByteFill(call, asKnownDepth(*this), *byte);
    }
    return *this;
}

GpuMat& GpuMat::setTo(Scalar s, InputArray mask, Stream& stream)
{
    if (empty() || mask.empty())
        return setTo(s, stream);
    warpcv::setTo(*this, s, mask, stream);
    return *this;
}

void GpuMat::convertTo(OutputArray dst, int rtype, Stream& stream) const
{
    if (rtype < 0 || CV_MAT_DEPTH(rtype) == depth())
        return copyTo(dst, stream);
    // Adding -0.0 leaves every number unchanged, whereas adding 0.0 changes -0.0 to 0.0.
    convert(*this, dst, rtype, 1, -0.0, stream);
}

void GpuMat::convertTo(OutputArray dst, int rtype, double alpha, double beta, Stream& stream) const
{
    convert(*this, dst, rtype, alpha, beta, stream);
}

} // namespace cv::cuda
