// SPDX-License-Identifier: Apache-2.0
// The map skeleton over a batch. A thread takes the same run of several rows, so that it looks up
// what depends on the channel only once.
#pragma once

#include "device/batch.cuh"
#include "device/dependent_launch.cuh"
#include "device/element_run.cuh"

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

    /// In elements.
    __device__ int x() const { return x_; }

    /// That of the run's element `i`, in either layout.
    __device__ unsigned channel(int i) const
    {
        const unsigned at = x_ + i;
        return blockIdx.y + (channels_ == 3 ? at % 3 : at & (channels_ - 1));
    }

    /// Writes `change(numbers, y)` to each of the rows. With no source, the numbers are 0.
    template <class Number, class Change>
    __device__ __forceinline__ void transform(Change change) const
    {
        transform<Number>([] {}, change);
    }

    /// Every thread of the block calls `meanwhile()` while its rows are on their way.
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
