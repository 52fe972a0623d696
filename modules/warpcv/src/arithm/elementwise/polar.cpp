// SPDX-License-Identifier: Apache-2.0
// The front ends of magnitude, magnitudeSqr, phase, cartToPolar and polarToCart.
#include "opencv2/warpcv/arithm.hpp"

#include "arguments/element_images.hpp"
#include "arithm/elementwise/elementwise_launch.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

struct Named {
    InputArray array;
    const char* name;
    bool mayBeEmpty = false;
};

/// A call that maps each pair of input numbers to one or two output numbers.
class PolarCall {
public:
    using Kernel = cudaError_t(const PolarLaunch& launch);

    /// Takes the pairs from the two channels of one image.
    PolarCall(const char* name, Stream& stream, Named pairs)
        : call_(name, handleOf(stream), Recordable::Yes), last_(call_, pairs.array, pairs.name),
          type_(last_->depth())
    {
        last_.requireType(kFloatDepths, anyOf(2));
        interleaved_ = true;
    }

    /// Takes the pairs from two images.
    PolarCall(const char* name, Stream& stream, Named first, Named second)
        : call_(name, handleOf(stream), Recordable::Yes), last_(call_, second.array, second.name),
          type_(last_->type())
    {
        last_.requireDepth(kFloatDepths);
        if (first.mayBeEmpty && first.array.empty())
            return;
        first_.emplace(call_, first.array, first.name);
        first_->requireTypeOf(last_);
        first_->requireSizeOf(last_);
    }

    void toNumbers(Kernel kernel, OutputArray dst, bool degrees = false)
    {
        Target target(call_, dst, last_->size(), type_);
        run(kernel, {planeOf(target), {}, false}, degrees);
        target.commit();
    }

    void toPairs(Kernel kernel, OutputArray dst, bool degrees)
    {
        if (!interleaved_)
            last_.requireType(kFloatDepths, anyOf(1));
        Target target(call_, dst, last_->size(), CV_MAKETYPE(last_->depth(), 2));
        run(kernel, {planeOf(target), {}, true}, degrees);
        target.commit();
    }

    void toPlanes(Kernel kernel, OutputArray dst1, OutputArray dst2, bool degrees)
    {
        checkImageTarget(call_, dst2, last_->size(), type_, Misfit::DetachView);
        Target first(call_, dst1, last_->size(), type_);
        Target second(call_, dst2, last_->size(), type_);
        first.requireApartFrom(second);
        run(kernel, {planeOf(first), planeOf(second), false}, degrees);
        first.commit();
        second.commit();
    }

private:
    device::Plane planeOf(const Target& target)
    {
        last_.keepSameOrApart(target.device());
        if (first_)
            first_->keepSameOrApart(target.device());
        return viewOf(target.device());
    }

    void run(Kernel kernel, const Pairs& out, bool degrees) const
    {
        const device::Plane last = viewOf(*last_);
        const device::Plane first = first_ ? viewOf(**first_) : device::Plane{};
        const Pairs in = interleaved_ ? Pairs{last, {}, true} : Pairs{first, last, false};
        call_.check(kernel({in, out, last_->cols * CV_MAT_CN(type_), last_->rows, last_->depth(),
                            degrees, call_.stream()}));
    }

    Call call_;
    Source last_;
    std::optional<Source> first_;
    int type_; ///< The type of a plane with one number for each pair.
    bool interleaved_ = false;
};

} // namespace

void magnitude(InputArray x, InputArray y, OutputArray magnitude, Stream& stream)
{
    PolarCall("warpcv::magnitude", stream, {x, "x"}, {y, "y"})
        .toNumbers(launchMagnitude, magnitude);
}

void magnitude(InputArray xy, OutputArray magnitude, Stream& stream)
{
    PolarCall("warpcv::magnitude", stream, {xy, "xy"}).toNumbers(launchMagnitude, magnitude);
}

void magnitudeSqr(InputArray x, InputArray y, OutputArray magnitude, Stream& stream)
{
    PolarCall("warpcv::magnitudeSqr", stream, {x, "x"}, {y, "y"})
        .toNumbers(launchSquaredMagnitude, magnitude);
}

void magnitudeSqr(InputArray xy, OutputArray magnitude, Stream& stream)
{
    PolarCall("warpcv::magnitudeSqr", stream, {xy, "xy"})
        .toNumbers(launchSquaredMagnitude, magnitude);
}

void phase(InputArray x, InputArray y, OutputArray angle, bool angleInDegrees, Stream& stream)
{
    PolarCall("warpcv::phase", stream, {x, "x"}, {y, "y"})
        .toNumbers(launchPhase, angle, angleInDegrees);
}

void phase(InputArray xy, OutputArray angle, bool angleInDegrees, Stream& stream)
{
    PolarCall("warpcv::phase", stream, {xy, "xy"}).toNumbers(launchPhase, angle, angleInDegrees);
}

void cartToPolar(InputArray x, InputArray y, OutputArray magnitude, OutputArray angle,
                 bool angleInDegrees, Stream& stream)
{
    PolarCall("warpcv::cartToPolar", stream, {x, "x"}, {y, "y"})
        .toPlanes(launchCartToPolar, magnitude, angle, angleInDegrees);
}

void cartToPolar(InputArray xy, OutputArray magnitude, OutputArray angle, bool angleInDegrees,
                 Stream& stream)
{
    PolarCall("warpcv::cartToPolar", stream, {xy, "xy"})
        .toPlanes(launchCartToPolar, magnitude, angle, angleInDegrees);
}

void cartToPolar(InputArray xy, OutputArray magnitudeAngle, bool angleInDegrees, Stream& stream)
{
    PolarCall("warpcv::cartToPolar", stream, {xy, "xy"})
        .toPairs(launchCartToPolar, magnitudeAngle, angleInDegrees);
}

void polarToCart(InputArray magnitude, InputArray angle, OutputArray x, OutputArray y,
                 bool angleInDegrees, Stream& stream)
{
    PolarCall("warpcv::polarToCart", stream, {magnitude, "magnitude", true}, {angle, "angle"})
        .toPlanes(launchPolarToCart, x, y, angleInDegrees);
}

void polarToCart(InputArray magnitude, InputArray angle, OutputArray xy, bool angleInDegrees,
                 Stream& stream)
{
    PolarCall("warpcv::polarToCart", stream, {magnitude, "magnitude", true}, {angle, "angle"})
        .toPairs(launchPolarToCart, xy, angleInDegrees);
}

void polarToCart(InputArray magnitudeAngle, OutputArray xy, bool angleInDegrees, Stream& stream)
{
    PolarCall("warpcv::polarToCart", stream, {magnitudeAngle, "magnitudeAngle"})
        .toPairs(launchPolarToCart, xy, angleInDegrees);
}

} // namespace cv::warpcv
