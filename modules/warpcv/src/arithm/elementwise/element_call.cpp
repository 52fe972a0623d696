// SPDX-License-Identifier: Apache-2.0
#include "arithm/elementwise/element_call.hpp"

#include "runtime/overrides.hpp"

namespace cv::warpcv::detail {
namespace {

bool isScalar(InputArray array)
{
    return array.kind() == _InputArray::MATX;
}

Scalar scalarOf(const Caller& caller, InputArray array, const char* name)
{
    const Mat values = array.getMat().reshape(1);
    if (values.total() > device::kMaxChannels)
        caller.fail(Error::StsBadArg,
                    cv::format("%s has %zu numbers; a scalar has at most 4", name, values.total()));
    Scalar scalar;
    if (values.depth() == CV_64F)
        std::copy_n(values.ptr<double>(), values.total(), scalar.val);
    else
        values.convertTo(Mat(values.size(), CV_64F, scalar.val), CV_64F);
    return scalar;
}

/// Treats continuous images as one long row, so that no threads are wasted at the ends of rows.
void joinRows(ElementLaunch& launch)
{
    constexpr int64_t kMaxJoinedElements = (1 << 30) / sizeof(double);
    const auto isPacked = [&](const device::Elements& image) {
        return image.data == nullptr || image.step == static_cast<size_t>(launch.count)
                                                          << device::sizeShift(image.depth);
    };
    const bool maskIsPacked =
        launch.mask.data == nullptr ||
        launch.mask.step == static_cast<size_t>(launch.count / launch.mask.group);
    if (isPacked(launch.first) && isPacked(launch.second) && isPacked(launch.out) && maskIsPacked &&
        int64_t{launch.count} * launch.rows < kMaxJoinedElements) {
        launch.count *= launch.rows;
        launch.rows = 1;
    }
}

ElementLaunch describe(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst)
{
    ElementLaunch launch{};
    launch.first = elementsOf(src);
    launch.out = elementsOf(dst);
    launch.period = 1;
    launch.count = src.cols * src.channels();
    launch.rows = src.rows;
    launch.inDouble = needsDouble(src.depth()) || needsDouble(dst.depth());
    launch.generic = overrides().genericKernels;
    launch.stream = call.stream();
    return launch;
}

ElementLaunch asBytes(ElementLaunch bytes)
{
    const int shift = device::sizeShift(bytes.out.depth);
    bytes.count <<= shift;
    bytes.mask.group <<= shift;
    bytes.first.depth = bytes.second.depth = bytes.out.depth = CV_8U;
    return bytes;
}

} // namespace

Operands::Operands(Call& call, InputArray src, double everywhere, const char* name)
    : call(call), image(call, src, name), constant(Scalar::all(everywhere))
{
    image.requireDepth(kEveryDepth);
}

Operands Operands::pair(Call& call, InputArray src1, InputArray src2)
{
    const bool reversed = isScalar(src1);
    if (reversed && isScalar(src2))
        call.fail(Error::StsBadArg, "src1 and src2 are both scalars; one must be an image");
    Operands operands(call, reversed ? src2 : src1, 0, reversed ? "src2" : "src1");
    operands.constantFirst = reversed;
    InputArray second = reversed ? src1 : src2;
    if (isScalar(second)) {
        operands.setConstant(scalarOf(call, second, reversed ? "src1" : "src2"));
        operands.bareNumber = second.size().area() == 1;
        return operands;
    }
    const Source& other = operands.other.emplace(call, src2, "src2");
    other.requireDepth(kEveryDepth);
    other.requireSizeOf(operands.image);
    if (other->channels() != operands.image->channels())
        call.fail(Error::StsUnmatchedFormats,
                  cv::format("src2 is %s; it must have %d channels, as src1 has",
                             typeToString(other->type()).c_str(), operands.image->channels()));
    return operands;
}

int Operands::commonDepth() const
{
    if (other)
        other->requireTypeOf(image);
    return image->depth();
}

int Operands::outputDepth(int dtype) const
{
    if (dtype < 0 && other && (*other)->depth() != image->depth())
        call.fail(Error::StsBadArg,
                  cv::format("src1 is %s and src2 %s; dtype must then name the output's depth",
                             depthToString(image->depth()), depthToString((*other)->depth())));
    return chosenDepth(call, dtype, image->type());
}

void Operands::setConstant(const Scalar& values)
{
    image.requireType(kEveryDepth, kUpToFourChannels);
    constant = values;
    period = image->channels();
}

bool Operands::areBytes(int outputDepth) const
{
    const auto isByte = [](double value) { return value == nearestElement(value, CV_8U); };
    return image->depth() == CV_8U && outputDepth == CV_8U && !overrides().genericKernels &&
           (other ? (*other)->depth() == CV_8U
                  : std::all_of(constant.val, constant.val + period, isByte));
}

ElementCall::ElementCall(const Operands& operands, OutputArray dst, int depth, InputArray mask,
                         MaskSource::Channels maskChannels)
    : operands_(operands), mask_(operands.call, mask, operands.image, maskChannels),
      target_(operands.call, dst, operands.image->size(),
              CV_MAKETYPE(depth, operands.image->channels())),
      overwritesInput_(mayOverlap(*operands.image, target_.device()))
{
    operands_.image.keepSameOrApart(target_.device());
    launch_ = describe(operands.call, *operands_.image, target_.device());
    if (auto& other = operands_.other) {
        other->keepSameOrApart(target_.device());
        launch_.second = elementsOf(**other);
        launch_.inDouble |= needsDouble(launch_.second.depth);
    }
    if (auto& source = mask_.source()) {
        source->keepSameOrApart(target_.device());
        launch_.mask = mask_.view();
        launch_.zeroOutsideMask = !target_.keepValues();
    }
    std::copy_n(operands.constant.val, device::kMaxChannels, launch_.constant.begin());
    launch_.period = operands.period;
    joinRows(launch_);
}

ElementLaunch ElementCall::byteLaunch() const
{
    return asBytes(launch_);
}

device::BytePattern ElementCall::pixel() const
{
    if (operands_.other)
        return {};
    return PixelBytes(operands_.constant, CV_MAKETYPE(operands_.image->depth(), operands_.period))
        .repeated();
}

void ElementCall::finish(cudaError_t status)
{
    operands_.call.check(status);
    target_.commit();
}

void queueCopy(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst, double scale)
{
    ElementLaunch launch = describe(call, src, dst);
    launch.constant[0] = -0.0;
    joinRows(launch);
    call.check(scale == 1 && src.depth() == dst.depth()
                   ? launchBytes(asBytes(launch), {}, ByteOperation::Copy)
                   : launchScaledSum(launch, scale));
}

void queueConversion(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst,
                     double alpha, double beta, bool inDouble)
{
    ElementLaunch launch = describe(call, src, dst);
    launch.constant[0] = beta;
    launch.inDouble = inDouble;
    joinRows(launch);
    call.check(launchScaledSum(launch, alpha));
}

void queueByteFill(const Call& call, const cuda::GpuMat& image, uint8_t value)
{
    ElementLaunch launch = describe(call, image, image);
    joinRows(launch);
    call.check(launchBytes(asBytes(launch), {&value, 1}, ByteOperation::Fill));
}

void queueDifference(const Call& call, const cuda::GpuMat& minuend, const cuda::GpuMat& subtrahend,
                     const cuda::GpuMat& dst)
{
    ElementLaunch launch = describe(call, subtrahend, dst);
    launch.second = elementsOf(minuend);
    joinRows(launch);
    call.check(dst.depth() == CV_8U ? launchBytes(launch, {}, ByteOperation::SubtractFromSecond)
                                    : launchScaledSum(launch, -1));
}

} // namespace cv::warpcv::detail
