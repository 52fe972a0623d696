// SPDX-License-Identifier: Apache-2.0
// The matching costs of the constant-space method.
#pragma once

#include "device/core/array.cuh"
#include "device/core/registers.cuh"
#include "stereo/beliefs/lists.cuh"

namespace cv::warpcv::device {

/// The costs of four disparities over the square of the image that a pixel of the level covers.
template <bool IsGrey>
class SquareCosts {
public:
    __device__ SquareCosts(const SparseJob& job, int x, int y, const DisparityQuad& disparities)
        : matching_(job.matching), halvings_(job.halvings), left_(x << halvings_),
          top_(y << halvings_)
    {
#pragma unroll
        for (int i = 0; i < kQuad; ++i) {
            const int disparity = disparities.elements[i];
            // One that is too small never has a pixel to compare with.
            shifts_[i] = disparity < job.minDisparity ? INT_MAX : disparity;
        }
    }

    /// For a square of one or four pixels.
    __device__ Quad ofSmallSquare() const
    {
        Quad sums{};
#pragma unroll
        for (int pixel = 0; pixel < 4; ++pixel) {
            if (pixel > 0 && halvings_ == 0)
                break;
            const int x = left_ + pixel % 2;
            const Quad differences = differencesOf(pixelsAt(x, top_ + pixel / 2));
#pragma unroll
            for (int i = 0; i < kQuad; ++i)
                sums.elements[i] +=
                    __fmul_rn(matching_.weight,
                              x < shifts_[i] ? matching_.mostDifference : differences.elements[i]);
        }
        return sums;
    }

    /// The columns are summed as a tree, which first pairs those that are half a square apart.
    __device__ Quad ofLargeSquare() const
    {
        Quad unpaired[kMaxSparseLevels];
        Quad sums{};
#pragma unroll 1
        for (unsigned leaf = 0; leaf >> halvings_ == 0; ++leaf) {
            sums = sumsOfColumn(left_ + static_cast<int>(__brev(leaf) >> (32 - halvings_)));
            int height = 0;
#pragma unroll 1
            for (; (leaf >> height & 1) != 0; ++height)
                sums = unpaired[height] + sums;
            unpaired[height] = sums;
        }
        return sums;
    }

private:
    /// A pixel of the left image, and those that it is compared with.
    struct Pixels {
        const uint8_t* left;
        Array<const uint8_t*, kQuad> right;
    };

    /// The right image's first column stands in where there is no match.
    __device__ Pixels pixelsAt(int x, int y) const
    {
        const unsigned channels = IsGrey ? 1 : matching_.channels;
        Pixels pixels{matching_.left.row(y) + x * channels, {}};
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            pixels.right[i] = matching_.right.row(y) + max(x - shifts_[i], 0) * channels;
        return pixels;
    }

    __device__ Quad differencesOf(const Pixels& pixels) const
    {
        const uint8_t* left = pixels.left;
        Quad differences;
#pragma unroll
        for (int i = 0; i < kQuad; ++i) {
            const uint8_t* right = pixels.right[i];
            float difference = differenceAt(left, right, 0);
            if constexpr (!IsGrey)
                difference = fmaf(difference, kBlueShare,
                                  fmaf(differenceAt(left, right, 1), kGreenShare,
                                       __fmul_rn(differenceAt(left, right, 2), kRedShare)));
            differences.elements[i] = fminf(difference, matching_.mostDifference);
        }
        return differences;
    }

    __device__ Quad sumsOfColumn(int x) const
    {
        const int side = 1 << halvings_;
        Quad sums{};
        Pixels pixels = pixelsAt(x, top_);
#pragma unroll 1
        for (int y = 0; y < side; y += 4) {
#pragma unroll
            for (int row = 0; row < 4; ++row) {
                const Quad differences = differencesOf(pixels);
                pixels.left += matching_.left.step;
#pragma unroll
                for (int i = 0; i < kQuad; ++i) {
                    sums.elements[i] =
                        fmaf(differences.elements[i], matching_.weight, sums.elements[i]);
                    pixels.right[i] = pinned(pixels.right[i] + matching_.right.step);
                }
            }
        }
        const float unmatched = __fmul_rn(__fmul_rn(matching_.weight, matching_.mostDifference),
                                          static_cast<float>(side));
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            sums.elements[i] = x < shifts_[i] ? unmatched : sums.elements[i];
        return sums;
    }

    const MatchingCosts& matching_;
    int halvings_;
    int left_, top_;
    Array<int, kQuad> shifts_;
};

} // namespace cv::warpcv::device
