// SPDX-License-Identifier: Apache-2.0
// Turns a region's numbers into a box or a matrix, on the host and in kernels. The numbers are
// unchecked, and may be huge or NaN.
#pragma once

#include "inference/placement.hpp"

#include <cfloat>

namespace cv::warpcv::device {

/// A box of whole pixels to cut out of the image, and where it lies in its blob.
struct Cut {
    int x, y;
    Extent size;
    Placement place;

    __host__ __device__ bool isValid() const { return place.width != 0; }
};

/// Adds in float, as Rect2f::br() does. Otherwise a box that was clipped to the image could lose
/// its last pixel.
__host__ __device__ inline double farEdge(double start, double length)
{
    constexpr double kExactInFloat = 1 << FLT_MANT_DIG;
    const double edge = start + length;
    return fabs(edge) < kExactInFloat ? static_cast<float>(edge) : edge;
}

/// Whether both corners round down to the same column or the same row. This can happen to a
/// detection that was clipped to the image.
inline bool holdsNoPixel(const double* box)
{
    const auto isShort = [](double start, double length) {
        return floor(farEdge(start, length)) == floor(start);
    };
    const bool finite = fabs(box[0]) + fabs(box[1]) + box[2] + box[3] <= DBL_MAX;
    return finite && box[2] >= 0 && box[3] >= 0 &&
           (isShort(box[0], box[2]) || isShort(box[1], box[3]));
}

/// Returns an invalid cut if the box is empty or extends too far outside the image. Some
/// interpolations read every pixel of a box, so that limit also bounds the kernel's time.
/// `growth` multiplies it, for a box that has been enlarged.
__host__ __device__ inline Cut cutOf(const double* box, Extent image, const Fitting& fitting,
                                     double growth = 1)
{
    const auto longer = [](Extent extent) { return fmax(1.0 * extent.width, 1.0 * extent.height); };
    const double maxOverhang =
        fmin(growth * fmax(longer(image), longer(fitting.canvas)), (INT_MAX - longer(image)) / 2);
    const double left = floor(box[0]);
    const double top = floor(box[1]);
    const double right = floor(farEdge(box[0], box[2]));
    const double bottom = floor(farEdge(box[1], box[3]));
    const bool valid = left >= -maxOverhang && top >= -maxOverhang && right > left &&
                       bottom > top && right <= image.width + maxOverhang &&
                       bottom <= image.height + maxOverhang;
    if (!valid)
        return {};
    const Extent size{static_cast<int>(right - left), static_cast<int>(bottom - top)};
    return {static_cast<int>(left), static_cast<int>(top), size, Placer(fitting, size).place()};
}

__host__ __device__ inline BlobTransform transformOf(const Cut& cut, Extent image, Extent blob)
{
    return cut.isValid() ? transformOf(cut.place, cut.x, cut.y, image, blob)
                         : emptyTransform(image, blob);
}

/// A product that no compiler fuses with an addition, so that it rounds as the CPU's does.
__host__ __device__ inline double unfused(double a, double b)
{
#ifdef __CUDA_ARCH__
    return __dmul_rn(a, b);
#else
    return a * b;
#endif
}

/// A row-major 3x3 matrix, in coordinates where pixel centres are at integers.
struct Homography {
    double m[9];

    __host__ __device__ bool isAffine() const { return m[6] == 0 && m[7] == 0 && m[8] == 1; }

    __host__ __device__ bool fitsFloats() const
    {
        bool fits = true;
        for (const double value : m)
            fits = fits && fabs(value) <= FLT_MAX;
        return fits;
    }

    /// The result is not finite if the matrix is singular. An affine inverse is rounded exactly as
    /// in cv::warpAffine.
    __host__ __device__ Homography inverse() const
    {
        const auto minor2 = [&](int a, int b, int c, int d) {
            return unfused(m[a], m[b]) - unfused(m[c], m[d]);
        };
        if (isAffine()) {
            const double scale = 1 / minor2(0, 4, 1, 3);
            const auto shiftOf = [&](double a, double b) {
                return -unfused(a, m[2]) - unfused(b, m[5]);
            };
            const double r[] = {unfused(m[4], scale), unfused(-m[1], scale), unfused(-m[3], scale),
                                unfused(m[0], scale)};
            return {{r[0], r[1], shiftOf(r[0], r[1]), r[2], r[3], shiftOf(r[2], r[3]), 0, 0, 1}};
        }
        Homography result{{minor2(4, 8, 5, 7), minor2(2, 7, 1, 8), minor2(1, 5, 2, 4),
                           minor2(5, 6, 3, 8), minor2(0, 8, 2, 6), minor2(2, 3, 0, 5),
                           minor2(3, 7, 4, 6), minor2(1, 6, 0, 7), minor2(0, 4, 1, 3)}};
        const double* r = result.m;
        const double scale = 1 / (unfused(m[0], r[0]) + unfused(m[1], r[3]) + unfused(m[2], r[6]));
        for (double& value : result.m)
            value *= scale;
        return result;
    }

    /// Writes the same mapping for coordinates where pixel centres are at half-integers.
    __host__ __device__ void toContinuous(float* matrix) const
    {
        for (int row = 0; row < 3; ++row) {
            const double share = row < 2 ? 0.5 : 0;
            const double a = m[3 * row] + share * m[6];
            const double b = m[3 * row + 1] + share * m[7];
            const double c = m[3 * row + 2] + share * m[8];
            matrix[3 * row] = static_cast<float>(a);
            matrix[3 * row + 1] = static_cast<float>(b);
            matrix[3 * row + 2] = static_cast<float>(c - (a + b) / 2);
        }
    }
};

struct Warp {
    Homography toImage, toBlob;

    __host__ __device__ bool isValid() const { return toImage.fitsFloats() && toBlob.fitsFloats(); }
};

/// `count` is 6 or 9.
__host__ __device__ inline Warp warpOf(const double* numbers, int count, bool mapsToImage)
{
    Homography given{{0, 0, 0, 0, 0, 0, 0, 0, 1}};
    for (int i = 0; i < 9; ++i)
        given.m[i] = i < count ? numbers[i] : given.m[i];
    const Homography inverse = given.inverse();
    return mapsToImage ? Warp{given, inverse} : Warp{inverse, given};
}

__host__ __device__ inline BlobTransform transformOf(const Warp& warp, Extent image, Extent blob)
{
    BlobTransform transform = emptyTransform(image, blob);
    if (warp.isValid()) {
        warp.toImage.toContinuous(transform.toImage);
        warp.toBlob.toContinuous(transform.toBlob);
        transform.contentWidth = blob.width;
        transform.contentHeight = blob.height;
    }
    return transform;
}

} // namespace cv::warpcv::device
