// SPDX-License-Identifier: Apache-2.0
// The map skeleton for operations that treat every element alike, whatever its channel.
//
// An operation is a functor from two numbers to one, and defines their type as Number. The second
// operand comes from an image or a constant; a unary operation ignores it. Each thread's run is
// aligned in the output, so that ROIs keep their vectorised accesses.
#pragma once

#include "device/access/element_run.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"

namespace cv::warpcv::device {

constexpr int kElementThreads = 256;

/// A constant for each channel, repeated so that a run can be read starting at any channel.
template <class Number>
class ChannelPattern {
public:
    __host__ __device__ ChannelPattern(const double* values, int channels)
        : inThirds_(channels == 3)
    {
        for (int i = 0; i < kEntries; ++i)
            values_[i] = static_cast<Number>(values[i % channels]);
    }

    template <int Length>
    __device__ __forceinline__ Array<Number, Length> at(int x) const
    {
        // A multiple of both periods, so that a negative x keeps its phase.
        constexpr int kWholePeriods = 12 * Length;
        const unsigned positive = x + kWholePeriods;
        const Number* from = values_ + (inThirds_ ? positive % 3 : positive % 4);
        const Array<Number, 4> first{from[0], from[1], from[2], from[3]};
        Array<Number, Length> run;
#pragma unroll
        for (int i = 0; i < Length; ++i)
            run[i] = inThirds_ ? first[i % 3] : first[i % 4];
        return run;
    }

private:
    static constexpr int kEntries = 2 * kMaxChannels - 1;
    Number values_[kEntries];
    bool inThirds_;
};

/// Second is Elements, a ChannelPattern or, for FourBytes, a BytePattern.
template <class Operation, class Second>
struct ElementJob {
    Elements first;
    Second second;
    Elements out;
    Mask mask;
    bool zeroOutsideMask;
    int count; ///< The number of elements in a row.
    unsigned rows;
    bool backwards;
    bool aligned; ///< Every row of every image starts and ends on a multiple of four elements.
    Operation operation;
};

template <class In, class Out, bool Masked, class Operation, class Second>
class ElementMap {
    using Number = typename Operation::Number;
    static constexpr bool kTwoImages = std::is_same_v<Second, Elements>;

    static constexpr int kWidePixel = 4;

    /// A run is long enough for the loads in flight to saturate the memory system. A second store
    /// for each thread costs up to 10%, which pays off only for bytes and in generic kernels.
    __host__ __device__ static constexpr int runLength()
    {
        constexpr int kByReads = 32 / (sizeof(In) * (kTwoImages && !kIsAnyElement<In> ? 2 : 1));
        constexpr int kByWrites = (kIsAnyElement<Out> || sizeof(Out) == 1 ? 32 : 16) / sizeof(Out);
        return kByReads < kByWrites ? kByReads : kByWrites;
    }

public:
    using Job = ElementJob<Operation, Second>;
    static constexpr int kRun = runLength();

    __device__ static void run(const Job& job)
    {
        const unsigned across = job.backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
        const unsigned down = job.backwards ? gridDim.y * gridDim.z - 1 - tileY() : tileY();
        const unsigned y = down * blockDim.y + threadIdx.y;
        const int x =
            static_cast<int>(across * blockDim.x + threadIdx.x) * kRun - alignmentShift(job.out, y);
        waitForPreviousKernel();
        if (y >= job.rows || x >= job.count)
            return;

        const bool masked = Masked && job.mask.data != nullptr;
        const auto select = [&] { return selectByMask<kRun>(job.mask, x, y, job.count); };
        // For wide pixels, not reading what is unselected saves more than the wait for the mask.
        const bool maskFirst = masked && job.mask.group >= kWidePixel && !job.zeroOutsideMask;
        Selection<kRun> selected = maskFirst ? select() : 0;
        if (maskFirst && selected == 0)
            return;
        const InputRun<In, kRun> first(job.first, x, y, job.count);
        InputRun<In, kRun> second;
        if constexpr (kTwoImages)
            second = {job.second, x, y, job.count};
        if (masked && !maskFirst)
            selected = select();
        if (masked && selected == 0 && !job.zeroOutsideMask)
            return;

        OutputRun<Out, kRun> out(job.out, apply(job.operation, first.template as<Number>(),
                                                secondNumbers(job, second, x)));
        if (masked && selected != kWholeRun<kRun>) {
            if (!job.zeroOutsideMask)
                return out.writeSelected(selected, x, y);
            out.clearUnselected(selected);
        }
        out.write(x, y, job.count);
    }

protected:
    template <int Length>
    __device__ __forceinline__ static auto secondNumbers(const Job& job,
                                                         const InputRun<In, Length>& second, int x)
    {
        if constexpr (kTwoImages)
            return second.template as<Number>();
        else if constexpr (std::is_same_v<Second, BytePattern>)
            return patternAt<Length>(job.second, x);
        else
            return job.second.template at<Length>(x);
    }

    template <int Count>
    __device__ __forceinline__ static Array<Number, Count>
    apply(const Operation& operation, Array<Number, Count> a, const Array<Number, Count>& b)
    {
#pragma unroll
        for (int i = 0; i < Count; ++i)
            a[i] = operation(a[i], b[i]);
        return a;
    }

private:
    /// How many elements before row `y` its first run starts, so that the stores are aligned.
    __device__ static int alignmentShift(const Elements& out, unsigned y)
    {
        static_assert(kIsAnyElement<Out> || sizeof(Out) <= 4);
        const int shift = kIsAnyElement<Out> ? sizeShift(out.depth) : sizeof(Out) / 2;
        const uint32_t width = min(kRun << shift, 16);
        return static_cast<int>((misalignment(out.row(y), 16) & (width - 1)) >> shift);
    }
};

/// The light form of ElementMap, without a mask. Its runs are short and start with the row. They
/// are vectorised if all the images are aligned, and otherwise each element is moved by itself.
template <class In, class Out, class Operation, class Second>
class LightElementMap : ElementMap<In, Out, false, Operation, Second> {
    using Map = ElementMap<In, Out, false, Operation, Second>;
    static constexpr bool kTwoImages = std::is_same_v<Second, Elements>;

public:
    using Job = typename Map::Job;
    static constexpr int kRun = 4;

    __device__ static void run(const Job& job)
    {
        const unsigned y = tileY() * blockDim.y + threadIdx.y;
        const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) * kRun;
        waitForPreviousKernel();
        if (y >= job.rows || x >= job.count)
            return;
        if (job.aligned)
            map(job, x, y, std::true_type());
        else
            map(job, x, y, std::false_type());
    }

private:
    template <class Vectorised>
    __device__ __forceinline__ static void map(const Job& job, int x, unsigned y, Vectorised how)
    {
        const InputRun<In, kRun> first(job.first, x, y, job.count, how);
        InputRun<In, kRun> second;
        if constexpr (kTwoImages)
            second = {job.second, x, y, job.count, how};
        const OutputRun<Out, kRun> out(
            job.out, Map::apply(job.operation, first.template as<typename Operation::Number>(),
                                Map::secondNumbers(job, second, x)));
        out.write(x, y, job.count, how);
    }
};

} // namespace cv::warpcv::device
