// SPDX-License-Identifier: Apache-2.0
// A warp's tile, from a copy of the box around its taps.
//
// A turned row of pixels touches many cache lines with each load, which the L1 cache serves one at
// a time. The copy also has the border filled in, so that no tap needs a test.
#pragma once

#include "device/dependent_launch.cuh"
#include "device/interpolation.cuh"
#include "device/position_bounds.cuh"
#include "device/registers.cuh"
#include "device/staged_window.cuh"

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

    /// False, with nothing written, if the box does not fit. The whole block agrees on that.
    template <bool FromMaps>
    __device__ bool tryToRun()
    {
        if constexpr (FromMaps) {
            const MapPositions kept = readMapPositions();
            return stageAndWalk(boundsOf(kept), 0, [&] { walkMaps(kept); });
        } else {
            // Rounded affine positions are monotonic, so the corners' are the extremes. The host
            // has checked that perspective ones stray by less than a pixel.
            const int slack = job_.positions.kind == Positions::Kind::Perspective ? 1 : 0;
            return stageAndWalk(boundsOfCorners(), slack, [this] { walkMatrix(); });
        }
    }

private:
    /// Plain: interpolating in the copy is all there is to do.
    enum class Reach { Plain, Edge, Outside };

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

    /// Pixels beyond the tile repeat its last.
    __device__ MapPositions readMapPositions() const
    {
        MapPositions at;
        const Positions& positions = job_.positions;
        const auto heldRow = [this](int k) {
            return min(firstRow() + k, tile_.top + tile_.rows - 1);
        };
        const auto heldColumn = [this](int i) {
            return min(column(i), tile_.left + tile_.cols - 1);
        };
        waitForPreviousKernel();
#pragma unroll
        for (int i = 0; i < kMapRun; ++i) {
            const auto& [xs, ys] = positions.maps;
            const uint8_t* x = pinned(xs.data + heldColumn(i) * positions.mapStride);
            const uint8_t* y = pinned(ys.data + heldColumn(i) * positions.mapStride);
#pragma unroll
            for (int k = 0; k < kMapRows; ++k)
                at[k][i] = {load<float>(x + xs.offsetByShortStep(heldRow(k))),
                            load<float>(y + ys.offsetByShortStep(heldRow(k)))};
        }
        if (positions.relative) {
#pragma unroll
            for (int i = 0; i < kMapRows * kMapRun; ++i)
                at[i / kMapRun][i % kMapRun] = offsetBy(
                    at[i / kMapRun][i % kMapRun], heldColumn(i % kMapRun), heldRow(i / kMapRun));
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

    template <class PlainWalk>
    __device__ bool stageAndWalk(const PositionBounds& bounds, int slack, PlainWalk walk)
    {
        if (!stage(bounds, slack))
            return false;
        if (reach_ == Reach::Plain && tile_.cols == kWarpLanes * job_.columnsPerThread &&
            (kPixelBytes != 3 || job_.wordAligned))
            walk();
        else
            walkEdge();
        return true;
    }

    __device__ bool stage(const PositionBounds& bounds, int slack)
    {
        if (!bounds.valid())
            return false;
        const auto first = [=](int floor) { return floor - kFloorBias - slack - tapsBefore(Taps); };
        // A negative position may be moved up to the next pixel.
        const auto end = [=](int floor) {
            return first(floor) + 2 * slack + Taps + (floor + slack < kFloorBias ? 1 : 0);
        };
        const Window box{first(bounds.left), first(bounds.top),
                         end(bounds.right) - first(bounds.left),
                         end(bounds.bottom) - first(bounds.top)};
        const Window inside = box.clippedTo(job_.src);
        const bool constant = job_.border == Border::Constant;
        if ((constant || job_.asNpp) && (inside.cols <= 0 || inside.rows <= 0)) {
            reach_ = Reach::Outside;
            waitForPreviousKernel();
            return true;
        }
        if (box.rows > job_.stagingRows || stagingStep(box.cols * kPixelBytes) > job_.stagingStep)
            return false;

        // The last pixels count as the edge, because NPP's cut runs through them.
        const bool inner = min(box.left, box.top) >= 0 && box.left + box.cols < job_.src.cols &&
                           box.top + box.rows < job_.src.rows;
        // A blend of one float with itself can be off by a rounding.
        const bool borderBlends = Taps > 1 && !job_.asNpp && (std::is_integral_v<T> || !constant);
        reach_ = inner || borderBlends ? Reach::Plain : Reach::Edge;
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

    __device__ void walkMatrix() const
    {
        Array<float, kMatrixRun> xs;
#pragma unroll
        for (int i = 0; i < kMatrixRun; ++i)
            xs[i] = static_cast<float>(column(i));
        uint8_t* out = pinned(firstOutput());
#pragma unroll 1
        for (int y = firstRow(), end = endRow(); y < end; ++y, out += job_.dst.step)
            makeRun(matrixPositions(job_.positions, xs, static_cast<float>(y)), out);
    }

    __device__ void walkMaps(const MapPositions& at) const
    {
        uint8_t* out = pinned(firstOutput());
#pragma unroll
        for (int k = 0; k < kMapRows; ++k, out += job_.dst.step) {
            if (firstRow() + k < endRow())
                makeRun(at[k], out);
        }
    }

    /// For a tile at the edge of either image.
    __device__ void walkEdge() const
    {
        const Pixel constant = bordered_.constant();
#pragma unroll 1
        for (int x = column(0); x < tile_.left + tile_.cols; x += kWarpLanes) {
            uint8_t* out = job_.dst.row(firstRow()) + x * kPixelBytes;
#pragma unroll 1
            for (int y = firstRow(), end = endRow(); y < end; ++y, out += job_.dst.step) {
                Pixel pixel = constant;
                if (reach_ != Reach::Outside) {
                    const Position at = positionAt(job_.positions, x, y);
                    if (!bordered_.misses(at))
                        pixel = sample({nudged(at.x), nudged(at.y)});
                }
                storeWords(out, pixel);
            }
        }
    }

    /// What BorderedSampler does with a negative position.
    __device__ float nudged(float position) const
    {
        if (Taps == 1)
            return truncf(position);
        return job_.asNpp && position > -1.F ? fmaxf(position, 0.F) : position;
    }

    __device__ Pixel sample(Position at) const
    {
        // The bias is in the origin, and wraps away.
        const uint32_t corner = origin_ +
                                static_cast<uint32_t>(biasedFloor(at.y)) * job_.stagingStep +
                                static_cast<uint32_t>(biasedFloor(at.x)) * kPixelBytes;
        return interpolate<T, Channels, Taps>(
            fractionOf(at.x), fractionOf(at.y), job_.asNpp, [&](int k) {
                // The step is whole words, so every row is cut at the same place.
                if constexpr (kCutFromWords<Row>) {
                    const uint32_t words = (corner & ~3U) + k * job_.stagingStep;
                    return readUnaligned<Row>(
                        corner, [=](int i) { return loadShared<uint32_t>(words + 4 * i); });
                } else {
                    return loadShared<Row, accessWidth(kPixelBytes)>(corner + k * job_.stagingStep);
                }
            });
    }

    /// Three-byte pixels leave as words: four lanes have three, each made of one pixel and the
    /// next.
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
            if constexpr (kPixelBytes == 3) {
                const uint32_t own =
                    permuteBytes(permuteBytes(run[i][0], run[i][1], 0x40), run[i][2], 0x410);
                const uint32_t next = __shfl_down_sync(kEveryLane, own, 1);
                if (placeInQuad() != 3)
                    store(out, permuteBytes(own, next, 0x654210U >> 4 * placeInQuad() & 0xFFFF));
            } else {
                storeWords(out, run[i]);
            }
        }
    }

    const GatherJob& job_;
    Window tile_;
    BorderedSampler<T, Channels, Taps> bordered_;
    Reach reach_ = Reach::Plain;
    uint32_t origin_ = 0;
};

} // namespace cv::warpcv::device
