// SPDX-License-Identifier: Apache-2.0
#include "blob/geometry.hpp"

#include "opencv2/warpcv/blob_params.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

/// Sampling positions are floats, as on the CPU, and beyond this they cannot tell pixels apart.
constexpr int kMaxBlobSide = 1 << 24;

/// The reciprocal of the ratio, as in cv::resize. It can differ from from / to in the last bit.
double scaleBetween(int from, int to)
{
    return 1.0 / (static_cast<double>(to) / from);
}

Placement stretched(Size image, Rect target)
{
    return {target, scaleBetween(image.width, target.width),
            scaleBetween(image.height, target.height)};
}

float ratio(int blobSide, int imageSide)
{
    return static_cast<float>(blobSide) / static_cast<float>(imageSide);
}

Placement letterboxed(Size image, Size blob)
{
    const float factor = std::min(ratio(blob.width, image.width), ratio(blob.height, image.height));
    // dnn throws where a thin image shrinks to nothing; one row or column of it is kept.
    const auto fit = [factor](int side, int limit) {
        return std::clamp(static_cast<int>(static_cast<float>(side) * factor), 1, limit);
    };
    const Size content(fit(image.width, blob.width), fit(image.height, blob.height));
    const Point corner((blob.width - content.width) / 2, (blob.height - content.height) / 2);
    return stretched(image, {corner, content});
}

Placement cropped(const Caller& caller, Size image, Size blob)
{
    const double factor =
        std::max(ratio(blob.width, image.width), ratio(blob.height, image.height));
    const auto cover = [&](int side, int least) {
        const double scaled = std::nearbyint(side * factor);
        if (scaled > INT_MAX - kMaxBlobSide)
            caller.fail(Error::StsOutOfRange,
                        cv::format("the size of a %dx%d image overflows when it is scaled to cover "
                                   "%dx%d for the centre crop",
                                   image.width, image.height, blob.width, blob.height));
        return std::max(static_cast<int>(scaled), least);
    };
    const Size resized(cover(image.width, blob.width), cover(image.height, blob.height));
    const Point corner((blob.width - resized.width) / 2, (blob.height - resized.height) / 2);
    // Sampled at the unrounded factor, not at the ratio of the sizes.
    const double scale = resized == image ? 1.0 : 1.0 / factor;
    return {{corner, resized}, scale, scale};
}

} // namespace

Size resolveBlobSize(const Caller& caller, Size requested, Size firstImage)
{
    const Size size = requested == Size() ? firstImage : requested;
    if (size.width <= 0 || size.height <= 0)
        caller.fail(Error::StsBadSize,
                    cv::format("size is %dx%d; both sides must be positive, or both 0", size.width,
                               size.height));
    if (size.width > kMaxBlobSide || size.height > kMaxBlobSide)
        caller.fail(Error::StsOutOfRange,
                    cv::format("size %dx%d overflows the limit of %d pixels a side", size.width,
                               size.height, kMaxBlobSide));
    return size;
}

Placement placeImage(const Caller& caller, Size image, Size blob, int paddingMode)
{
    switch (paddingMode) {
    case DNN_PMODE_NULL:
        return stretched(image, {Point(), blob});
    case DNN_PMODE_CROP_CENTER:
        return cropped(caller, image, blob);
    case DNN_PMODE_LETTERBOX:
        return letterboxed(image, blob);
    default:
        caller.fail(Error::StsBadFlag, cv::format("paddingmode is %d; it must be DNN_PMODE_NULL, "
                                                  "DNN_PMODE_CROP_CENTER or DNN_PMODE_LETTERBOX",
                                                  paddingMode));
    }
}

} // namespace cv::warpcv::detail
