// SPDX-License-Identifier: Apache-2.0
// The skeleton of a pointwise operation, which maps each position (usually a pixel) independently.
//
// An operation is a functor that takes an Array for each plane: its inputs by const reference and
// then its outputs by reference. A thread handles a run of positions with vectorised accesses. It
// takes single positions at the ends of a row, in a small image, and if the planes cannot all be
// aligned.
//
// If an operation defines tableEntry(i), its 256 values are put in shared memory for lookUp(i). If
// tableEntry() reads global memory, the operation must define kLoadedTables, the number of tables.
#pragma once

#include "device/access/shared_table.cuh"
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"

namespace cv::warpcv::device {

constexpr int kMapThreads = 256;

template <class Operation, class PlaneType, int Planes>
struct MapJob {
    PlaneType planes[Planes];
    unsigned cols, rows;
    unsigned positionsPerThread; ///< Either Map::kRun or 1.

    /// The first threads of a row take its vectorised runs, which start at `head`. The others take
    /// one position each, before and after the runs. With no runs, a thread's positions are
    /// strided.
    unsigned runs, head;
    Operation operation;
};

template <class Operation, class = void>
inline constexpr int kLoadedMapTables = 0;

template <class Operation>
inline constexpr int kLoadedMapTables<Operation, std::void_t<decltype(Operation::kLoadedTables)>> =
    Operation::kLoadedTables;

template <class Operation, class = void>
inline constexpr size_t kMapTableBytes = 0;

template <class Operation>
inline constexpr size_t kMapTableBytes<Operation, std::void_t<decltype(&Operation::tableEntry)>> =
    (kLoadedMapTables<Operation> > 1 ? kLoadedMapTables<Operation> : 1) * kMapTableEntries *
    sizeof(std::declval<Operation>().tableEntry(0));

/// The whole block must call this.
template <class Operation>
__device__ void fillMapTable(const Operation& operation)
{
    auto* table = reinterpret_cast<decltype(operation.tableEntry(0))*>(sharedBytes());
    if constexpr (kLoadedMapTables<Operation> != 0)
        waitForPreviousKernel();
    constexpr int kEntries = kMapTableBytes<Operation> / sizeof *table;
    for (int i = threadInBlock(); i < kEntries; i += blockThreads())
        table[i] = operation.tableEntry(i);
    __syncthreads();
}

/// One plane's share of a thread's work. Parameter is the type by which the operation takes it.
template <class Parameter, int Length>
class MapOperand {
    using Value = std::decay_t<Parameter>;
    using Run = Array<Value, Length>;
    static constexpr int kElementBytes = sizeof(typename Value::Element);

public:
    static constexpr bool kIsInput = std::is_const_v<std::remove_reference_t<Parameter>>;
    /// Inputs with elements of 4 bytes or more may be misaligned: scalar loads of them coalesce in
    /// L1, so the other planes stay vectorised.
    static constexpr bool kNeedsAlignedRuns = !kIsInput || kElementBytes < 4;

    __device__ MapOperand(uint8_t* row, unsigned x) : address_(row + size_t{x} * sizeof(Value)) {}

    __device__ Parameter operator[](int i) { return run_[i]; }

    __device__ void load()
    {
        if constexpr (kIsInput)
            run_ = isAligned() ? loadAligned<Run>(address_)
                               : loadAligned<Run, kElementBytes>(address_);
    }

    __device__ void prefetch() const
    {
        constexpr size_t kSector = 32;
#pragma unroll
        for (size_t byte = 0; kIsInput && byte < sizeof(Run); byte += kSector)
            device::prefetch(address_ + byte);
    }

    __device__ void store() const
    {
        if constexpr (!kIsInput) {
            if (isAligned())
                storeAligned(address_, run_);
            else
                storeAligned<Run, kElementBytes>(address_, run_);
        }
    }

private:
    __device__ bool isAligned() const
    {
        constexpr int kWidth = accessWidth(sizeof(Run));
        return (Length > 1 && kNeedsAlignedRuns) || kWidth == kElementBytes ||
               misalignment(address_, kWidth) == 0;
    }

    uint8_t* address_;
    Run run_{};
};

template <class Operation, class Call = decltype(&Operation::operator())>
class Map;

template <class Operation, class Owner, class... Parameters>
class Map<Operation, void (Owner::*)(Parameters...) const> {
    /// A run is long enough for the loads in flight to saturate the memory system, unless a warp's
    /// stores would then be so far apart that they write half sectors to L2.
    __host__ __device__ static constexpr int runLength()
    {
        constexpr size_t kRead =
            ((MapOperand<Parameters, 1>::kIsInput ? sizeof(Parameters) : 0) + ...);
        int length = 1;
        while (
            length < 16 && length * kRead < 24 &&
            ((MapOperand<Parameters, 1>::kIsInput || 2 * length * sizeof(Parameters) <= 24) && ...))
            length *= 2;
        return length;
    }

public:
    static constexpr int kPlanes = sizeof...(Parameters);
    static constexpr int kInputs = (int{MapOperand<Parameters, 1>::kIsInput} + ...);
    static constexpr int kRun = runLength();

    /// For each plane, the bytes in a position and the alignment that its runs need.
    static constexpr int kPositionBytes[] = {sizeof(Parameters)...};
    static constexpr int kRunAlignment[] = {(MapOperand<Parameters, kRun>::kNeedsAlignedRuns
                                                 ? accessWidth(kRun * sizeof(Parameters))
                                                 : 1)...};

    template <class Job>
    __device__ static void run(const Job& job)
    {
        if constexpr (kMapTableBytes<Operation> != 0)
            fillMapTable(job.operation);
        const unsigned y = tileY() * blockDim.y + threadIdx.y;
        const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
        waitForPreviousKernel();
        if (y >= job.rows)
            return;
        constexpr std::index_sequence_for<Parameters...> kEachPlane;
        if (kRun == 1 || job.positionsPerThread == 1) {
            if (thread < job.cols)
                applyAt<1>(job, thread, y, kEachPlane);
            return;
        }
        if (thread < job.runs)
            return applyAt<kRun>(job, job.head + thread * kRun, y, kEachPlane);
        const unsigned single = thread - job.runs;
        unsigned first = single < job.head ? single : single + job.runs * kRun;
        unsigned end = first + 1;
        if (job.runs == 0) {
            if ((thread + 1) * kRun <= job.cols)
                prefetchAt(job, thread * kRun, y, kEachPlane);
            first = blockIdx.x * blockDim.x * kRun + threadIdx.x;
            end = first + kRun * blockDim.x;
        }
#pragma unroll 1
        for (unsigned at = first; at < min(end, job.cols); at += blockDim.x)
            applyAt<1>(job, at, y, kEachPlane);
    }

private:
    template <int Length, class Job, size_t... Index>
    __device__ static void applyAt(const Job& job, unsigned x, unsigned y,
                                   std::index_sequence<Index...> /*planes*/)
    {
        apply<Length>(job.operation,
                      MapOperand<Parameters, Length>(job.planes[Index].row(y), x)...);
    }

    template <class Job, size_t... Index>
    __device__ static void prefetchAt(const Job& job, unsigned x, unsigned y,
                                      std::index_sequence<Index...> /*planes*/)
    {
        (MapOperand<Parameters, kRun>(job.planes[Index].row(y), x).prefetch(), ...);
    }

    template <int Length, class... Operands>
    __device__ static void apply(const Operation& operation, Operands... operands)
    {
        (operands.load(), ...);
#pragma unroll
        for (int i = 0; i < Length; ++i)
            operation(operands[i]...);
        (operands.store(), ...);
    }
};

} // namespace cv::warpcv::device
