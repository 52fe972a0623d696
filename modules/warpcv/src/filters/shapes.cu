// SPDX-License-Identifier: Apache-2.0
// Erosion and dilation by any shape, in a time that follows the number of its runs and not its
// area. shape_args.hpp describes the method. The kernel works on words, whatever elements they
// hold.
#include "device/access/column_writer.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/skeletons/stencil_source.cuh"
#include "filters/filters_launch.hpp"
#include "filters/packed_extremes.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class T, StencilOp Kind>
class ShapeTile {
    using Extreme = PackedExtreme<T, Kind>;
    static constexpr int kBytes = ShapeJob::kBytesPerThread;
    static constexpr int kWords = kBytes / 4;
    static constexpr int kRows = ShapeJob::kRowsPerThread;

public:
    __device__ explicit ShapeTile(const ShapeJob& job)
        : job_(job), around_(job.around), pixelBytes_(around_.channels * int{sizeof(T)})
    {
        const int pixels = blockWidth() * kBytes / pixelBytes_;
        const int rows = blockHeight() * kRows;
        tile_ = Window{static_cast<int>(blockIdx.x) * pixels, static_cast<int>(tileY()) * rows,
                       pixels, rows}
                    .clippedTo(around_.src);
#pragma unroll
        for (uint32_t& word : packed_)
            word = Extreme::identity().word();
    }

    __device__ __forceinline__ void run()
    {
        waitForPreviousKernel();
        if (tile_.rows <= 0)
            return;
#pragma unroll 1
        for (int i = 0; i < job_.stepCount;) {
            // Staging needs many registers, so the results are packed meanwhile.
            stage(stepAt(i));
            Results results;
#pragma unroll
            for (int w = 0; w < kRows * kWords; ++w)
                results[w] = Extreme::of(packed_[w]);
#pragma unroll 1
            for (++i; i < job_.stepCount; ++i) {
                const ShapeStep step = stepAt(i);
                if (step.action == ShapeStep::Action::Stage)
                    break;
                if (step.action == ShapeStep::Action::Take)
                    take(step, results);
                else
                    grow(step.count);
            }
#pragma unroll
            for (int w = 0; w < kRows * kWords; ++w)
                packed_[w] = results[w].word();
        }
        write();
    }

private:
    using Results = Array<Extreme, kRows * kWords>;

    __device__ ShapeStep stepAt(int i) const
    {
        return job_.farSteps == nullptr ? job_.nearSteps[i] : loadAt<ShapeStep>(job_.farSteps, i);
    }

    __device__ __forceinline__ void stage(const ShapeStep& piece)
    {
        const Window window{tile_.left - around_.anchorX + piece.x,
                            tile_.top - around_.anchorY + piece.y,
                            tile_.cols + min(job_.pieceCols, around_.cols - piece.x) - 1,
                            tile_.rows + min(job_.pieceRows, around_.rows - piece.y) - 1};
        const StagedWindow staged(window, pixelBytes_, 0, job_.stagingStep,
                                  StagedWindow::skewFor(around_.src));
        __syncthreads();
        stageWithBorders(staged, window, around_);
        origin_ = staged.offsetOf(window.left * pixelBytes_ + threadX() * kBytes,
                                  window.top + threadY() * kRows);
        stagedRows_ = window.rows;
    }

    /// Each round overwrites only chunks that later rounds do not read.
    __device__ __forceinline__ void grow(int by)
    {
        constexpr int kBatch = 3;
        using Chunk = Pack<uint32_t, kStagingChunk / 4>;
        stagedRows_ -= by;
        const int end = stagedRows_ * job_.stagingStep;
        const int stride = blockThreads() * kStagingChunk;
#pragma unroll 1
        for (int first = 0; first < end; first += kBatch * stride) {
            const int own = first + threadInBlock() * kStagingChunk;
            Chunk chunks[kBatch];
#pragma unroll
            for (int i = 0; i < kBatch && own + i * stride < end; ++i) {
                chunks[i] = *sharedArray<Chunk>(own + i * stride);
                const Chunk below = *sharedArray<Chunk>(own + i * stride + by * job_.stagingStep);
#pragma unroll
                for (int w = 0; w < kStagingChunk / 4; ++w) {
                    uint32_t& word = chunks[i].elements[w];
                    word = Extreme::of(word).with(Extreme::of(below.elements[w])).word();
                }
            }
            __syncthreads();
#pragma unroll
            for (int i = 0; i < kBatch && own + i * stride < end; ++i)
                *sharedArray<Chunk>(own + i * stride) = chunks[i];
        }
        __syncthreads();
    }

    __device__ __forceinline__ void take(const ShapeStep& runs, Results& results) const
    {
        int offset = origin_ + runs.y * job_.stagingStep + runs.x * pixelBytes_;
#pragma unroll 1
        for (int i = 0; i < runs.count; ++i, offset += pixelBytes_) {
#pragma unroll
            for (int row = 0; row < kRows; ++row) {
                const uint32_t* words =
                    sharedArray<uint32_t>((offset & -4) + row * job_.stagingStep);
                const auto taken = readUnaligned<Words<kBytes>>(sizeof(T) == 4 ? 0 : offset,
                                                                [=](int w) { return words[w]; });
#pragma unroll
                for (int w = 0; w < kWords; ++w)
                    results[row * kWords + w] =
                        results[row * kWords + w].with(Extreme::of(taken[w]));
            }
        }
    }

    __device__ __forceinline__ void write() const
    {
        constexpr int kElements = kBytes / sizeof(T);
        const int x = tile_.left * around_.channels + threadX() * kElements;
        const int y = threadY() * kRows;
        if (x >= around_.rowElements())
            return;
        ColumnWriter<T, kElements> writer(around_.dst, x, tile_.top + y, around_.rowElements());
#pragma unroll
        for (int row = 0; row < kRows && y + row < tile_.rows; ++row) {
            Words<kBytes> words;
#pragma unroll
            for (int w = 0; w < kWords; ++w)
                words[w] = packed_[row * kWords + w];
            writer.write(words);
        }
    }

    const ShapeJob& job_;
    const Neighbourhood& around_;
    int pixelBytes_;
    Window tile_{};
    int origin_ = 0; ///< Of this thread's first tap in shared memory.
    int stagedRows_ = 0;
    uint32_t packed_[kRows * kWords] = {};
};

template <class T, StencilOp Kind>
__global__ void __launch_bounds__(ShapeJob::kMaxThreads, 3)
    shapeKernel(const __grid_constant__ ShapeJob job)
{
    ShapeTile<T, Kind>(job).run();
}

} // namespace

cudaError_t launchShape(const ShapeJob& job, StencilOp op, const LaunchShape& shape,
                        cudaStream_t stream)
{
    return visitDepths<uint8_t, int8_t, uint16_t, int16_t, __half, float>(
        job.around.depth, [&](auto element) {
            using T = decltype(element);
            return op == StencilOp::Minimum
                       ? launch<shapeKernel<T, StencilOp::Minimum>>(shape, stream, job)
                       : launch<shapeKernel<T, StencilOp::Maximum>>(shape, stream, job);
        });
}

} // namespace cv::warpcv::detail
