// SPDX-License-Identifier: Apache-2.0
// Computes where a resized image lies in its blob. Kernels run this code too, for boxes in device
// memory that the host never sees.
#pragma once

#include "opencv2/warpcv/types.hpp"

#include <cuda_runtime_api.h>

#include <climits>
#include <cmath>

namespace cv::warpcv::device {

/// Sampling positions are floats, as on the CPU, and above 2^24 they cannot tell pixels apart.
constexpr int kMaxBlobSide = 1 << 24;

/// These have the same values as the public ImagePaddingMode, SizeRounding and Anchor.
enum class Fit { Stretch, Crop, Letterbox };
enum class Rounding { AsDnn, Down, HalfEven, HalfUp };
enum class Anchoring { Center, CenterEven, TopLeft };

struct Extent {
    int width, height;
};

struct Fitting {
    Extent size;   ///< The requested size, from which the scale is computed.
    Extent canvas; ///< The blob's size, which a stride can make smaller.
    Fit fit;
    Rounding rounding;
    Anchoring anchor;
    int shortSide;
    bool enlarge;
    bool antialias;
};

/// The resized copy of an image, in blob pixels. It overhangs the blob when cropped.
struct Placement {
    int left, top;
    int width, height;     ///< 0 if the placement is empty.
    double scaleX, scaleY; ///< Image pixels for each blob pixel.
};

/// Computes a Placement. It rounds exactly as the library being matched does, because a difference
/// of one pixel would shift the whole picture.
class Placer {
public:
    __host__ __device__ Placer(const Fitting& fitting, Extent image)
        : fitting_(fitting), image_(image)
    {
    }

    /// Returns an empty placement if the resized size overflows.
    __host__ __device__ Placement place() const
    {
        if (fitting_.fit == Fit::Stretch)
            return anchored(fitting_.canvas);
        return fitting_.fit == Fit::Letterbox ? letterboxed() : cropped();
    }

private:
    __host__ __device__ bool isDnn() const { return fitting_.rounding == Rounding::AsDnn; }

    /// Rounds to float when matching cv::dnn, which works in float. A quotient of floats that is
    /// computed in double and then rounded equals the float quotient.
    __host__ __device__ double inPrecision(double value) const
    {
        return isDnn() ? static_cast<float>(value) : value;
    }

    __host__ __device__ double ratio(int blobSide, int imageSide) const
    {
        return inPrecision(blobSide / inPrecision(imageSide));
    }

    __host__ __device__ double whole(double side) const
    {
        if (fitting_.rounding == Rounding::HalfEven)
            return rint(side);
        return fitting_.rounding == Rounding::HalfUp ? round(side) : floor(side);
    }

    __host__ __device__ Placement letterboxed() const
    {
        const Extent& size = fitting_.size;
        double factor = fmin(ratio(size.width, image_.width), ratio(size.height, image_.height));
        factor = fitting_.enlarge ? factor : fmin(factor, 1.0);
        // cv::dnn throws if a thin image shrinks to nothing. We keep one row or column of it.
        const auto fit = [&](int side, double limit) {
            const double scaled = whole(inPrecision(inPrecision(side) * factor));
            return static_cast<int>(fmin(fmax(scaled, 1.0), limit));
        };
        return anchored({fit(image_.width, size.width), fit(image_.height, size.height)});
    }

    __host__ __device__ Placement cropped() const
    {
        const Extent& size = fitting_.size;
        const double factor =
            fmax(ratio(size.width, image_.width), ratio(size.height, image_.height));
        const int shorter = image_.width < image_.height ? image_.width : image_.height;
        const auto cover = [&](int side, double minSide) {
            if (fitting_.shortSide != 0)
                return whole(static_cast<double>(fitting_.shortSide) * side / shorter);
            return fmax(isDnn() ? rint(side * factor) : whole(side * factor), minSide);
        };
        const double width = cover(image_.width, size.width);
        const double height = cover(image_.height, size.height);
        if (fmax(width, height) > INT_MAX - kMaxBlobSide)
            return {};
        Placement placement = anchored({static_cast<int>(width), static_cast<int>(height)});
        // dnn samples at the unrounded factor, not at the ratio of the sizes.
        const bool resizes = width != image_.width || height != image_.height;
        if (isDnn() && fitting_.shortSide == 0 && !fitting_.antialias && resizes)
            placement.scaleX = placement.scaleY = 1.0 / factor;
        return placement;
    }

    /// The offset of the resized copy along one axis. `slack` is the canvas size minus its size.
    __host__ __device__ int corner(int slack) const
    {
        if (fitting_.anchor == Anchoring::TopLeft)
            return 0;
        const bool roundsOutward = fitting_.anchor == Anchoring::CenterEven && slack % 4 == -3;
        return slack / 2 - (roundsOutward ? 1 : 0);
    }

    /// Scales are reciprocals, as in cv::resize, and can differ from quotients in the last bit.
    __host__ __device__ Placement anchored(Extent resized) const
    {
        return {corner(fitting_.canvas.width - resized.width),
                corner(fitting_.canvas.height - resized.height),
                resized.width,
                resized.height,
                1.0 / (static_cast<double>(resized.width) / image_.width),
                1.0 / (static_cast<double>(resized.height) / image_.height)};
    }

    const Fitting& fitting_;
    Extent image_;
};

/// A transform with no content and all-zero matrices.
__host__ __device__ inline BlobTransform emptyTransform(Extent image, Extent blob)
{
    return {{}, {}, image.width, image.height, blob.width, blob.height, 0, 0, 0, 0};
}

/// The transform for the part of an image that starts at (x, y) and is placed at `place`.
__host__ __device__ inline BlobTransform transformOf(const Placement& place, int x, int y,
                                                     Extent image, Extent blob)
{
    BlobTransform transform = emptyTransform(image, blob);
    const auto setRow = [&](int axis, double scale, int corner, int origin) {
        transform.toImage[4 * axis] = static_cast<float>(scale);
        transform.toImage[3 * axis + 2] = static_cast<float>(origin - corner * scale);
        transform.toBlob[4 * axis] = static_cast<float>(1 / scale);
        transform.toBlob[3 * axis + 2] = static_cast<float>(corner - origin / scale);
    };
    setRow(0, place.scaleX, place.left, x);
    setRow(1, place.scaleY, place.top, y);
    transform.toImage[8] = transform.toBlob[8] = 1;
    const auto clamped = [](int at, int end) {
        return static_cast<int>(fmin(fmax(1.0 * at, 0.0), 1.0 * end));
    };
    transform.contentX = clamped(place.left, blob.width);
    transform.contentY = clamped(place.top, blob.height);
    transform.contentWidth = clamped(place.left + place.width, blob.width) - transform.contentX;
    transform.contentHeight = clamped(place.top + place.height, blob.height) - transform.contentY;
    return transform;
}

} // namespace cv::warpcv::device
