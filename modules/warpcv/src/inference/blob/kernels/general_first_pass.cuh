// SPDX-License-Identifier: Apache-2.0
// The first pass of general_resize.cuh: it sums each output column's taps in each row of a band.
//
// One thread adds all the taps of a sum, because floats must be added in order. There are two ways
// to give the threads their pixels:
//
//   Direct  A thread reads one column's window in four rows, and a warp takes neighbouring columns.
//   Staged  A warp takes one column in 32 rows. It copies a piece of the window to shared memory,
//           with its lanes along the rows, and each lane then sums one row. A window of any length
//           therefore needs the same memory.
#pragma once

#include "inference/blob/kernels/general_sums.cuh"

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
        readColumn<kRowsInFlight>(
            FloatReader(job_, source_), x, y,
            [&](int j, const Quartet<float>& pixel) { packets[j] = sameBits<PixelBits>(pixel); });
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

class FirstPass {
public:
    /// `windows` holds those of the tile's columns, and the band starts at column `left`.
    __device__ FirstPass(const PacketReader& reader, const GeneralPlan& plan, int channels,
                         const ResizeTaps* windows, int left)
        : reader_(reader), plan_(plan), channels_(channels), windows_(windows), left_(left)
    {
    }

    /// The band's sums, row by row.
    __device__ static Packet* band() { return sharedArray<Packet>(); }

    /// Fills the direct form's table of weights. A barrier must follow.
    __device__ void tabulate() const
    {
        const int column = threadX() & (plan_.bandColumns() - 1);
        if (plan_.staged || left_ + column >= plan_.across.count)
            return;
        const ResizeTaps& window = windows_[left_ + column];
#pragma unroll 1
        for (int k = threadX() >> plan_.columnBits; (k & -kQuad) < window.count();
             k += kGeneralThreads >> plan_.columnBits)
            *weightOf(column, k) = window.weight(plan_.across.taps, k);
    }

    /// Fills the band's first `rows` rows. `rowInBox(i)` is the source of row i. A barrier must
    /// follow.
    template <class RowInBox>
    __device__ void run(int rows, RowInBox rowInBox) const
    {
        const auto locate = [&](int row) {
            return reader_.locateRow(rowInBox(min(row, rows - 1)));
        };
        if (plan_.staged)
            sumStaged(rows, locate);
        else
            sumDirect(rows, locate);
    }

private:
    __device__ static uint32_t* weightOf(int column, int k)
    {
        return sharedArray<uint32_t>(bandBytesOf(false)) + (k & -kQuad) * kMaxGeneralTileWidth +
               column * kQuad + (k & (kQuad - 1));
    }

    template <class Locate>
    __device__ void sumDirect(int rows, Locate locate) const
    {
        // Neighbouring lanes go along the image's rows, whichever axis that is.
        const int groupBits = 31 - __clz(kGeneralThreads) - plan_.columnBits;
        const bool transposed = plan_.transposed;
        const int column =
            transposed ? threadX() >> groupBits : threadX() & (plan_.bandColumns() - 1);
        const int row = kRowsInFlight * (transposed ? threadX() & ((1 << groupBits) - 1)
                                                    : threadX() >> plan_.columnBits);
        if (left_ + column >= plan_.across.count || row >= rows)
            return;
        const PacketReader::Rows y{locate(row), locate(row + 1), locate(row + 2), locate(row + 3)};
        const ResizeTaps& window = windows_[left_ + column];
        Packet* to = band() + (row << plan_.columnBits) + column;
        RowSums<kRowsInFlight> sums(plan_, channels_);
        if (plan_.arithmetic == Arithmetic::Floats) {
#pragma unroll 1
            for (int k = 0; k < window.count(); ++k)
                sums.addFloats(reader_.readFloats(window.first() + k, y), weightOf(column, k));
            return sums.store(to, plan_.bandColumns());
        }
        // Reading needs the registers, so the sums of a long window wait in the band meanwhile.
#pragma unroll 1
        for (int k = 0; k < window.count(); k += kQuad) {
            const int left = window.count() - k;
            const PacketReader::Packets quads =
                reader_.readQuads(window.first() + k, min(left, int{kQuad}), y);
            sums.resume(k == 0 ? nullptr : to, plan_.bandColumns());
            sums.addQuads(quads, weightOf(column, k));
            if (left <= kQuad)
                sums.round();
            sums.store(to, plan_.bandColumns());
        }
    }

    /// The pixels in a packet.
    __device__ int step() const
    {
        return plan_.arithmetic == Arithmetic::Floats ? 1 : kQuad;
    }

    /// The warp's copy of its rows. The packets of a row are permuted to avoid bank conflicts.
    __device__ static Packet* stagedPacket(int row, int index)
    {
        return sharedArray<Packet>(bandBytesOf(true) +
                                   threadX() / kWarpLanes * kStagedBytesPerWarp) +
               row * kStagedPackets + ((index ^ row ^ row >> 3) & (kStagedPackets - 1));
    }

    /// The weights of the warp's next 32 taps.
    __device__ static uint32_t* stagedWeights()
    {
        return reinterpret_cast<uint32_t*>(stagedPacket(0, 0) + kWarpLanes * kStagedPackets);
    }

    template <class Locate>
    __device__ void sumStaged(int rows, Locate locate) const
    {
        const int lane = threadX() % kWarpLanes;
        const int column = threadX() / kWarpLanes & (plan_.bandColumns() - 1);
        const int top = (threadX() / kWarpLanes >> plan_.columnBits) * kWarpLanes;
        if (left_ + column >= plan_.across.count || top >= rows)
            return;
        const ResizeTaps& window = windows_[left_ + column];
        const int laneRow = locate(top + lane);
#pragma unroll 1
        for (int k = 0; k < window.count(); k += kStagedPackets * step()) {
            if (k % kWarpLanes == 0)
                stagedWeights()[lane] = window.weight(plan_.across.taps, k + lane);
            const int taps = min(window.count() - k, kStagedPackets * step());
            stage(window.first() + k, taps, rows - top, laneRow);
            __syncwarp();
            Packet* to = band() + ((top + lane) << plan_.columnBits) + column;
            RowSums<1> sums(plan_, channels_);
            sums.resume(k == 0 ? nullptr : to, 0);
            const uint32_t* weights = stagedWeights() + k % kWarpLanes;
            if (plan_.arithmetic == Arithmetic::Floats) {
#pragma unroll 2
                for (int i = 0; i < taps; ++i)
                    sums.addFloats({Packet(*stagedPacket(lane, i))}, weights + i);
            } else {
#pragma unroll 2
                for (int i = 0; i < taps; i += kQuad)
                    sums.addQuads({Packet(*stagedPacket(lane, i / kQuad))}, weights + i);
            }
            if (k + taps == window.count())
                sums.round();
            sums.store(to, 0);
            __syncwarp();
        }
    }

    /// Each lane passes the place in the image of its own row.
    __device__ void stage(int x, int taps, int rows, int laneRow) const
    {
#pragma unroll 1
        for (int i = threadX() % kWarpLanes; i < kStagedPackets * kWarpLanes / kRowsInFlight;
             i += kWarpLanes) {
            const int index = plan_.transposed ? i / kStagedPackets : i % kStagedPackets;
            const int row =
                kRowsInFlight * (plan_.transposed ? i % kStagedPackets : i / kStagedPackets);
            const int tap = index * step();
            PacketReader::Rows y;
#pragma unroll
            for (int j = 0; j < kRowsInFlight; ++j)
                y[j] = __shfl_sync(UINT32_MAX, laneRow, row + j);
            if (tap >= taps || row >= rows)
                continue;
            const PacketReader::Packets packets =
                plan_.arithmetic == Arithmetic::Floats
                    ? reader_.readFloats(x + tap, y)
                    : reader_.readQuads(x + tap, min(taps - tap, int{kQuad}), y);
#pragma unroll
            for (int j = 0; j < kRowsInFlight; ++j)
                *stagedPacket(row + j, index) = {packets[j]};
        }
    }

    const PacketReader& reader_;
    const GeneralPlan& plan_;
    int channels_;
    const ResizeTaps* windows_;
    int left_;
};

} // namespace cv::warpcv::device
