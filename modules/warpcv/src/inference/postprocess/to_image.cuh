// SPDX-License-Identifier: Apache-2.0
// Maps points and boxes from a blob to its image.
#pragma once

#include "device/core/array.cuh"
#include "inference/postprocess/values.cuh"

namespace cv::warpcv::device {

/// The mapping of one image of a launch. Without transforms, it changes nothing.
class ToImage {
public:
    using Point = Array<float, 2>;

    __device__ ToImage(const detail::BatchTransforms& transforms, unsigned image, bool clips)
        : isGiven_(transforms.given), clips_(clips)
    {
        const unsigned index = image * transforms.stride;
        if (isGiven_ && transforms.onDevice != nullptr)
            transform_ = loadAt<BlobTransform>(transforms.onDevice, index);
        else if (isGiven_)
            transform_ = transforms.listed[index];
    }

    /// Whether the blob's slot held only padding.
    __device__ bool isOfPadding() const { return isGiven_ && transform_.contentWidth == 0; }

    /// The blob's size, or `otherwise` if it is not known.
    __device__ Point blobSize(Point otherwise) const
    {
        return isGiven_ ? Point{static_cast<float>(transform_.blobWidth),
                                static_cast<float>(transform_.blobHeight)}
                        : otherwise;
    }

    __device__ Point point(float x, float y) const { return clipped(unclipped(x, y)); }

    /// Replaces a box by the one around its mapped corners.
    __device__ void move(Detection& box) const
    {
        if (!isGiven_)
            return;
        enclose(box, [&](int corner) {
            return point(box.x + (corner % 2 == 0 ? 0 : box.width),
                         box.y + (corner / 2 == 0 ? 0 : box.height));
        });
    }

    /// Maps the centre and the two axes of an oriented box, and sets the upright box around it.
    __device__ void move(OrientedBox& box, Detection& around) const
    {
        const Direction along(box.angle);
        const Point centre = unclipped(box.centerX, box.centerY);
        const Point first = direction(box, centre, along.cosine, along.sine);
        const Point second = direction(box, centre, -along.sine, along.cosine);
        enclose(around, [&](int corner) {
            const float u = (corner % 2 == 0 ? -0.5F : 0.5F) * box.width;
            const float v = (corner / 2 == 0 ? -0.5F : 0.5F) * box.height;
            return clipped({centre[0] + u * first[0] + v * second[0],
                            centre[1] + u * first[1] + v * second[1]});
        });
        if (!isGiven_)
            return;
        const auto lengthOf = [](Point p) { return sqrtf(p[0] * p[0] + p[1] * p[1]); };
        const float turn = atan2f(along.cosine * first[1] - along.sine * first[0],
                                  along.cosine * first[0] + along.sine * first[1]);
        box = {centre[0], centre[1], box.width * lengthOf(first), box.height * lengthOf(second),
               box.angle + turn};
    }

private:
    __device__ float row(int i, float x, float y) const
    {
        const float* m = transform_.toImage + 3 * i;
        return fmaf(m[0], x, fmaf(m[1], y, m[2]));
    }

    __device__ Point unclipped(float x, float y) const
    {
        if (!isGiven_)
            return {x, y};
        const float w = row(2, x, y);
        return w == 0 ? Point{} : Point{__fdiv_rn(row(0, x, y), w), __fdiv_rn(row(1, x, y), w)};
    }

    __device__ Point clipped(Point at) const
    {
        if (!isGiven_ || !clips_)
            return at;
        return {fminf(fmaxf(at[0], 0.F), static_cast<float>(transform_.imageWidth)),
                fminf(fmaxf(at[1], 0.F), static_cast<float>(transform_.imageHeight))};
    }

    /// The derivative of the mapping along (x, y), at a box's centre that maps to `mapped`.
    __device__ Point direction(const OrientedBox& box, Point mapped, float x, float y) const
    {
        if (!isGiven_)
            return {x, y};
        const float* m = transform_.toImage;
        const float inverse = quickReciprocal(row(2, box.centerX, box.centerY));
        const float ofW = m[6] * x + m[7] * y;
        return {(m[0] * x + m[1] * y - mapped[0] * ofW) * inverse,
                (m[3] * x + m[4] * y - mapped[1] * ofW) * inverse};
    }

    template <class CornerAt>
    __device__ static void enclose(Detection& box, CornerAt cornerAt)
    {
        Point low{INFINITY, INFINITY};
        Point high{-INFINITY, -INFINITY};
#pragma unroll
        for (int corner = 0; corner < 4; ++corner) {
            const Point at = cornerAt(corner);
            low = {fminf(low[0], at[0]), fminf(low[1], at[1])};
            high = {fmaxf(high[0], at[0]), fmaxf(high[1], at[1])};
        }
        box.x = low[0];
        box.y = low[1];
        box.width = high[0] - low[0];
        box.height = high[1] - low[1];
    }

    BlobTransform transform_{};
    bool isGiven_, clips_;
};

} // namespace cv::warpcv::device
