// SPDX-License-Identifier: Apache-2.0
// Computes a tile of a warp from a shared-memory copy of the bounding box of its taps.
//
// In global memory, each load along a rotated row touches many cache lines, which L1 serves one at
// a time. The copy also has the border filled in, so that no tap needs a bounds check.
#pragma once

#include "device/access/staged_window.cuh"
#include "device/access/unaligned_load.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/registers.cuh"
#include "device/sampling/warp_interpolation.cuh"
#include "warping/warp/position_bounds.cuh"

namespace cv::warpcv::device {

template <class T, int Channels, int Taps>
class StagedGather {
    using Pixel = Array<T, Channels>;
    using Row = Array<Pixel, Taps>;
    static constexpr int kPixelBytes = sizeof(Pixel);

public:
    __device__ StagedGather(const GatherJob& job, const Window& tile)
        : job_(job), tile_(tile), bordered_(job, Channels)
    {
    }

    /// Returns false, with nothing written, if the box does not fit. The result is block-uniform.
    template <bool FromMaps>
    __device__ bool tryToRun()
    {
        if constexpr (FromMaps) {
            const MapPositions kept = readMapPositions();
            return stageAndSample(boundsOf(kept), 0, [&] { sampleFromMaps(kept); });
        } else {
            // Rounded affine positions are monotonic, so the corners give the extremes. The host
            // has checked that rounding moves perspective positions by less than a pixel.
            const int slack = job_.positions.kind == Positions::Kind::Perspective ? 1 : 0;
            return stageAndSample(boundsOfCorners(), slack, [this] { sampleFromMatrix(); });
        }
    }

private:
    /// A Plain tile only interpolates in the copy. An Edge tile must also test each position
    /// against the image's edge. An Outside tile is all border constant.
    enum class TileKind { Plain, Edge, Outside };

    static constexpr int kMatrixRun = stagedColumns(kPixelBytes, Taps, false);
    static constexpr int kMapRun = stagedColumns(kPixelBytes, Taps, true);
    static constexpr int kMapRows = stagedMapRows(kPixelBytes, Taps);
    using MapPositions = Array<Array<Position, kMapRun>, kMapRows>;

    __device__ int column(int i) const { return tile_.left + threadX() + i * kWarpLanes; }
    __device__ int firstRow() const { return tile_.top + threadY() * job_.rowsPerThread; }
    __device__ int endRow() const
    {
        return min(firstRow() + job_.rowsPerThread, tile_.top + tile_.rows);
    }

    __device__ PositionBounds boundsOfCorners() const
    {
        const int x = tile_.left + (threadIdx.x % 2 == 0 ? 0 : tile_.cols - 1);
        const int y = tile_.top + (threadIdx.x % 4 < 2 ? 0 : tile_.rows - 1);
        const Position corner =
            matrixPositions<1>(job_.positions, {static_cast<float>(x)}, static_cast<float>(y))[0];
        return PositionBounds::of(corner).acrossWarp<4>();
    }

    /// Loads this thread's positions. Pixels beyond the tile are clamped to its last row and
    /// column.
    __device__ MapPositions readMapPositions() const
    {
        MapPositions at;
        const Positions& positions = job_.positions;
        const auto clampedRow = [this](int k) {
            return min(firstRow() + k, tile_.top + tile_.rows - 1);
        };
        const auto clampedColumn = [this](int i) {
            return min(column(i), tile_.left + tile_.cols - 1);
        };
        waitForPreviousKernel();
        if (positions.coding != Positions::Coding::Floats) {
#pragma unroll
            for (int i = 0; i < kMapRows * kMapRun; ++i)
                at[i / kMapRun][i % kMapRun] =
                    readMaps(positions, clampedColumn(i % kMapRun), clampedRow(i / kMapRun));
        } else {
#pragma unroll
            for (int i = 0; i < kMapRun; ++i) {
                const auto& [xs, ys] = positions.maps;
                const uint8_t* x = pinned(xs.data + clampedColumn(i) * positions.mapStride);
                const uint8_t* y = pinned(ys.data + clampedColumn(i) * positions.mapStride);
#pragma unroll
                for (int k = 0; k < kMapRows; ++k)
                    at[k][i] = {load<float>(x + xs.offsetByShortStep(clampedRow(k))),
                                load<float>(y + ys.offsetByShortStep(clampedRow(k)))};
            }
        }
        if (positions.relative) {
#pragma unroll
            for (int i = 0; i < kMapRows * kMapRun; ++i)
                at[i / kMapRun][i % kMapRun] =
                    offsetBy(at[i / kMapRun][i % kMapRun], clampedColumn(i % kMapRun),
                             clampedRow(i / kMapRun));
        }
        return at;
    }

    __device__ static PositionBounds boundsOf(const MapPositions& at)
    {
        PositionBounds bounds = PositionBounds::of(at[0][0]);
#pragma unroll
        for (int i = 1; i < kMapRows * kMapRun; ++i)
            bounds = bounds.with(PositionBounds::of(at[i / kMapRun][i % kMapRun]));
        return bounds.acrossBlock();
    }

    template <class SamplePlainTile>
    __device__ bool stageAndSample(const PositionBounds& bounds, int slack,
                                   SamplePlainTile samplePlainTile)
    {
        if (!stage(bounds, slack))
            return false;
        if (tileKind_ == TileKind::Plain &&
            (kPixelBytes != 3 || (job_.wordAligned && tile_.cols % 4 == 0)))
            samplePlainTile();
        else
            sampleEdgeTile();
        return true;
    }

    __device__ bool stage(const PositionBounds& bounds, int slack)
    {
        if (!bounds.valid())
            return false;
        const auto first = [=](int floor) { return floor - kFloorBias - slack - tapsBefore(Taps); };
        // nudged() may move a negative position up to the next pixel.
        const auto end = [=](int floor) {
            return first(floor) + 2 * slack + Taps + (floor + slack < kFloorBias ? 1 : 0);
        };
        const Window box{first(bounds.left), first(bounds.top),
                         end(bounds.right) - first(bounds.left),
                         end(bounds.bottom) - first(bounds.top)};
        const Window inside = box.clippedTo(job_.src);
        const bool constant = job_.border == Border::Constant;
        if ((constant || job_.asNpp) && (inside.cols <= 0 || inside.rows <= 0)) {
            tileKind_ = TileKind::Outside;
            waitForPreviousKernel();
            return true;
        }
        if (box.rows > job_.stagingRows || stagingStep(box.cols * kPixelBytes) > job_.stagingStep)
            return false;
        // Columns of a border are copied a byte at a time.
        constexpr int kMostBorderBytes = 32;
        if (!constant && (box.cols - max(inside.cols, 0)) * kPixelBytes > kMostBorderBytes)
            return false;

        // The last row and column count as the edge, because NPP's cut-off passes through them.
        const bool inner = min(box.left, box.top) >= 0 && box.left + box.cols < job_.src.cols &&
                           box.top + box.rows < job_.src.rows;
        // Interpolating a constant float border with itself can be off by a rounding error.
        const bool borderBlends = Taps > 1 && !job_.asNpp && (std::is_integral_v<T> || !constant);
        tileKind_ = inner || borderBlends ? TileKind::Plain : TileKind::Edge;
        StagedWindow copy(box, kPixelBytes, kGatherScratchBytes, job_.stagingStep,
                          StagedWindow::skewFor(job_.src));
        constexpr uint32_t kShift = kFloorBias + tapsBefore(Taps);
        origin_ = copy.offsetOf(0, box.top) - (kShift + box.top) * job_.stagingStep -
                  kShift * kPixelBytes;
        if (constant && !inner) {
            copy.fillWith(bordered_.constant());
            copy = copy.part(inside);
        }
        waitForPreviousKernel();
        copy.copyFrom(job_.src, [this](int index, int length) {
            return borderIndex(job_.border, index, length);
        });
        return true;
    }

    __device__ void sampleFromMatrix() const
    {
        Array<float, kMatrixRun> xs;
#pragma unroll
        for (int i = 0; i < kMatrixRun; ++i)
            xs[i] = static_cast<float>(min(column(i), tile_.left + tile_.cols - 1));
        uint8_t* out = pinned(firstOutput());
#pragma unroll 1
        for (int y = firstRow(), end = endRow(); y < end; ++y, out += job_.dst.step)
            makeRun(matrixPositions(job_.positions, xs, static_cast<float>(y)), out);
    }

    __device__ void sampleFromMaps(const MapPositions& at) const
    {
        uint8_t* out = pinned(firstOutput());
#pragma unroll
        for (int k = 0; k < kMapRows; ++k, out += job_.dst.step) {
            if (firstRow() + k < endRow())
                makeRun(at[k], out);
        }
    }

    /// The slow path, for a tile at the source's edge, or with 3-byte output that is not whole
    /// words.
    __device__ void sampleEdgeTile() const
    {
        const Pixel constant = bordered_.constant();
#pragma unroll 1
        for (int x = column(0); x < tile_.left + tile_.cols; x += kWarpLanes) {
            uint8_t* out = job_.dst.row(firstRow()) + x * kPixelBytes;
#pragma unroll 1
            for (int y = firstRow(), end = endRow(); y < end; ++y, out += job_.dst.step) {
                Pixel pixel = constant;
                if (tileKind_ != TileKind::Outside) {
                    const Position at = positionAt(job_.positions, x, y);
                    if (!bordered_.misses(at))
                        pixel = sample({nudged(at.x), nudged(at.y)});
                }
                storeAligned(out, pixel);
            }
        }
    }

    /// Adjusts a negative position in the same way as BorderedSampler.
    __device__ float nudged(float position) const
    {
        if (Taps == 1)
            return truncf(position);
        return job_.asNpp && position > -1.F ? fmaxf(position, 0.F) : position;
    }

    __device__ Pixel sample(Position at) const
    {
        // origin_ has the floors' bias subtracted, so the bias cancels modulo 2^32.
        const uint32_t corner = origin_ +
                                static_cast<uint32_t>(biasedFloor(at.y)) * job_.stagingStep +
                                static_cast<uint32_t>(biasedFloor(at.x)) * kPixelBytes;
        return interpolate<T, Channels, Taps>(
            fractionOf(at.x), fractionOf(at.y), job_.asNpp, [&](int k) {
                // The step is a multiple of 4 bytes, so every row has the same misalignment.
                if constexpr (kCutFromWords<Row>) {
                    const uint32_t words = (corner & ~3U) + k * job_.stagingStep;
                    return readUnaligned<Row>(
                        corner, [=](int i) { return loadShared<uint32_t>(words + 4 * i); });
                } else {
                    return loadShared<Row, accessWidth(kPixelBytes)>(corner + k * job_.stagingStep);
                }
            });
    }

    /// Three-byte pixels are stored as words. In each group of four lanes, the first three store a
    /// word made from their own pixel and the next lane's.
    __device__ static unsigned placeInQuad()
    {
        return kPixelBytes == 3 ? threadIdx.x % 4 : 0;
    }

    __device__ uint8_t* firstOutput() const
    {
        return job_.dst.row(firstRow()) + column(0) * kPixelBytes + placeInQuad();
    }

    template <int Run>
    __device__ void makeRun(const Array<Position, Run>& at, uint8_t* out) const
    {
        Array<Pixel, Run> run;
#pragma unroll
        for (int i = 0; i < Run; ++i)
            run[i] = sample(at[i]);
#pragma unroll
        for (int i = 0; i < Run; ++i, out += kWarpLanes * kPixelBytes) {
            const bool isInTile = column(i) < tile_.left + tile_.cols;
            if constexpr (kPixelBytes == 3) {
                const uint32_t own =
                    permuteBytes(permuteBytes(run[i][0], run[i][1], 0x40), run[i][2], 0x410);
                const uint32_t next = __shfl_down_sync(kEveryLane, own, 1);
                if (isInTile && placeInQuad() != 3)
                    store(out, permuteBytes(own, next, 0x654210U >> 4 * placeInQuad() & 0xFFFF));
            } else if (isInTile) {
                storeAligned(out, run[i]);
            }
        }
    }

    const GatherJob& job_;
    Window tile_;
    BorderedSampler<T, Channels, Taps> bordered_;
    TileKind tileKind_ = TileKind::Plain;
    uint32_t origin_ = 0;
};

} // namespace cv::warpcv::device
