// SPDX-License-Identifier: Apache-2.0
// The launches that a scope has recorded and not yet made, and the memory that they touch.
//
// Making every node's own launch, in order, always gives the right result. The planner only drops
// nodes, moves them past nodes that they do not conflict with, and fuses them.
#pragma once

#include "runtime/fusion/index_set.hpp"
#include "runtime/fusion/stage.hpp"
#include "runtime/memory_span.hpp"

#include <optional>
#include <vector>

namespace cv::warpcv::detail {

/// An image that a call reads or writes.
struct ImageUse {
    enum class Role : uint8_t { Source, Target, NewTarget };

    MemorySpan span;
    int cols;
    Role role;
    bool counted; ///< Whether a GpuMat owns the memory.
};

/// All the images of one call.
struct ImageUses {
    static constexpr int kMaxImages = 10;

    std::array<ImageUse, kMaxImages> images;
    int count = 0;

    const ImageUse* begin() const { return images.data(); }
    const ImageUse* end() const { return images.data() + count; }
};

/// One recorded launch. The sets hold views. Two views of one buffer are distinct, and may overlap.
struct Node {
    static constexpr int16_t kAbsent = -1;

    const char* name;
    IndexSet reads;
    IndexSet gathers; ///< Those of `reads` that one pixel's result reads at other pixels.
    IndexSet writes;
    IndexSet outputs; ///< Those of `writes` that the stage makes, and so wholly replaces.
    Launch launch;    ///< With a null `run`, the node only makes way for work that is not recorded.
    std::optional<Stage> stage;
    std::array<int16_t, Stage::kMaxOperands> operands; ///< The view of each of the stage's.
    int cols, rows;
    bool postponed; ///< Whether a read has already passed it over.

    /// Holds the launch's arguments and the stage's state.
    std::vector<std::max_align_t> storage;
};

/// Whether the node must stay in order with others that read and write these views.
inline bool conflicts(const Node& node, IndexSet read, IndexSet written)
{
    return ((node.writes & read) | ((node.reads | node.writes) & written)) != 0;
}

class Program {
public:
    bool empty() const { return count_ == 0; }
    IndexSet nodes() const { return below(count_); }
    Node& operator[](int node) { return nodes_[node]; }
    const Node& operator[](int node) const { return nodes_[node]; }
    const MemorySpan& spanOf(int view) const { return views_[view].span; }

    bool hasRoomFor(const ImageUses& uses) const;
    bool hasView(const MemorySpan& span) const { return find(span).has_value(); }

    /// Copies what `launch` and `stage` point to. A stage that does not fit the images is left out.
    void append(const char* name, const ImageUses& uses, const Launch& launch, const Stage* stage);

    void remove(IndexSet nodes);

    /// The views that overlap any of these, which are among them.
    IndexSet overlapping(IndexSet views) const;

    /// Whether a call with these images must stay in order with any node.
    bool conflictsWith(const ImageUses& uses) const;

    bool touches(const MemorySpan& memory) const { return viewsTouching(memory) != 0; }

    /// Notes that nothing will read this memory again, except nodes that are already recorded.
    void abandon(const MemorySpan& memory);

    /// The views that the program might still read.
    IndexSet live() const { return used_ & ~abandoned_; }

    /// The views that a recorded call has allocated. Those are mostly temporaries.
    IndexSet fresh() const { return fresh_; }
    void markAsKept(IndexSet views) { fresh_ &= ~views; }

    /// The views whose values these nodes need, to give those in `wanted` theirs.
    IndexSet neededBy(IndexSet nodes, IndexSet wanted) const;

    /// The nodes whose results nothing can read.
    IndexSet unreadNodes() const;

    /// The node, and all the earlier ones that must run before it.
    IndexSet withPredecessors(int node) const;

private:
    struct View {
        MemorySpan span;
        IndexSet overlaps;
    };

    IndexSet viewsTouching(const MemorySpan& memory) const;
    std::optional<int> find(const MemorySpan& span) const;
    int viewOf(const MemorySpan& span);

    std::array<Node, kMaxIndices> nodes_{};
    int count_ = 0;
    std::array<View, kMaxIndices> views_{};
    IndexSet used_ = 0, abandoned_ = 0, fresh_ = 0;
};

} // namespace cv::warpcv::detail
