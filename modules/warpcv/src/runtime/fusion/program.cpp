// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/program.hpp"

#include <algorithm>
#include <cstring>

namespace cv::warpcv::detail {
namespace {

using Views = std::array<int16_t, ImageUses::kMaxImages>;

bool isTarget(const ImageUse& use)
{
    return use.role != ImageUse::Role::Source;
}

bool isImageOf(const ImageUse& use, const Stage::Operand& operand)
{
    const MemorySpan& span = use.span;
    return span.data == operand.plane.data && span.rowBytes * span.rows == operand.bytes &&
           (span.rows == 1 || span.step == operand.plane.step);
}

/// A call may take one image twice, such as for its source and its table, so this prefers a use
/// that is not `bound` to an operand yet.
std::optional<int> useOf(const Stage::Operand& operand, const ImageUses& uses, IndexSet bound)
{
    for (const IndexSet candidates : {below(uses.count) & ~bound, bound}) {
        for (const int use : Ascending{candidates}) {
            if (isImageOf(uses.images[use], operand))
                return use;
        }
    }
    return std::nullopt;
}

/// Finds the stage's operands among the call's images. Returns false if it works on other memory,
/// such as scratch, or on planes of different sizes.
bool bindStage(Node& node, const Stage& stage, const ImageUses& uses, const Views& views)
{
    // Wider pixels would not fit in registers.
    constexpr size_t kMaxPixelBytes = device::kMaxPixelBytes;
    const ImageUse& sized =
        stage.kind == StageKind::Reduction ? *uses.begin() : *std::prev(uses.end());
    IndexSet bound = 0;
    IndexSet inputs = 0;
    IndexSet outputs = 0;
    for (int i = 0; i < stage.operandCount; ++i) {
        const Stage::Operand& operand = stage.operands[i];
        node.operands[i] = Node::kAbsent;
        if (operand.plane.data == nullptr)
            continue;
        const std::optional<int> found = useOf(operand, uses, bound);
        if (!found)
            return false;
        const ImageUse& use = uses.images[*found];
        if (use.cols != sized.cols || use.span.rows != sized.span.rows ||
            use.span.rowBytes > kMaxPixelBytes * use.cols)
            return false;
        bound |= only(*found);
        node.operands[i] = views[*found];
        (i < stage.inputs ? inputs : outputs) |= only(views[*found]);
    }
    if (stage.kind != StageKind::Reduction && outputs != node.writes)
        return false;
    node.gathers = 0;
    for (const int use : Ascending{below(uses.count) & ~bound})
        node.gathers |= isTarget(uses.images[use]) ? 0 : only(views[use]);
    // A fill names its image as a source, but does not read it.
    node.gathers &= stage.kind == StageKind::Pointwise ? ~outputs : ~IndexSet{};
    node.reads = inputs | node.gathers;
    node.outputs = outputs;
    node.cols = sized.cols;
    node.rows = static_cast<int>(sized.span.rows);
    return true;
}

size_t unitsFor(size_t bytes)
{
    return (bytes + sizeof(std::max_align_t) - 1) / sizeof(std::max_align_t);
}

void keepCopies(Node& node)
{
    const size_t argumentUnits = unitsFor(node.launch.argumentBytes);
    const size_t units = argumentUnits + (node.stage ? unitsFor(node.stage->stateBytes) : 0);
    if (node.storage.size() < units)
        node.storage.resize(units);
    std::max_align_t* storage = node.storage.data();
    if (node.launch.run != nullptr)
        node.launch.arguments =
            std::memcpy(storage, node.launch.arguments, node.launch.argumentBytes);
    if (node.stage)
        node.stage->state =
            std::memcpy(storage + argumentUnits, node.stage->state, node.stage->stateBytes);
}

} // namespace

bool Program::hasRoomFor(const ImageUses& uses) const
{
    return count_ < kMaxIndices && countOf(used_) + uses.count <= kMaxIndices;
}

std::optional<int> Program::find(const MemorySpan& span) const
{
    for (const int view : Descending{used_}) {
        const MemorySpan& known = spanOf(view);
        if (known.data == span.data && known.rowBytes == span.rowBytes && known.rows == span.rows &&
            (span.rows == 1 || known.step == span.step))
            return view;
    }
    return std::nullopt;
}

int Program::viewOf(const MemorySpan& span)
{
    if (const std::optional<int> known = find(span))
        return *known;
    const int added = lowestOf(~used_);
    views_[added] = {span, only(added)};
    for (const int other : Ascending{used_}) {
        views_[other].overlaps &= ~only(added);
        if (mayOverlap(span, spanOf(other))) {
            views_[other].overlaps |= only(added);
            views_[added].overlaps |= only(other);
        }
    }
    used_ |= only(added);
    return added;
}

void Program::append(const char* name, const ImageUses& uses, const Launch& launch,
                     const Stage* stage)
{
    Node& node = nodes_[count_];
    node.name = name;
    node.launch = launch;
    node.reads = node.writes = node.outputs = 0;
    node.postponed = false;
    Views views{};
    for (int i = 0; i < uses.count; ++i) {
        const ImageUse& use = uses.images[i];
        views[i] = static_cast<int16_t>(viewOf(use.span));
        (isTarget(use) ? node.writes : node.reads) |= only(views[i]);
        if (use.role == ImageUse::Role::NewTarget)
            fresh_ |= only(views[i]);
    }
    node.gathers = node.reads;
    node.stage.reset();
    if (stage != nullptr && bindStage(node, *stage, uses, views))
        node.stage = *stage;
    keepCopies(node);
    ++count_;
}

void Program::remove(IndexSet nodes)
{
    int kept = 0;
    used_ = 0;
    for (const int node : Ascending{this->nodes() & ~nodes}) {
        used_ |= nodes_[node].reads | nodes_[node].writes;
        if (kept != node)
            std::swap(nodes_[kept], nodes_[node]);
        ++kept;
    }
    count_ = kept;
    abandoned_ &= used_;
    fresh_ &= used_;
}

IndexSet Program::overlapping(IndexSet views) const
{
    IndexSet all = 0;
    for (const int view : Ascending{views})
        all |= views_[view].overlaps;
    return all;
}

bool Program::conflictsWith(const ImageUses& uses) const
{
    IndexSet written = 0;
    for (const int node : Ascending{nodes()})
        written |= nodes_[node].writes;
    return std::any_of(uses.begin(), uses.end(), [&](const ImageUse& use) {
        return (viewsTouching(use.span) & (isTarget(use) ? used_ : written)) != 0;
    });
}

IndexSet Program::viewsTouching(const MemorySpan& memory) const
{
    return thoseOf(used_, [&](int view) { return mayOverlap(memory, spanOf(view)); });
}

void Program::abandon(const MemorySpan& memory)
{
    for (const int view : Ascending{used_}) {
        if (spanOf(view).begin() >= memory.begin() && spanOf(view).end() <= memory.end())
            abandoned_ |= only(view);
    }
}

IndexSet Program::neededBy(IndexSet nodes, IndexSet wanted) const
{
    for (const int node : Descending{nodes})
        wanted = (wanted & ~nodes_[node].outputs) | nodes_[node].reads;
    return wanted;
}

IndexSet Program::unreadNodes() const
{
    IndexSet unread = 0;
    IndexSet wanted = live();
    for (const int index : Descending{nodes()}) {
        const Node& node = nodes_[index];
        // A node that writes no image has a result of another kind, such as a number.
        if (node.writes != 0 && (overlapping(node.writes) & wanted) == 0)
            unread |= only(index);
        else
            wanted = neededBy(only(index), wanted);
    }
    return unread;
}

IndexSet Program::withPredecessors(int node) const
{
    IndexSet found = only(node);
    IndexSet read = overlapping(nodes_[node].reads);
    IndexSet written = overlapping(nodes_[node].writes);
    for (const int index : Descending{below(node)}) {
        const Node& earlier = nodes_[index];
        if (!conflicts(earlier, read, written))
            continue;
        found |= only(index);
        read |= overlapping(earlier.reads);
        written |= overlapping(earlier.writes);
    }
    return found;
}

} // namespace cv::warpcv::detail
