// SPDX-License-Identifier: Apache-2.0
// Reads the source of general_resize.cuh, four rows at a time: in words where it can, and otherwise
// pixel by pixel.
#pragma once

#include "inference/blob/kernels/general_plan.cuh"
#include "inference/blob/kernels/word_quads.cuh"

namespace cv::warpcv::device {

/// Reads a box in any format, with the border beyond the image.
class PacketReader {
public:
    using Rows = int[kRowsInFlight];
    using Packets = Array<PixelBits, kRowsInFlight>;

    __device__ PacketReader(const ResampleJob& job, const PlanarSource& source,
                            const Outside& outside, const GeneralPlan& plan)
        : job_(job), source_(source), outside_(outside), plan_(plan)
    {
    }

    __device__ int locateRow(int y) const { return plan_.down.locate(y, outside_.border); }

    /// Reads column `x` of the box, in rows that come from locateRow(). The image must not be
    /// 8-bit.
    __device__ Packets readFloats(int x, const Rows& y) const
    {
        Packets packets;
        const auto keep = [&](int j, const Quartet<float>& pixel) {
            packets[j] = sameBits<PixelBits>(pixel);
        };
        if (job_.format.isYuv())
            readColumn<kRowsInFlight>(P010Reader(job_, source_), x, y, keep);
        else
            readColumn<kRowsInFlight>(FloatReader(job_, source_), x, y, keep);
        return packets;
    }

    /// Reads `pixels` columns of an 8-bit image.
    __device__ Packets readQuads(int x, int pixels, const Rows& rows) const
    {
        // The rows' addresses for every format would otherwise be hoisted out of the caller's loop.
        const Rows y{pinned(rows[0]), pinned(rows[1]), pinned(rows[2]), pinned(rows[3])};
        const Patch patch = plan_.transposed ? patchDown(x, pixels, y) : patchAcross(x, pixels, y);
        const int at = patch.first;
        if (at >= plan_.wordColumns.first && at + patch.last < plan_.wordColumns.end &&
            (patch.y[0] | patch.y[1] | patch.y[2] | patch.y[3]) >= 0) {
            Packets quads = WordQuadReader<kQuad, kRowsInFlight>(job_, source_)
                                .read({at, at, at, at}, patch.y, patch.last + 1);
            if (patch.repeats)
                repeatEdges(quads, patch.shift, patch.last);
            return plan_.transposed ? transposed(quads) : quads;
        }
        if (job_.format.isYuv())
            return readByPixels(YuvReader(job_, source_), x, pixels, y);
        return readByPixels(ByteReader(job_, source_), x, pixels, y);
    }

private:
    /// The pixels `first` to `first + last` of four rows of the image. If `repeats`, they must go
    /// through repeatEdges().
    struct Patch {
        int first, last, shift;
        bool repeats;
        Rows y;
    };

    __device__ Patch patchAcross(int x, int pixels, const Rows& y) const
    {
        const int first = Replicate()(x, plan_.across.taps.length);
        const int last = Replicate()(x + pixels - 1, plan_.across.taps.length) - first;
        return {plan_.across.origin + first,
                last,
                x - first,
                first != x || last != pixels - 1,
                {y[0], y[1], y[2], y[3]}};
    }

    /// Here `columns` are the image's. Unless they lie side by side, the patch is outside it.
    __device__ Patch patchDown(int y, int pixels, const Rows& columns) const
    {
        const int last = columns[3] - columns[0];
        const bool sideBySide = within(last, kQuad) && columns[1] == columns[0] + min(last, 1) &&
                                columns[2] == columns[0] + min(last, 2);
        Patch patch{sideBySide ? columns[0] : -1, last, 0, last != kQuad - 1, {}};
#pragma unroll
        for (int k = 0; k < kQuad; ++k)
            patch.y[k] = plan_.across.locate(y + min(k, pixels - 1), outside_.border);
        return patch;
    }

    __device__ static Packets transposed(const Packets& quads)
    {
        Packets result;
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            const uint32_t words[] = {quads[0][c], quads[1][c], quads[2][c], quads[3][c]};
            const PixelBits turned = toQuad<4>(words);
#pragma unroll
            for (int j = 0; j < kRowsInFlight; ++j)
                result[j][c] = turned[j];
        }
        return result;
    }

    /// Moves pixel k + `shift` of each quad to place k, where only pixels 0 to `last` were read.
    __device__ static void repeatEdges(Packets& quads, int shift, int last)
    {
        uint32_t selector = 0;
#pragma unroll
        for (int k = 0; k < kQuad; ++k)
            selector |= Replicate()(k + shift, last + 1) << 4 * k;
#pragma unroll
        for (int i = 0; i < kRowsInFlight * kMaxChannels; ++i) {
            uint32_t& bytes = quads[i / kMaxChannels][i % kMaxChannels];
            bytes = permuteBytes(bytes, 0, selector);
        }
    }

    /// This takes two rows at a time, because all four would need too many registers.
    template <class Reader>
    __device__ Packets readByPixels(const Reader& reader, int x, int pixels, const Rows& y) const
    {
        Packets packets{};
        int rows[] = {y[0], y[1]};
#pragma unroll 1
        for (int half = 0; half < 2; ++half) {
            packets = {packets[2], packets[3]};
#pragma unroll 1
            for (int k = 0; k < pixels; ++k) {
                readColumn<2>(reader, x + k, rows, [&](int j, const Quartet<int>& pixel) {
#pragma unroll
                    for (int c = 0; c < kMaxChannels; ++c)
                        packets[2 + j][c] += pixel[c] * (1U << 8 * k);
                });
            }
            rows[0] = y[2];
            rows[1] = y[3];
        }
        return packets;
    }

    template <int Count, class Reader, class Use>
    __device__ void readColumn(const Reader& reader, int inBox, const int* y, Use use) const
    {
        const int x = plan_.across.locate(inBox, outside_.border);
        PixelBits bits[Count];
#pragma unroll
        for (int j = 0; j < Count; ++j) {
            const int row = pinned(y[j]);
            bits[j] = reader.fetch(max(plan_.transposed ? row : x, 0),
                                   max(plan_.transposed ? x : row, 0));
        }
#pragma unroll
        for (int j = 0; j < Count; ++j)
            use(j, pixelOrOutside(reader.decode(bits[j]), outside_, x, y[j]));
    }

    const ResampleJob& job_;
    const PlanarSource& source_;
    const Outside& outside_;
    const GeneralPlan& plan_;
};

} // namespace cv::warpcv::device
