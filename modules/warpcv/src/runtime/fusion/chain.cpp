// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/chain.hpp"

#include "device/core/access_width.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/reduce_launch.hpp"

#include <cstring>

namespace cv::warpcv::detail {
namespace {

template <class T>
void appendBytes(std::string& key, const std::vector<T>& items)
{
    static_assert(std::has_unique_object_representations_v<T>);
    key.push_back(static_cast<char>(items.size()));
    key.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
}

LaunchShape shapeForReduction(int runs, int rows, size_t stateBytes)
{
    constexpr int kThreads = device::kMaxReduceThreads;
    const int resident = kReduceBlocksPerProcessor * deviceFacts().processors;
    const int blocks = std::min({divideUp(runs * rows, kThreads), resident, kThreads});
    return {dim3(blocks), dim3(kThreads), kThreads * stateBytes};
}

} // namespace

bool isWorthFusing(int tapsPerElement, size_t elements)
{
    // With more taps than this for each SM, fusing costs more than the launch and the memory
    // traffic that it saves.
    constexpr size_t kTapsPerProcessor = size_t{256} << 10;
    return tapsPerElement == 1 ||
           tapsPerElement * elements <= kTapsPerProcessor * deviceFacts().processors;
}

void ChainLaunch::describe(const Program& program, const Group& group)
{
    link(program, group);
    chooseRunLength();
    writeKey();
    writeArguments(program, group);
}

int16_t ChainLaunch::addValue(const MemorySpan& span, int cols)
{
    chain_.pixelBytes.push_back(static_cast<uint8_t>(span.rowBytes / cols));
    return static_cast<int16_t>(chain_.pixelBytes.size() - 1);
}

void ChainLaunch::link(const Program& program, const Group& group)
{
    chain_.hasInnerSampler = group.hasInnerSampler;
    chain_.links.clear();
    chain_.pixelBytes.clear();
    chain_.loads.clear();
    chain_.stores.clear();
    loaded_.clear();
    stored_.clear();
    IndexSet inRegisters = 0;
    std::array<int16_t, kMaxIndices> valueOf{};
    for (const int index : Ascending{group.members}) {
        const Node& node = program[index];
        const Stage& stage = node.stage.value();
        FusedChain::Link link{stage.type,
                              static_cast<uint16_t>(stage.stateBytes),
                              stage.kind,
                              stage.kind == StageKind::Pointwise && stage.sharedBytes != 0,
                              stage.usesMathLibrary,
                              stage.constantCount,
                              stage.operandCount,
                              stage.inputs,
                              stage.constants,
                              {},
                              {}};
        for (int i = 0; i < stage.operandCount; ++i) {
            const int view = node.operands[i];
            link.operands[i] = Node::kAbsent;
            if (view == Node::kAbsent)
                continue;
            const MemorySpan& span = program.spanOf(view);
            const bool isLoaded = i < stage.inputs && !contains(inRegisters, view);
            if (i >= stage.inputs || isLoaded)
                valueOf[view] = addValue(span, node.cols);
            inRegisters |= only(view);
            link.operands[i] = valueOf[view];
            if (isLoaded) {
                chain_.loads.push_back(valueOf[view]);
                loaded_.push_back(&span);
            } else if (i >= stage.inputs && contains(group.stores[index], view)) {
                chain_.stores.push_back(valueOf[view]);
                stored_.push_back(&span);
            }
        }
        chain_.links.push_back(link);
    }
}

/// A run is long enough for vectorised accesses to narrow pixels. It is short where a thread has
/// much to compute, or where its stores would be far from its neighbour's.
void ChainLaunch::chooseRunLength()
{
    constexpr int kShortest = 4;
    constexpr int kMaxLoadedBytes = 32;
    constexpr int kMaxStoredBytes = 24;
    constexpr int kMaxValueBytes = 96;
    int length = chain_.reduces() ? 8 : 16;
    const auto limit = [&](int bytes, int pixelBytes) {
        while (length > kShortest && length * pixelBytes > bytes)
            length /= 2;
    };
    for (const FusedChain::Link& link : chain_.links) {
        if (link.kind == StageKind::Sampler || link.kind == StageKind::Border)
            length = kShortest;
        else if (link.kind == StageKind::Stencil)
            length = std::min(length, 8);
    }
    for (const int value : chain_.loads)
        limit(kMaxLoadedBytes, chain_.pixelBytes[value]);
    for (const int value : chain_.stores)
        limit(kMaxStoredBytes, chain_.pixelBytes[value]);
    for (const int pixelBytes : chain_.pixelBytes)
        limit(kMaxValueBytes, pixelBytes);
    chain_.runLength = length;
}

void ChainLaunch::writeKey()
{
    key_.assign(1, chain_.hasInnerSampler ? 'i' : 'p');
    appendBytes(key_, chain_.links);
    appendBytes(key_, chain_.loads);
    appendBytes(key_, chain_.stores);
    appendBytes(key_, chain_.pixelBytes);
}

void ChainLaunch::writeArguments(const Program& program, const Group& group)
{
    const Node& last = program[highestOf(group.members)];
    device::ChainFrame frame{last.cols, last.rows, true};
    size_t size = sizeof frame;
    const auto append = [&](const void* data, size_t bytes) {
        std::memcpy(&arguments_[size], data, bytes);
        size += (bytes + device::kStageAlignment - 1) & -device::kStageAlignment;
    };
    for (const auto* spans : {&loaded_, &stored_}) {
        for (const MemorySpan* span : *spans) {
            const device::Plane plane{static_cast<uint8_t*>(const_cast<void*>(span->data)),
                                      span->rows > 1 ? span->step : 0};
            const int runBytes = static_cast<int>(span->rowBytes / frame.cols) * chain_.runLength;
            frame.aligned &= plane.alignment() % device::accessWidth(runBytes) == 0;
            append(&plane, sizeof plane);
        }
    }
    size_t sharedBytes = 0;
    for (const int index : Ascending{group.members}) {
        const Stage& stage = program[index].stage.value();
        append(stage.state, stage.stateBytes);
        sharedBytes += stage.sharedBytes;
    }
    std::memcpy(arguments_.data(), &frame, sizeof frame);

    const int runs = divideUp(frame.cols, chain_.runLength);
    if (chain_.reduces()) {
        shape_ = shapeForReduction(runs, frame.rows, sharedBytes);
    } else {
        shape_ = shapeForRuns(runs, frame.rows, device::kChainThreads);
        shape_.sharedBytes = sharedBytes;
    }
}

} // namespace cv::warpcv::detail
