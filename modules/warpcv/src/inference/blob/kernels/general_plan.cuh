// SPDX-License-Identifier: Apache-2.0
// How a block of general_resize.cuh goes about its tile. It is decided on the GPU, because the host
// never sees a box that is in device memory.
#pragma once

#include "inference/blob/kernels/general_args.hpp"
#include "inference/blob/kernels/general_tile.cuh"
#include "inference/blob/kernels/region_geometry.hpp"
#include "inference/blob/kernels/resize_taps.cuh"
#include "inference/blob/kernels/word_quads.cuh"

namespace cv::warpcv::device {

/// One axis of the part of a tile that shows the picture.
struct TileAxis {
    TapAxis taps;
    float scale;
    int origin, imageLength; ///< The box's start in the image, and the image's size.
    int firstInBlob, firstOutput, count;

    __device__ static TileAxis of(const TapAxis& taps, int origin, int imageLength)
    {
        return {taps, static_cast<float>(taps.scale), origin, imageLength, 0, 0, 0};
    }

    /// Maps an index in the box to one in the image, as borderIndex does. The box's edge is
    /// replicated, as if it had been cropped first.
    __device__ int locate(int index, Border border) const
    {
        return borderIndex(border, origin + Replicate()(index, taps.length), imageLength);
    }

    /// Keeps the part of the blob's pixels [begin, end) that the resized copy at `corner` covers.
    __device__ void cover(int begin, int end, int corner)
    {
        firstInBlob = max(begin, corner);
        firstOutput = firstInBlob - corner;
        count = max(min(end - firstInBlob, taps.outputs - firstOutput), 0);
    }
};

/// Floats is for sources that are not 8-bit.
enum class Arithmetic { TwoByteTaps, Pillow, FloatsFromBytes, Floats };

struct GeneralPlan {
    /// The axes of the first pass and of the second. All the code calls them columns and rows, but
    /// they are the other way round if `transposed`.
    TileAxis across, down;
    bool transposed;

    int left, top, width, height; ///< The part of the tile that lies inside the blob.
    Arithmetic arithmetic;
    bool staged;
    PixelSpan wordColumns; ///< The columns of the image that WordQuadReader may read.

    int columnBits;    ///< The log2 of the columns in a band.
    int bandRows;      ///< The source rows in a band.
    int rowWeightBits; ///< The log2 of the weights that are reserved for an output row.
    int maxStripRows;  ///< In output rows.
    bool listsRows;    ///< Whether a band holds each output's own rows, and none between them.

    /// An invalid cut gives only padding.
    __device__ void set(const ResampleJob& job, const PlanarSource& source, const Cut& cut)
    {
        const TileCorner corner(job.output, job.tile.width, job.tile.height);
        left = corner.x;
        top = corner.y;
        width = min(job.tile.width, job.output.width - left);
        height = min(job.tile.height, job.output.height - top);

        const Placement& place = cut.place;
        const ResizeMethod method = resizeMethodFor(job.interpolation, place.scaleX, place.scaleY);
        const bool bytes = job.rounds && job.format.depth == DEPTH_8U;
        transposed =
            job.pillow13PassOrder && bytes && isPillow(method) &&
            verticalPassComesFirst(cut.size.width - place.width, cut.size.height - place.height);
        TileAxis x = TileAxis::of({place.scaleX, cut.size.width, place.width, method, bytes}, cut.x,
                                  source.cols);
        TileAxis y = TileAxis::of({place.scaleY, cut.size.height, place.height, method, bytes},
                                  cut.y, source.rows);
        x.cover(left, left + width, place.left);
        y.cover(top, top + height, place.top);
        (transposed ? down : across) = x;
        (transposed ? across : down) = y;

        if (x.taps.needsIntegerSums())
            arithmetic = isPillow(method) ? Arithmetic::Pillow : Arithmetic::TwoByteTaps;
        else
            arithmetic =
                job.format.depth == DEPTH_8U ? Arithmetic::FloatsFromBytes : Arithmetic::Floats;
        const int margin = WordQuadReader<1, 1>(job, source).margin();
        wordColumns = {margin, source.cols - margin};
        layOutBands(job.interpolation, method);
    }

    __device__ bool hasPadding() const { return across.count * down.count != width * height; }

    __device__ bool isPadding(int x, int y) const
    {
        return !within((transposed ? y : x) - across.firstInBlob, across.count) ||
               !within((transposed ? x : y) - down.firstInBlob, down.count);
    }

    __device__ int bandColumns() const { return 1 << columnBits; }

private:
    __device__ static int bitsFor(int count) { return 32 - __clz(max(count - 1, 0)); }

    /// At some scales a method has fewer taps than the interpolation that was asked for.
    __device__ static Interpolation tapsLike(ResizeMethod method, Interpolation asked)
    {
        if (method == ResizeMethod::Nearest)
            return Interpolation::Nearest;
        return method == ResizeMethod::GrowingArea ? Interpolation::Linear : asked;
    }

    __device__ void layOutBands(Interpolation interpolation, ResizeMethod method)
    {
        const bool wide = hasWideWindows(method);
        staged = wide && stagesWindows(interpolation, across.scale);
        columnBits = bitsFor(min(across.count, staged || transposed ? kGeneralWarps : kWarpLanes));
        bandRows = bandRowsOf(bandColumns(), staged);
        const int taps = maxTapsOf(tapsLike(method, interpolation), down.scale, bandRows);
        rowWeightBits = bitsFor(taps);
        maxStripRows = min(kMaxRowWeights >> rowWeightBits, int{kWarpLanes});
        listsRows = !wide && down.scale > static_cast<float>(taps);
    }
};

} // namespace cv::warpcv::device
