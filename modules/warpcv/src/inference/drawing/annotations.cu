// SPDX-License-Identifier: Apache-2.0
// The layers that draw boxes, labels, keypoints and masks.
#include "inference/drawing/paint.cuh"
#include "inference/postprocess/values.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

__device__ float centreOf(int pixel)
{
    return static_cast<float>(pixel) + 0.5F;
}

/// A circle that holds the centres of an area's pixels.
struct Disc {
    float x, y, radius;

    __device__ explicit Disc(const Bounds& area)
        : x(0.5F * static_cast<float>(area.left + area.right)),
          y(0.5F * static_cast<float>(area.top + area.bottom)),
          radius(0.5F * static_cast<float>(area.right - area.left + area.bottom - area.top - 2))
    {
    }
};

class OutlineLayer : public DetectionLayer {
public:
    struct Shape {
        Bounds bounds;
        float x, y, halfWidth, halfHeight, cosine, sine;
        int color;

        /// How far a point is outside the box, or minus how far inside.
        __device__ float distanceTo(float pointX, float pointY) const
        {
            const float across = fmaf(pointX - x, cosine, (pointY - y) * sine);
            const float down = fmaf(pointY - y, cosine, (x - pointX) * sine);
            return fmaxf(fabsf(across) - halfWidth, fabsf(down) - halfHeight);
        }
    };

    __device__ OutlineLayer(const Scene& scene, const Outlines& style)
        : DetectionLayer(scene), palette_(style.palette),
          outside_(static_cast<float>(max(style.thickness, 0) >> 1)),
          inside_(style.thickness < 0 ? FLT_MAX : static_cast<float>(style.thickness) - outside_)
    {
    }

    __device__ bool find(int index, Shape& shape) const
    {
        Detection box;
        if (!findDetection(index, box))
            return false;
        const DeviceDetections& lists = scene().lists;
        const OrientedBox turned =
            lists.orientedBoxes != nullptr
                ? itemAt(lists.orientedBoxes, slotOf(lists, blockIdx.z, index))
                : inWholePixels(box);
        if (!(fabsf(turned.centerX) + fabsf(turned.centerY) + fabsf(turned.angle) + turned.width +
                      turned.height <=
                  FLT_MAX &&
              turned.width >= 0 && turned.height >= 0))
            return false;
        const Direction along(turned.angle);
        shape = {{},
                 turned.centerX,
                 turned.centerY,
                 turned.width / 2,
                 turned.height / 2,
                 along.cosine,
                 along.sine,
                 colorIndexOf(palette_, box.classId)};
        const float first = shape.halfWidth + outside_ + 0.5F;
        const float second = shape.halfHeight + outside_ + 0.5F;
        const float across = fabsf(along.cosine) * first + fabsf(along.sine) * second;
        const float down = fabsf(along.sine) * first + fabsf(along.cosine) * second;
        shape.bounds =
            Bounds::around(shape.x - across, shape.y - down, shape.x + across, shape.y + down);
        return true;
    }

    __device__ bool touches(const Shape& shape, const Bounds& area) const
    {
        // The box is convex, so a corner of the area is the least far inside it.
        float distance = -FLT_MAX;
#pragma unroll
        for (int i = 0; i < 4; ++i)
            distance =
                fmaxf(distance, shape.distanceTo(centreOf(i % 2 == 0 ? area.left : area.right - 1),
                                                 centreOf(i < 2 ? area.top : area.bottom - 1)));
        return distance + inside_ + 0.5F > 0;
    }

    __device__ Dab dab(const Shape& shape, int x, int y) const
    {
        const float distance = shape.distanceTo(centreOf(x), centreOf(y));
        const float covered =
            fminf(__saturatef(outside_ + 0.5F - distance), __saturatef(distance + inside_ + 0.5F));
        return {colorAt(palette_, shape.color), covered * palette_.opacity};
    }

private:
    __device__ static OrientedBox inWholePixels(const Detection& box)
    {
        const auto edge = [](float at) { return rintf(Bounds::limited(at)); };
        const float width = edge(box.x + box.width) - edge(box.x);
        const float height = edge(box.y + box.height) - edge(box.y);
        return {edge(box.x) + width / 2, edge(box.y) + height / 2, width, height, 0};
    }

    const Palette& palette_;
    float outside_, inside_; ///< How far the line reaches on each side of the box's edge.
};

class CaptionLayer : public DetectionLayer {
public:
    struct Shape {
        Bounds bounds;
        uint64_t glyphs; ///< Those after the name, four bits each, with the first in the lowest.
        int nameStart, nameWidth;
        int color;
    };

    __device__ CaptionLayer(const Scene& scene, const Captions& style)
        : DetectionLayer(scene), style_(style)
    {
    }

    __device__ bool find(int index, Shape& shape) const
    {
        Detection box;
        if (!findDetection(index, box))
            return false;
        shape = {{}, 0, 0, 0, colorIndexOf(style_.palette, box.classId)};
        int glyphs = 0;
        const auto prepend = [&](unsigned glyph) {
            shape.glyphs = shape.glyphs << 4 | glyph;
            ++glyphs;
        };
        const auto prependNumber = [&](unsigned number) {
            do
                prepend(number % 10);
            while ((number /= 10) != 0);
            prepend(kBlankGlyph);
        };
        if (style_.showScores) {
            prepend(kPercentGlyph);
            prependNumber(__float2int_rn(__saturatef(box.score) * 100));
        }
        if (box.classId < style_.names) {
            shape.nameStart = itemAt(style_.starts, box.classId);
            shape.nameWidth = itemAt(style_.starts, box.classId + 1) - shape.nameStart;
        } else {
            prependNumber(box.classId);
        }
        const int width = shape.nameWidth + glyphs * style_.glyphWidth + margin();
        const int height = style_.pictures.rows;
        const auto placed = [](float wanted, int room) {
            return max(min(__float2int_rn(Bounds::limited(wanted)), room), 0);
        };
        const int left = placed(box.x, canvas().cols - width);
        const int top = placed(box.y - static_cast<float>(height), canvas().rows - height);
        shape.bounds = {left, top, left + width, top + height};
        // A box that lies outside the frame gets no label.
        return Bounds::around(box.x - 1, box.y - 1, box.x + box.width + 1, box.y + box.height + 1)
            .meets({0, 0, canvas().cols, canvas().rows});
    }

    __device__ Dab dab(const Shape& shape, int x, int y) const
    {
        const int column = x - shape.bounds.left;
        int inPictures = shape.nameStart + column;
        if (x >= shape.bounds.right - margin()) {
            inPictures = kBlankGlyph * style_.glyphWidth;
        } else if (column >= shape.nameWidth) {
            const int place = (column - shape.nameWidth) / style_.glyphWidth;
            const auto glyph = static_cast<int>(shape.glyphs >> 4 * place & 15);
            inPictures = column - shape.nameWidth + (glyph - place) * style_.glyphWidth;
        }
        const Palette& palette = style_.palette;
        const float ink =
            wholeToFloat(load<uint8_t>(style_.pictures.row(y - shape.bounds.top) + inPictures)) *
            (1.F / 255);
        const Color text =
            colorAt(palette, (palette.needsDarkText >> shape.color & 1) != 0 ? Palette::kBlack
                                                                             : Palette::kWhite);
        Color color = colorAt(palette, shape.color);
#pragma unroll
        for (int c = 0; c < 3; ++c)
            color[c] = fmaf(text[c] - color[c], ink, color[c]);
        return {color, palette.opacity};
    }

private:
    __device__ int margin() const
    {
        return style_.glyphWidth / 3;
    }

    const Captions& style_;
};

/// Each object has a shape for each keypoint, and then one for each limb.
class PoseLayer : public DetectionLayer {
public:
    static constexpr int kResidentBlocks = 2;

    /// All the points within `radius` of a line segment.
    struct Shape {
        Bounds bounds;
        float x, y, towardsX, towardsY, inverseSquare, radius;
        int color;

        __device__ float distanceTo(float pointX, float pointY) const
        {
            const float along =
                __saturatef(((pointX - x) * towardsX + (pointY - y) * towardsY) * inverseSquare);
            const float across = pointX - x - along * towardsX;
            const float down = pointY - y - along * towardsY;
            return sqrtf(across * across + down * down) - radius;
        }
    };

    __device__ PoseLayer(const Scene& scene, const Poses& style)
        : DetectionLayer(scene), style_(style),
          keypoints_(style.crops != nullptr ? style.cropKeypoints.cols : scene.lists.keypointsEach)
    {
    }

    __device__ int count() const
    {
        return (style_.crops != nullptr ? style_.cropKeypoints.rows : DetectionLayer::count()) *
               parts();
    }

    __device__ bool find(int index, Shape& shape) const
    {
        const int object = index / parts();
        const int part = index % parts();
        const int limb = part - keypoints_;
        const Keypoint first = keypointOf(object, limb < 0 ? part : style_.limbs[limb][0]);
        const Keypoint second = keypointOf(object, limb < 0 ? part : style_.limbs[limb][1]);
        if (!isShown(object) || !isVisible(first) || !isVisible(second))
            return false;
        const float across = second.x - first.x;
        const float down = second.y - first.y;
        const float radius = limb < 0 ? style_.radius : style_.halfThickness;
        const float reach = radius + 0.5F;
        shape = {Bounds::around(fminf(first.x, second.x) - reach, fminf(first.y, second.y) - reach,
                                fmaxf(first.x, second.x) + reach, fmaxf(first.y, second.y) + reach),
                 first.x,
                 first.y,
                 across,
                 down,
                 quickReciprocal(fmaxf(across * across + down * down, 1e-6F)),
                 radius,
                 colorIndexOf(style_.palette, limb < 0 ? part : limb)};
        return radius > 0;
    }

    __device__ static bool touches(const Shape& shape, const Bounds& area)
    {
        const Disc disc(area);
        return shape.distanceTo(disc.x, disc.y) < disc.radius + 0.5F;
    }

    __device__ Dab dab(const Shape& shape, int x, int y) const
    {
        return {colorAt(style_.palette, shape.color),
                __saturatef(0.5F - shape.distanceTo(centreOf(x), centreOf(y))) *
                    style_.palette.opacity};
    }

private:
    __device__ int parts() const { return keypoints_ + style_.limbCount; }

    __device__ bool isShown(int object) const
    {
        Detection box;
        if (style_.crops == nullptr)
            return findDetection(object, box);
        return itemAt(style_.crops, object).image ==
               scene().firstFrame + static_cast<int>(blockIdx.z);
    }

    __device__ bool isVisible(const Keypoint& point) const
    {
        return point.score > style_.threshold && point.x == Bounds::limited(point.x) &&
               point.y == Bounds::limited(point.y);
    }

    __device__ Keypoint keypointOf(int object, int index) const
    {
        const DeviceDetections& lists = scene().lists;
        if (style_.crops == nullptr)
            return itemAt(lists.keypoints, slotOf(lists, blockIdx.z, object) * keypoints_ + index);
        // Heat maps give whole numbers at pixel centres.
        const auto point = loadAt<Keypoint>(style_.cropKeypoints.row(object), index);
        return {point.x + 0.5F, point.y + 0.5F, point.score};
    }

    const Poses& style_;
    int keypoints_;
};

class TintLayer : public DetectionLayer {
public:
    struct Shape {
        Bounds bounds;
        unsigned firstWord, wordsInRow;
        int color;
    };

    __device__ TintLayer(const Scene& scene, const Tints& style)
        : DetectionLayer(scene), style_(style), frame_(scene.firstFrame + blockIdx.z)
    {
    }

    __device__ int count() const { return min(DetectionLayer::count(), style_.slots); }

    __device__ bool find(int index, Shape& shape) const
    {
        Detection box;
        const MaskPlace place = itemAt(style_.places, frame_ * style_.slots + index);
        const auto isModest = [](int value) { return value >= 0 && value <= kMaxCanvasSide; };
        if (!findDetection(index, box) || !isModest(place.x) || !isModest(place.y) ||
            !isModest(place.width) || !isModest(place.height))
            return false;
        shape = {{place.x, place.y, place.x + place.width, place.y + place.height},
                 place.firstWord,
                 (place.width + kWordBits - 1) / kWordBits,
                 colorIndexOf(style_.palette, box.classId)};
        return shape.firstWord + size_t{shape.wordsInRow} * place.height <= style_.wordsPerImage;
    }

    __device__ Dab dab(const Shape& shape, int x, int y) const
    {
        const unsigned column = x - shape.bounds.left;
        const uint16_t word = itemAt(style_.words, frame_ * style_.wordsPerImage + shape.firstWord +
                                                       (y - shape.bounds.top) * shape.wordsInRow +
                                                       column / kWordBits);
        return {colorAt(style_.palette, shape.color),
                (word >> column % kWordBits & 1) != 0 ? style_.palette.opacity : 0};
    }

private:
    static constexpr unsigned kWordBits = 16;

    const Tints& style_;
    size_t frame_;
};

} // namespace

cudaError_t launchDrawing(const Scene& scene, const Outlines& style, cudaStream_t stream)
{
    return launchLayer<OutlineLayer>(scene, style, stream);
}

cudaError_t launchDrawing(const Scene& scene, const Captions& style, cudaStream_t stream)
{
    return launchLayer<CaptionLayer>(scene, style, stream);
}

cudaError_t launchDrawing(const Scene& scene, const Poses& style, cudaStream_t stream)
{
    return launchLayer<PoseLayer>(scene, style, stream);
}

cudaError_t launchDrawing(const Scene& scene, const Tints& style, cudaStream_t stream)
{
    return launchLayer<TintLayer>(scene, style, stream);
}

} // namespace cv::warpcv::detail
