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
#include "inference/blob/kernels/packet_reader.cuh"

namespace cv::warpcv::device {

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
