// SPDX-License-Identifier: Apache-2.0
// Template matching without an FFT. A row is treated as plain elements, whatever its channels, and
// is read in cells of four bytes: one float, or four 8-bit elements for one __dp4a.
//
// A block stages one piece of the template at a time, with the part of the image that the piece
// covers for the block's tile. A thread computes a column of results, with a sliding window of
// registers down each column of cells.
#include "device/access/sliding.cuh"
#include "device/access/staged_window.cuh"
#include "device/core/dependent_launch.cuh"
#include "imgproc/matching/matching_launch.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCellBytes = 4;
constexpr int kPieceSide = 32; ///< In cells.
constexpr int kPieceBytes = kPieceSide * kPieceSide * kCellBytes;

struct ByteProducts {
    using Element = uint8_t;
    using Cell = uint32_t;
    static constexpr bool kSubtractsLevel = false;

    __device__ static Cell add(Cell sum, Cell a, Cell b) { return __dp4a(a, b, sum); }
};

struct FloatProducts {
    using Element = float;
    using Cell = float;
    static constexpr bool kSubtractsLevel = false;

    __device__ static Cell add(Cell sum, Cell a, Cell b) { return __fmaf_rn(a, b, sum); }
};

struct FloatDifferences : FloatProducts {
    __device__ static Cell add(Cell sum, Cell a, Cell b) { return __fmaf_rn(a - b, a - b, sum); }
};

/// A centred template sums to 0, so any constant (level) may be subtracted from a window.
/// Subtracting one of the window's own pixels leaves numbers as small as its contrast.
struct CentredProducts : FloatProducts {
    static constexpr bool kSubtractsLevel = true;
};

struct DirectJob {
    MatchImages images;
    int step; ///< The step of the staged image.
    bool storesIntegers;
};

/// Stages a piece of the template in column-major order. A row's last cell is padded with zeros.
template <class Element>
__device__ __forceinline__ void stagePiece(const MatchImages& images, const Window& piece)
{
    constexpr int kPerCell = kCellBytes / sizeof(Element);
    const int count = images.templ.cols * images.channels;
    if (threadX() * kPerCell >= piece.cols)
        return;
    for (int row = threadY(); row < piece.rows; row += kMatchStrips) {
        Pack<Element, kPerCell> cell{};
#pragma unroll
        for (int i = 0; i < kPerCell; ++i) {
            const int x = piece.left + threadX() * kPerCell + i;
            if (x < count)
                cell.elements[i] = loadAt<Element>(images.templ.row(piece.top + row), x);
        }
        sharedArray<decltype(cell)>()[threadX() * kPieceSide + row] = cell;
    }
}

/// Every `stride`th column of a piece's cells, in the range [first, end).
struct Columns {
    int first, end, stride;
};

/// `origin` is the offset in shared memory of the first result's part of the image.
template <class Sum, int Run>
__device__ __forceinline__ void addPiece(Array<typename Sum::Cell, Run>& sums, int origin, int step,
                                         Columns columns, int rows,
                                         const Array<typename Sum::Cell, Run>& levels = {})
{
    using Cell = typename Sum::Cell;
    const auto cellAt = [=](int offset) {
        const uint32_t* words = sharedArray<uint32_t>((origin & -kCellBytes) + offset);
        if constexpr (std::is_same_v<Cell, float>)
            return __uint_as_float(words[0]);
        else
            return __funnelshift_r(words[0], words[1], 8 * origin);
    };
#pragma unroll 1
    for (int column = columns.first; column < columns.end; column += columns.stride) {
        slideDown<Run>(
            rows, [&](int row) { return cellAt(column * kCellBytes + row * step); },
            [&](int row) {
                const Cell weight = sharedArray<Cell>()[column * kPieceSide + row];
                return [&, weight](int i, Cell cell) {
                    sums[i] =
                        Sum::add(sums[i], Sum::kSubtractsLevel ? cell - levels[i] : cell, weight);
                };
            });
    }
}

/// One channel of the top left pixel of Run windows, from the window at (x, y) downwards.
template <int Run>
__device__ __forceinline__ Array<float, Run> levelsOf(const MatchImages& images, int x, int y,
                                                      int channel)
{
    const int element = min(x, images.image.cols - 1) * images.channels + channel;
    Array<float, Run> levels;
#pragma unroll
    for (int i = 0; i < Run; ++i)
        levels[i] = loadAt<float>(images.image.row(min(y + i, images.image.rows - 1)), element);
    return levels;
}

/// The elements in a staged row of the image: those that a piece of `pieceCols` elements covers for
/// a tile, plus padding so that whole cells can be read.
__host__ __device__ int stagedElements(int pieceCols, int channels, int elementBytes)
{
    return (kMatchTileCols - 1) * channels + pieceCols + (elementBytes == 1 ? 2 * kCellBytes : 0);
}

template <class Sum>
__global__ void __launch_bounds__(kMatchTileCols* kMatchStrips)
    directMatchKernel(const __grid_constant__ DirectJob job)
{
    using Element = typename Sum::Element;
    constexpr int kBytes = sizeof(Element);
    constexpr int kRun = matchRunFor(kBytes);
    constexpr int kPerCell = kCellBytes / kBytes;
    const MatchImages& images = job.images;
    const Image elements{images.image, images.image.cols * images.channels, images.image.rows};
    const int left = static_cast<int>(blockIdx.x) * kMatchTileCols;
    const int top = static_cast<int>(tileY()) * kMatchStrips * kRun;
    const int x = left + threadX();
    const int y = top + threadY() * kRun;
    const int count = images.templ.cols * images.channels;
    Array<typename Sum::Cell, kRun> sums{};
    waitForPreviousKernel();
    if (top >= images.result.rows)
        return;
    for (int down = 0; down < images.templ.rows; down += kPieceSide) {
        for (int across = 0; across < count; across += kPieceSide * kPerCell) {
            const Window piece{across, down, min(count - across, kPieceSide * kPerCell),
                               min(images.templ.rows - down, int{kPieceSide})};
            const Window covered{left * images.channels + across, top + down,
                                 stagedElements(piece.cols, images.channels, kBytes),
                                 kMatchStrips * kRun + piece.rows - 1};
            const StagedWindow staged(covered, kBytes, kPieceBytes, job.step);
            __syncthreads();
            stagePiece<Element>(images, piece);
            staged.copyFrom(elements, Replicate());
            const int origin = staged.offsetOf((x * images.channels + across) * kBytes, y + down);
            const int cells = (piece.cols + kPerCell - 1) / kPerCell;
            if constexpr (Sum::kSubtractsLevel) {
#pragma unroll 1
                for (int first = 0; first < images.channels; ++first)
                    addPiece<Sum>(sums, origin, job.step, {first, cells, images.channels},
                                  piece.rows,
                                  levelsOf<kRun>(images, x, y, (across + first) % images.channels));
            } else {
                addPiece<Sum>(sums, origin, job.step, {0, cells, 1}, piece.rows);
            }
        }
    }
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
        if (x < images.result.cols && y + i < images.result.rows)
            storeAt(images.result.row(y + i), x,
                    job.storesIntegers ? sameBits<float>(sums[i]) : static_cast<float>(sums[i]));
    }
}

} // namespace

cudaError_t launchDirectMatch(const MatchImages& images, Terms terms, cudaStream_t stream)
{
    const int bytes = 1 << sizeShift(images.depth);
    const int tileRows = kMatchStrips * matchRunFor(bytes);
    const int pieceCols =
        std::min(images.templ.cols * images.channels, kPieceSide * kCellBytes / bytes);
    const DirectJob job{images,
                        stagingStep(stagedElements(pieceCols, images.channels, bytes) * bytes),
                        terms == Terms::IntegerProducts};
    const int stagedRows = tileRows + std::min(images.templ.rows, kPieceSide) - 1;
    const LaunchShape shape{gridOf(divideUp(images.result.cols, kMatchTileCols),
                                   divideUp(images.result.rows, tileRows)),
                            dim3(kMatchTileCols, kMatchStrips),
                            static_cast<size_t>(kPieceBytes + job.step * stagedRows)};
    if (images.depth == DEPTH_8U)
        return launch<directMatchKernel<ByteProducts>>(withoutOverlap(shape), stream, job);
    if (terms == Terms::CentredProducts)
        return launch<directMatchKernel<CentredProducts>>(withoutOverlap(shape), stream, job);
    return terms == Terms::SquaredDifferences
               ? launch<directMatchKernel<FloatDifferences>>(withoutOverlap(shape), stream, job)
               : launch<directMatchKernel<FloatProducts>>(withoutOverlap(shape), stream, job);
}

} // namespace cv::warpcv::detail
