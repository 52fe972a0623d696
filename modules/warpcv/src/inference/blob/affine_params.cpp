// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/affine_args.hpp"
#include "opencv2/warpcv/augment_params.hpp"
#include "runtime/scalar_checks.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

void checkAffineParams(const Caller& caller, const AffineParams& param)
{
    constexpr double kLargest = 1e6;
    requireWithin(caller, param.scale, 1 / kLargest, kLargest, "scale");
    requireWithin(caller, param.aspect, 1 / kLargest, kLargest, "aspect");
    requireFinite(caller, param.angle, "angle");
    for (const double shear : {param.shear.x, param.shear.y})
        requireWithin(caller, shear, -kLargest, kLargest, "shear");
    if (std::abs(1 - param.shear.x * param.shear.y) < 1 / kLargest)
        caller.fail(Error::StsBadArg, "shear flattens the image; its product must not be 1");
    for (const double shift : {param.shift.x, param.shift.y})
        requireWithin(caller, shift, -kLargest, kLargest, "shift");
    requireWithin(caller, param.maxSupersampling, 1, device::kMaxSupersampling, "maxSupersampling");
}

/// The linear map from the image to the output, relative to their centres.
Matx22d linearPart(const Vec2d& image, const Vec2d& output, const AffineParams& param)
{
    const auto [minRatio, maxRatio] = std::minmax({output[0] / image[0], output[1] / image[1]});
    const double scale = param.scale * (param.fit ? minRatio : maxRatio);
    const double stretch = std::sqrt(param.aspect);
    const double angle = std::fmod(param.angle, 360) * CV_PI / 180;
    return Matx22d(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)) *
           Matx22d::diag({param.mirrorX ? -1. : 1., param.mirrorY ? -1. : 1.}) *
           Matx22d::diag({scale * stretch, scale / stretch}) *
           Matx22d(1, param.shear.x, param.shear.y, 1);
}

} // namespace

AffineWarp getAffineWarp(const Size& imageSize, const Size& outputSize, const AffineParams& param)
{
    const Caller caller("warpcv::getAffineWarp");
    if (imageSize.empty() || outputSize.empty())
        caller.fail(Error::StsBadSize, "imageSize or outputSize is empty");
    checkAffineParams(caller, param);

    const Vec2d image(imageSize.width, imageSize.height);
    const Vec2d output(outputSize.width, outputSize.height);
    const Vec2d shift(param.shift.x, param.shift.y);
    const Matx22d forward = linearPart(image, output, param);
    Vec2d centre;
    for (int axis = 0; axis < 2; ++axis) {
        const double extent =
            std::abs(forward(axis, 0)) * image[0] + std::abs(forward(axis, 1)) * image[1];
        centre[axis] = (output[axis] - 1 + shift[axis] * std::abs(extent - output[axis])) / 2;
    }
    const Matx22d back = forward.inv();
    const Vec2d origin = (image - Vec2d::all(1)) / 2 - back * centre;

    // Rounding error may push an integer ratio just above itself, which cvCeil would round up.
    constexpr double kRoundingError = 1e-9;
    const double spacing = std::max(norm(back.col(0)), norm(back.col(1))) - kRoundingError;
    return {{back(0, 0), back(0, 1), origin[0], back(1, 0), back(1, 1), origin[1]},
            cvCeil(std::clamp<double>(spacing, 1, param.maxSupersampling))};
}

} // namespace cv::warpcv
