// SPDX-License-Identifier: Apache-2.0
// The fallback resize: it takes a box of an image in any format, with any interpolation.
//
// Two warps first tabulate the taps of the tile's columns and rows. Each thread then sums the taps
// of its pixels directly from global memory.
#pragma once

#include "inference/blob/kernels/general_tile.cuh"
#include "inference/blob/kernels/region_args.hpp"
#include "inference/blob/kernels/region_geometry.hpp"
#include "inference/blob/kernels/resize_taps.cuh"

namespace cv::warpcv::device {

/// The taps of the tile's columns, followed by those of its rows. Weights that do not fit in the
/// table are recomputed at each use.
struct TapTables {
    static constexpr int kWindows = 2 * kGeneralTileSide;
    static constexpr int kWeights = 64;

    ResizeTaps windows[kWindows];
    uint32_t weights[kWeights][kWindows];

    __device__ uint32_t weight(int window, int k) const
    {
        return k < kWeights ? weights[k][window] : windows[window].weight(k);
    }
};

struct FloatSums {
    using Sum = float;

    __device__ static float start() { return 0; }

    __device__ static float addTap(float sum, float value, uint32_t weight)
    {
        return multiplyThenAdd(value, __uint_as_float(weight), sum);
    }

    __device__ static float addRow(float sum, float across, uint32_t weight)
    {
        return addTap(sum, across, weight);
    }

    __device__ static float finish(float sum) { return sum; }
};

struct PillowSums {
    using Sum = int;

    __device__ static int start() { return kPillowHalf; }

    __device__ static int addTap(int sum, int value, uint32_t weight)
    {
        return sum + value * static_cast<int>(weight);
    }

    __device__ static int addRow(int sum, int across, uint32_t weight)
    {
        return addTap(sum, pillowByte(across), weight);
    }

    __device__ static float finish(int sum) { return wholeToFloat(pillowByte(sum)); }
};

/// Whether GeneralResize<true>, which needs far fewer registers, can do the job. Two channels are
/// excluded because the CPU rounds them differently at exactly half size.
inline bool needsOnlyTwoByteTaps(const ResampleJob& job)
{
    return job.interpolation <= Interpolation::Linear && job.format.depth == DEPTH_8U &&
           job.rounds && job.output.channels != 2;
}

template <bool TwoByteTaps>
class GeneralResize {
public:
    /// An invalid cut gives only padding.
    __device__ GeneralResize(const ResampleJob& job, const PlanarSource& source, const Cut& cut,
                             const Outside& outside, TapTables& tables)
        : job_(job), source_(source), cut_(cut), outside_(outside), tables_(tables),
          corner_(job.output, kGeneralTileSide, kGeneralTileSide), method_(chooseMethod())
    {
    }

    /// Fills the tables. The whole block must call it, and a barrier must follow.
    __device__ void tabulate() const
    {
        const int index = threadInBlock();
        if (index >= TapTables::kWindows || !cut_.isValid())
            return;
        const Placement& place = cut_.place;
        const bool isColumn = index < kGeneralTileSide;
        const ResizeAxis axis = isColumn ? axisOf(cut_.size.width, place.width, place.scaleX)
                                         : axisOf(cut_.size.height, place.height, place.scaleY);
        const int output = (isColumn ? corner_.x - place.left : corner_.y - place.top) + threadX();
        ResizeTaps& window = tables_.windows[index];
        window.set(method_, roundsToBytes(), axis, Replicate()(output, axis.outputs), isColumn);
        tables_.weights[1][index] = 0; // sumTwoTaps() reads this even if there is only one tap.
#pragma unroll 1
        for (int k = 0; k < window.count() && k < TapTables::kWeights; ++k)
            tables_.weights[k][index] = window.weight(k);
    }

    template <class LastStepOp>
    __device__ void write(const LastStepOp& lastStep) const
    {
        const Placement& place = cut_.place;
        const bool inColumn = within(corner_.x + threadX() - place.left, place.width);
        writeGeneralTile(job_.output, lastStep, corner_, [&](int row) {
            Resized resized{{}, !inColumn || !within(corner_.y + row - place.top, place.height)};
            if (!resized.padding) {
                visitReader(job_, source_, [&](const auto& read) {
                    resized.pixel = this->resize(read, kGeneralTileSide + row);
                });
            }
            return resized;
        });
    }

private:
    __device__ static ResizeAxis axisOf(int length, int outputs, double scale)
    {
        const double ratio = static_cast<double>(outputs) / length;
        return {scale, scale == 1 / ratio ? ratio : 1 / scale, 0, length, outputs};
    }

    __device__ ResizeMethod chooseMethod() const
    {
        if (TwoByteTaps)
            return job_.interpolation == Interpolation::Nearest ? ResizeMethod::Nearest
                                                                : ResizeMethod::Linear;
        return resizeMethodFor(job_.interpolation, cut_.place.scaleX, cut_.place.scaleY);
    }

    __device__ bool roundsToBytes() const
    {
        return job_.rounds && job_.format.depth == DEPTH_8U;
    }

    template <class Reader>
    __device__ Pixel<kMaxChannels> resize(const Reader& read, int row) const
    {
        if constexpr (!std::is_same_v<Reader, FloatReader>) {
            if (TwoByteTaps || (roundsToBytes() && needsIntegerSums(method_)))
                return !TwoByteTaps && isPillow(method_) ? sumAsPillow(read, row)
                                                         : sumTwoTaps(read, row);
        }
        if (TwoByteTaps)
            return {};
        Pixel<kMaxChannels> pixel = sum(read, FloatSums(), row);
#pragma unroll
        for (float& value : pixel.channel)
            value =
                inSourceDepth(job_, method_ == ResizeMethod::BlockMean ? mean(value, row) : value);
        return pixel;
    }

    template <class Reader>
    __device__ Pixel<kMaxChannels> sumAsPillow(const Reader& read, int row) const
    {
        const bool downFirst =
            job_.pillow13PassOrder && verticalPassComesFirst(cut_.size.width - cut_.place.width,
                                                             cut_.size.height - cut_.place.height);
        return downFirst ? sumDownFirst(read, row) : sum(read, PillowSums(), row);
    }

    __device__ float mean(float total, int row) const
    {
        const auto across = static_cast<float>(cut_.place.scaleX);
        const auto down = static_cast<float>(cut_.place.scaleY);
        const float tieBreak =
            halfSizeTieBreak(job_.rounds && across == 2 && down == 2, job_.output.channels);
        const float count = static_cast<float>(tables_.windows[threadX()].count()) *
                            static_cast<float>(tables_.windows[row].count());
        return count == across * down ? multiplyThenAdd(total, __frcp_rn(count), tieBreak)
                                      : __fdiv_rn(total, count);
    }

    template <class Reader, class Sums>
    __device__ Pixel<kMaxChannels> sum(const Reader& read, Sums sums, int row) const
    {
        using Sum = typename Sums::Sum;
        const ResizeTaps& window = tables_.windows[row];
        Quartet<Sum> down{sums.start(), sums.start(), sums.start(), sums.start()};
#pragma unroll 1
        for (int i = 0; i < window.count(); ++i) {
            // For cubic interpolation the CPU adds the rows from last to first.
            const int k = method_ == ResizeMethod::Cubic ? 3 - i : i;
            const int y = locateRow(window.first() + k);
            const Quartet<Sum> across = sumAcross(read, sums, y);
            const uint32_t weight = tables_.weight(row, k);
#pragma unroll
            for (int c = 0; c < kMaxChannels; ++c)
                down[c] = sums.addRow(down[c], across[c], weight);
        }
        return {sums.finish(down[0]), sums.finish(down[1]), sums.finish(down[2]),
                sums.finish(down[3])};
    }

    template <class Reader, class Sums>
    __device__ Quartet<typename Sums::Sum> sumAcross(const Reader& read, Sums sums, int y) const
    {
        using Sum = typename Sums::Sum;
        const ResizeTaps& window = tables_.windows[threadX()];
        Quartet<Sum> across{sums.start(), sums.start(), sums.start(), sums.start()};
        constexpr int kInFlight = 4;
#pragma unroll 1
        for (int first = 0; first < window.count(); first += kInFlight) {
            uint32_t weights[kInFlight];
#pragma unroll
            for (int k = 0; k < kInFlight; ++k)
                weights[k] = first + k < window.count() ? tables_.weight(threadX(), first + k) : 0;
            int x[kInFlight];
#pragma unroll
            for (int k = 0; k < kInFlight; ++k)
                x[k] = locateColumn(window.first() + first + k);
            readGrid(read, outside_, {y}, x, [&](int /*row*/, int k, const auto& pixel) {
                if (first + k >= window.count())
                    return;
#pragma unroll
                for (int c = 0; c < kMaxChannels; ++c)
                    across[c] = sums.addTap(across[c], static_cast<Sum>(pixel[c]), weights[k]);
            });
        }
        return across;
    }

    template <class Reader>
    __device__ Pixel<kMaxChannels> sumDownFirst(const Reader& read, int row) const
    {
        const ResizeTaps& columns = tables_.windows[threadX()];
        const ResizeTaps& rows = tables_.windows[row];
        const Quartet<int> start{kPillowHalf, kPillowHalf, kPillowHalf, kPillowHalf};
        Quartet<int> across = start;
#pragma unroll 1
        for (int k = 0; k < columns.count(); ++k) {
            const int x = locateColumn(columns.first() + k);
            Quartet<int> down = start;
#pragma unroll 1
            for (int j = 0; j < rows.count(); ++j) {
                const uint32_t weight = tables_.weight(row, j);
                readGrid(read, outside_, {locateRow(rows.first() + j)}, {x},
                         [&](int /*row*/, int /*column*/, const Quartet<int>& pixel) {
#pragma unroll
                             for (int c = 0; c < kMaxChannels; ++c)
                                 down[c] = PillowSums::addTap(down[c], pixel[c], weight);
                         });
            }
            const uint32_t weight = tables_.weight(threadX(), k);
#pragma unroll
            for (int c = 0; c < kMaxChannels; ++c)
                across[c] = PillowSums::addRow(across[c], down[c], weight);
        }
        return {PillowSums::finish(across[0]), PillowSums::finish(across[1]),
                PillowSums::finish(across[2]), PillowSums::finish(across[3])};
    }

    /// Uses the fixed-point formula described in byte_blend.cuh.
    template <class Reader>
    __device__ Pixel<kMaxChannels> sumTwoTaps(const Reader& read, int row) const
    {
        const int left = tables_.windows[threadX()].first();
        const int top = tables_.windows[row].first();
        Quartet<uint32_t> across[2]{};
        readGrid(read, outside_, {locateRow(top), locateRow(top + 1)},
                 {locateColumn(left), locateColumn(left + 1)},
                 [&](int j, int k, const Quartet<int>& pixel) {
#pragma unroll
                     for (int c = 0; c < kMaxChannels; ++c)
                         across[j][c] += pixel[c] * tables_.weights[k][threadX()];
                 });
        Pixel<kMaxChannels> blended;
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            blended.channel[c] =
                wholeToFloat(blendRowSums(narrowRowSum(across[0][c]), tables_.weights[0][row],
                                          narrowRowSum(across[1][c]), tables_.weights[1][row]));
        }
        return blended;
    }

    /// Maps an index in the box to one in the image. The box's edge is replicated, as if it had
    /// been cropped first.
    __device__ int locate(int index, int origin, int boxLength, int imageLength) const
    {
        return borderIndex(outside_.border, origin + Replicate()(index, boxLength), imageLength);
    }

    __device__ int locateColumn(int x) const
    {
        return locate(x, cut_.x, cut_.size.width, source_.cols);
    }
    __device__ int locateRow(int y) const
    {
        return locate(y, cut_.y, cut_.size.height, source_.rows);
    }

    const ResampleJob& job_;
    const PlanarSource& source_;
    const Cut& cut_;
    const Outside& outside_;
    TapTables& tables_;
    TileCorner corner_;
    ResizeMethod method_;
};

} // namespace cv::warpcv::device
