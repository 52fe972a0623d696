// SPDX-License-Identifier: Apache-2.0
// A small stencil at the start of a fused kernel. It combines its taps in the same order as the
// other stencil kernels, and reads them from global memory.
#pragma once

#include "device/fusion/chain.cuh"
#include "device/skeletons/stencil_ops.cuh"

namespace cv::warpcv::device {

/// The pixels of one source row that a run depends on.
template <class Line, int Count>
__device__ __forceinline__ Line readLine(const Neighbourhood& around, int left, int y)
{
    using Pixel = typename Line::Element;
    constexpr int kUnit = sizeof(typename Pixel::Element);
    const int row = borderIndex(around.down, y, around.src.rows);
    const uint8_t* start = around.src.row(max(row, 0));
    // An unaligned load reads up to a word beyond each end.
    constexpr int kMargin = kUnit < 4 ? (3 + sizeof(Pixel)) / sizeof(Pixel) : 0;
    if (row >= 0 && left >= kMargin && left + Count + kMargin <= around.src.cols) {
        if constexpr (kUnit < 4)
            return loadUnaligned<Line>(start + left * sizeof(Pixel));
        else
            return loadAligned<Line, kUnit>(start + left * sizeof(Pixel));
    }
    Line line;
#pragma unroll
    for (int i = 0; i < Count; ++i) {
        const int column = borderIndex(around.across, left + i, around.src.cols);
        line[i] = (row | column) < 0 ? sameBits<Pixel>(around.constant)
                                     : loadAligned<Pixel, kUnit>(start + column * sizeof(Pixel));
    }
    return line;
}

template <int Operation, int SrcDepth, int DstDepth, int Cols, int Rows, bool Separable, int Length,
          class Out>
__device__ __forceinline__ void runStage(const StencilStage& stage, const RunPlace<Length>& at,
                                         Out& out)
{
    using T = ElementOf<SrcDepth>;
    constexpr auto kKind = static_cast<StencilOp>(Operation);
    constexpr int kCount = sizeof(Out) / sizeof(ElementOf<DstDepth>);
    constexpr int kChannels = kCount / Length;
    using Line = Array<Array<T, kChannels>, Length + Cols - 1>;

    Array<float, kCount> across;
    Array<float, kCount> results;
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
        const auto line = readLine<Line, Length + Cols - 1>(
            stage.around, at.x - stage.around.anchorX, at.y - stage.around.anchorY + row);
#pragma unroll
        for (int i = 0; i < kCount; ++i) {
            if (row == 0)
                results[i] = stencilIdentity<kKind>();
            if (row == 0 || Separable)
                across[i] = stencilIdentity<kKind>();
#pragma unroll
            for (int k = 0; k < Cols; ++k) {
                const int tap = (Separable ? 0 : row * Cols) + k;
                if (Separable || kKind == StencilOp::Weighted || (stage.taken >> tap & 1U) != 0)
                    across[i] = combineTap<kKind>(
                        across[i], toNumber<float>(line[i / kChannels + k][i % kChannels]),
                        stage.weights[tap]);
            }
            if (Separable || row == Rows - 1)
                results[i] = combineTap<kKind>(results[i], across[i],
                                               stage.weights[Separable ? Cols + row : Cols * Rows]);
        }
    }
    if constexpr (kKind == StencilOp::Sum) {
#pragma unroll
        for (int i = 0; i < kCount; ++i)
            results[i] *= stage.scale;
    }
    packElements<ElementOf<DstDepth>>(results, out);
}

} // namespace cv::warpcv::device
