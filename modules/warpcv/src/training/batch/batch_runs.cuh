// SPDX-License-Identifier: Apache-2.0
// The map skeleton for a batch. A thread processes the same run in several rows, so that it looks
// up per-channel parameters only once.
#pragma once

#include "device/access/element_run.cuh"
#include "device/core/dependent_launch.cuh"
#include "training/batch/batch_image.cuh"

namespace cv::warpcv::device {

constexpr int kBatchTileThreads = 256;

template <class T, int Length, int Rows>
class BatchRuns {
public:
    static constexpr int kLength = Length;
    static constexpr int kRows = Rows;

    template <class Job>
    __device__ explicit BatchRuns(const Job& job)
        : image_(job.plane()), depth_(job.layout.depth), channels_(job.layout.channels),
          x_((job.tileColumn() * blockWidth() + threadX()) * Length),
          y_(job.tileRow() * blockHeight() * Rows + threadY())
    {
    }

    /// The start of the run, in elements.
    __device__ int x() const { return x_; }

    /// The channel of the run's element `i`, whether the layout is interleaved or planar.
    __device__ unsigned channel(int i) const
    {
        const unsigned at = x_ + i;
        return blockIdx.y + (channels_ == 3 ? at % 3 : at & (channels_ - 1));
    }

    /// Writes `change(numbers, y)` to the run in each row. With no source, the numbers are 0.
    template <class Number, class Change>
    __device__ __forceinline__ void transform(Change change) const
    {
        transform<Number>([] {}, change);
    }

    /// Also has every thread of the block call `meanwhile()` while its loads are in flight.
    template <class Number, class Meanwhile, class Change>
    __device__ __forceinline__ void transform(Meanwhile meanwhile, Change change) const
    {
        const int count = image_.cols * channels_;
        const Elements src{image_.src, depth_};
        const Elements dst{image_.dst, depth_};
        waitForPreviousKernel();
        const int rows = x_ < count ? image_.rows : 0;
        InputRun<T, Length> runs[Rows];
#pragma unroll
        for (int i = 0; i < Rows; ++i) {
            if (src.data != nullptr && row(i) < rows)
                runs[i] = {src, x_, static_cast<unsigned>(row(i)), count};
        }
        meanwhile();
#pragma unroll
        for (int i = 0; i < Rows; ++i) {
            if (row(i) < rows)
                OutputRun<T, Length>(dst, change(runs[i].template as<Number>(), row(i)))
                    .write(x_, row(i), count);
        }
    }

private:
    __device__ int row(int i) const
    {
        return y_ + i * blockHeight();
    }

    BatchImage image_;
    int depth_, channels_;
    int x_, y_;
};

} // namespace cv::warpcv::device
