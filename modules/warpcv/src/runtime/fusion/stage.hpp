// SPDX-License-Identifier: Apache-2.0
// What kernel files see of fusion: how a launch is put off, and how it describes its work.
#pragma once

#include "device/core/operands.hpp"
#include "device/fusion/chain_args.hpp"
#include "runtime/launch_shape.hpp"

#include <array>
#include <initializer_list>
#include <typeinfo>

namespace cv::warpcv::detail {

/// A launch that can be made later.
struct Launch {
    cudaError_t (*run)(const LaunchShape& shape, cudaStream_t stream, const void* arguments);
    LaunchShape shape;
    const void* arguments;
    size_t argumentBytes;
};

/// Sampler, Border and Stencil read their sources from memory, at any position.
enum class StageKind : uint8_t { Pointwise, Sampler, Border, Stencil, Reduction };

/// A launch's work, in the form in which a fused kernel does it. See device/fusion/chain.cuh.
struct Stage {
    static constexpr int kMaxOperands = 6;
    static constexpr int kMaxConstants = 6;

    /// A whole image that the stage takes or makes run by run. Null data means that it is absent.
    struct Operand {
        device::Plane plane;
        size_t bytes;
    };

    /// `arguments` are runStage's explicit template arguments.
    explicit Stage(StageKind stageKind, std::initializer_list<int> arguments = {}) : kind(stageKind)
    {
        for (const int argument : arguments)
            constants[constantCount++] = static_cast<int8_t>(argument);
    }

    void addOutput(const device::Plane& plane, size_t bytes)
    {
        operands[operandCount++] = {plane, bytes};
    }

    /// Inputs come before outputs.
    void addInput(const device::Plane& plane, size_t bytes)
    {
        addOutput(plane, bytes);
        ++inputs;
    }

    void addInput(const device::Elements& image, int count, int rows)
    {
        addInput(image, bytesOf(image, count, rows));
    }

    void addOutput(const device::Elements& image, int count, int rows)
    {
        addOutput(image, bytesOf(image, count, rows));
    }

    const std::type_info* type = nullptr;
    const void* state = nullptr;
    size_t stateBytes = 0;
    StageKind kind;
    uint8_t constantCount = 0, operandCount = 0, inputs = 0;
    std::array<int8_t, kMaxConstants> constants{};
    std::array<Operand, kMaxOperands> operands{};
    size_t sharedBytes = 0; ///< For a table, or for each thread of a reduction.
    bool masked = false;    ///< Whether the last input is the output's old value.
    /// Whether it calls a function such as exp, whose rounding can change with CUDA's version.
    bool usesMathLibrary = false;

private:
    static size_t bytesOf(const device::Elements& image, int count, int rows)
    {
        return static_cast<size_t>(count) * rows << device::sizeShift(image.depth);
    }
};

class LaunchRecorder {
public:
    /// Describes the next launch.
    virtual void offer(const Stage& stage) = 0;

    /// Records the launch, or makes it now.
    virtual cudaError_t submit(const Launch& launch) = 0;

protected:
    ~LaunchRecorder() = default;
};

/// Set during a call that a Fusion scope can record.
inline thread_local LaunchRecorder* activeRecorder = nullptr;

inline bool isRecording()
{
    return activeRecorder != nullptr;
}

constexpr size_t kMaxStageBytes = 1024;

/// State must be declared in a header that device/fusion/everything.cuh includes. The kernel file
/// must round as the fused kernel will, which never contracts a product and a sum.
template <class State>
void offer(Stage& stage, const State& state)
{
    static_assert(alignof(State) <= device::kStageAlignment);
    static_assert(sizeof(State) <= kMaxStageBytes);
    stage.type = &typeid(State);
    stage.state = &state;
    stage.stateBytes = sizeof(State);
    activeRecorder->offer(stage);
}

template <class Operation, class = void>
inline constexpr bool kUsesMathLibrary = false;

template <class Operation>
inline constexpr bool
    kUsesMathLibrary<Operation, std::void_t<decltype(Operation::kUsesMathLibrary)>> =
        Operation::kUsesMathLibrary;

/// Whether a resize, warp or filter should be fused. In a fused kernel no tap is shared between
/// threads, so with many taps the separate kernel is faster even with its launch.
bool isWorthFusing(int tapsPerElement, size_t elements);

} // namespace cv::warpcv::detail
