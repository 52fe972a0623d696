// SPDX-License-Identifier: Apache-2.0
// A group of nodes as a kernel: what the kernel's source depends on, and one launch's arguments.
#pragma once

#include "runtime/fusion/grouping.hpp"

#include <string>

namespace cv::warpcv::detail {

/// A value is one run of one image, in registers. Values are numbered from 0.
struct FusedChain {
    struct Link {
        const std::type_info* type;
        uint16_t stateBytes;
        StageKind kind;
        bool hasTable, usesMathLibrary;
        uint8_t constantCount, operandCount, inputs;
        std::array<int8_t, Stage::kMaxConstants> constants;
        std::array<int16_t, Stage::kMaxOperands> operands; ///< Values, or Node::kAbsent.
        std::array<uint8_t, 6> noPadding;
    };

    int runLength = 0;
    bool hasInnerSampler = false;
    std::vector<Link> links;
    std::vector<uint8_t> pixelBytes; ///< Of each value.
    std::vector<int16_t> loads, stores;

    bool reduces() const { return links.back().kind == StageKind::Reduction; }
};

/// Its vectors keep their memory from one group to the next.
class ChainLaunch {
public:
    void describe(const Program& program, const Group& group);

    const FusedChain& chain() const { return chain_; }

    /// Equal for two chains if one kernel serves both. It holds no pointer, size or scalar.
    const std::string& key() const { return key_; }

    const LaunchShape& shape() const { return shape_; }
    const void* arguments() const { return arguments_.data(); }

private:
    void link(const Program& program, const Group& group);
    int16_t addValue(const MemorySpan& span, int cols);
    void chooseRunLength();
    void writeKey();
    void writeArguments(const Program& program, const Group& group);

    FusedChain chain_;
    std::string key_;
    LaunchShape shape_{};
    std::vector<const MemorySpan*> loaded_, stored_;
    alignas(device::kStageAlignment) std::array<uint8_t, kMaxArgumentBytes> arguments_{};
};

/// The CUDA source of the chain's kernel, whose name is kFusedKernelName.
std::string sourceOf(const FusedChain& chain);

constexpr const char* kFusedKernelName = "warpcvFusedKernel";

} // namespace cv::warpcv::detail
