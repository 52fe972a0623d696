// SPDX-License-Identifier: Apache-2.0
// The skeleton of an operation on each position by itself.
//
// An operation is a functor that takes an Array for each plane: its inputs by const reference and
// then its outputs by reference. A thread handles a run of positions with wide accesses. Where no
// start aligns every plane for those, and at the ends of a row, it takes one position at a time.
//
// An operation that defines tableEntry(i) finds those 256 values again with lookUp(i). If it
// reads them from memory, it says for how many tables in kLoadedTables.
#pragma once

#include "device/array.cuh"
#include "device/dependent_launch.cuh"
#include "device/threads.cuh"

#include <algorithm>
#include <optional>
#include <utility>

namespace cv::warpcv::device {

constexpr int kMapThreads = 256;
constexpr int kMapTableEntries = 256;

template <class Operation, class PlaneType, int Planes>
struct MapJob {
    PlaneType planes[Planes];
    unsigned cols, rows;
    bool wide;
    unsigned lead; ///< How many positions before a row its first run starts.
    Operation operation;
};

template <class Entry>
__device__ __forceinline__ Entry lookUp(uint8_t index, int table = 0)
{
    return reinterpret_cast<const Entry*>(sharedBytes())[table * kMapTableEntries + index];
}

template <class Operation, class = void>
inline constexpr int kLoadedMapTables = 0;

template <class Operation>
inline constexpr int kLoadedMapTables<Operation, std::void_t<decltype(Operation::kLoadedTables)>> =
    Operation::kLoadedTables;

template <class Operation, class = void>
inline constexpr size_t kMapTableBytes = 0;

template <class Operation>
inline constexpr size_t kMapTableBytes<Operation, std::void_t<decltype(&Operation::tableEntry)>> =
    std::max(kLoadedMapTables<Operation>, 1) * kMapTableEntries *
    sizeof(std::declval<Operation>().tableEntry(0));

/// One plane's share of a thread's work. Parameter is the type by which the operation takes it.
template <class Parameter, int Length>
class MapOperand {
    using Value = std::decay_t<Parameter>;
    using Run = Array<Value, Length>;
    static constexpr int kElementBytes = sizeof(typename Value::Element);

public:
    static constexpr bool kIsInput = std::is_const_v<std::remove_reference_t<Parameter>>;
    /// L1 gathers loads of a word each, so they need not keep the other planes from wide accesses.
    static constexpr bool kNeedsAlignedRuns = !kIsInput || kElementBytes < 4;

    __device__ MapOperand(uint8_t* row, unsigned x) : address_(row + size_t{x} * sizeof(Value)) {}

    __device__ Parameter operator[](int i) { return run_[i]; }

    __device__ void load()
    {
        if constexpr (kIsInput)
            run_ = isAligned() ? loadWords<Run>(address_) : loadWords<Run, kElementBytes>(address_);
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
                storeWords(address_, run_);
            else
                storeWords<Run, kElementBytes>(address_, run_);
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
    /// Enough loads in flight to fill the memory system, unless the stores would get so sparse
    /// that L2 is sent half sectors.
    static constexpr int runLength()
    {
        constexpr size_t kRead =
            ((MapOperand<Parameters, 1>::kIsInput ? sizeof(Parameters) : 0) + ...);
        constexpr size_t kWidestWritten =
            std::max({MapOperand<Parameters, 1>::kIsInput ? 0 : sizeof(Parameters)...});
        int length = 1;
        while (length < 16 && length * kRead < 24 && 2 * length * kWidestWritten <= 24)
            length *= 2;
        return length;
    }

public:
    static constexpr int kPlanes = sizeof...(Parameters);
    static constexpr int kRun = runLength();

    /// There is one for whole images, and for ROIs of them that start in the same column.
    template <class PlaneType>
    static std::optional<int> leadForWideAccess(const PlaneType* planes)
    {
        for (int head = 0; head < kRun; ++head) {
            const PlaneType* plane = planes;
            if ((alignsRunsFrom<Parameters>(*plane++, head) && ...))
                return (kRun - head) % kRun;
        }
        return std::nullopt;
    }

    template <class Job>
    __device__ static void run(const Job& job)
    {
        if constexpr (kMapTableBytes<Operation> != 0)
            fillTable(job.operation);
        const unsigned y = tileY() * blockDim.y + threadIdx.y;
        const unsigned left = blockIdx.x * blockDim.x * kRun;
        const unsigned own = left + threadIdx.x * kRun;
        waitForPreviousKernel();
        if (y >= job.rows)
            return;
        constexpr std::index_sequence_for<Parameters...> kEachPlane;
        if (job.wide && own >= job.lead && own - job.lead + kRun <= job.cols)
            return applyAt<kRun>(job, own - job.lead, y, kEachPlane);
        if (kRun > 1 && !job.wide && own + kRun <= job.cols)
            prefetchAt(job, own, y, kEachPlane);
        // A narrow run is spread out, so that neighbouring threads' accesses coalesce.
        const unsigned first = job.wide ? own : left + threadIdx.x;
        const unsigned spacing = job.wide ? 1 : blockDim.x;
        const unsigned end = min(first + kRun * spacing - job.lead, job.cols);
#pragma unroll 1
        for (unsigned at = max(first, job.lead) - job.lead; at < end; at += spacing)
            applyAt<1>(job, at, y, kEachPlane);
    }

private:
    template <class Parameter, class PlaneType>
    static bool alignsRunsFrom(PlaneType plane, int x)
    {
        plane.data += x * sizeof(Parameter);
        return !MapOperand<Parameter, kRun>::kNeedsAlignedRuns ||
               plane.alignment() % accessWidth(kRun * sizeof(Parameter)) == 0;
    }

    __device__ static void fillTable(const Operation& operation)
    {
        auto* table = reinterpret_cast<decltype(operation.tableEntry(0))*>(sharedBytes());
        if constexpr (kLoadedMapTables<Operation> != 0)
            waitForPreviousKernel();
        constexpr int kEntries = kMapTableBytes<Operation> / sizeof *table;
        for (int i = threadInBlock(); i < kEntries; i += blockThreads())
            table[i] = operation.tableEntry(i);
        __syncthreads();
    }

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
