// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/grouping.hpp"

namespace cv::warpcv::detail {
namespace {

/// With the frame and the planes, the stages stay within the limit on a kernel's arguments.
constexpr size_t kMaxStatesBytes = 3200;
constexpr int kMaxStages = 32;
constexpr int kMaxPlanes = 16;

/// A thread holds a run of every plane in registers, and more than this for each pixel would spill.
constexpr size_t kMaxPlaneBytes = 128;

constexpr const char* kUnfusible = "needs a kernel of its own";
constexpr const char* kTooLarge = "would make the kernel too large";

/// Collects the members of a group, in order.
class Collector {
public:
    explicit Collector(const Program& program) : program_(program) {}

    /// Returns why the node cannot join, or null if it can.
    const char* objectionTo(const Node& node) const
    {
        if (!node.stage)
            return kUnfusible;
        // The separate kernel leaves pixels outside its mask untouched, for others to write.
        if (node.stage->masked && (node.outputs & (written_ | program_.fresh())) == 0)
            return "writes through a mask into an older image";
        if (sized_ == nullptr || isBorderOfFirst(node))
            return nullptr;
        if (node.cols != sized_->cols || node.rows != sized_->rows)
            return "works on another size";
        if ((program_.overlapping(node.gathers) & written_) != 0 || (node.reads & inner_) != 0)
            return "reads a result at other pixels than its own";
        for (const int view : Ascending{node.reads}) {
            if ((program_.overlapping(only(view)) & ~only(view) & written_) != 0)
                return "reads a result through another view";
        }
        if ((program_.overlapping(node.writes & ~node.outputs) & (read_ | written_)) != 0)
            return "writes its result into one of the images";
        if (node.stage->sharedBytes != 0 && usesSharedMemory_)
            return "needs the kernel's shared memory too";
        if (stages_ == kMaxStages || statesBytes_ + node.stage->stateBytes > kMaxStatesBytes)
            return kTooLarge;
        return nullptr;
    }

    void add(const Node& node, const Stage& stage)
    {
        if (isBorderOfFirst(node))
            inner_ = written_;
        sized_ = &node;
        loaded_ |= node.reads & ~node.gathers & ~written_;
        gathered_ |= node.gathers & ~inner_;
        read_ |= node.reads;
        written_ |= node.writes;
        usesSharedMemory_ |= stage.sharedBytes != 0;
        statesBytes_ += stage.stateBytes + device::kStageAlignment;
        ++stages_;
    }

    /// The view that only a border reads, and that is therefore never whole in registers.
    IndexSet inner() const { return inner_; }

    IndexSet loaded() const { return loaded_; }
    IndexSet gathered() const { return gathered_; }

private:
    size_t pixelBytesOf(const Node& node) const
    {
        return program_.spanOf(lowestOf(node.outputs)).rowBytes / node.cols;
    }

    bool isBorderOfFirst(const Node& node) const
    {
        return stages_ == 1 && sized_->stage && sized_->stage->kind == StageKind::Sampler &&
               node.stage && node.stage->kind == StageKind::Border && node.gathers == written_ &&
               pixelBytesOf(node) == pixelBytesOf(*sized_);
    }

    const Program& program_;
    const Node* sized_ = nullptr;
    IndexSet read_ = 0, written_ = 0, loaded_ = 0, gathered_ = 0, inner_ = 0;
    bool usesSharedMemory_ = false;
    size_t statesBytes_ = 0;
    int stages_ = 0;
};

/// The first unfusible node that could run now. The nodes around it may then make one group.
std::optional<int> firstReadyAndUnfusible(const Program& program, IndexSet due)
{
    IndexSet earlierReads = 0;
    IndexSet earlierWrites = 0;
    for (const int index : Ascending{due}) {
        const Node& node = program[index];
        if (!node.stage && !conflicts(node, earlierReads, earlierWrites))
            return index;
        earlierReads |= program.overlapping(node.reads);
        earlierWrites |= program.overlapping(node.writes);
    }
    return std::nullopt;
}

/// A node may overtake earlier nodes that cannot join the group, unless it conflicts with them.
Collector collect(const Program& program, IndexSet candidates, Group& group)
{
    Collector collector(program);
    IndexSet passedReads = 0;
    IndexSet passedWrites = 0;
    group.members = 0;
    for (const int index : Ascending{candidates}) {
        const Node& node = program[index];
        const char* objection = collector.objectionTo(node);
        if (objection == nullptr && node.stage && !conflicts(node, passedReads, passedWrites)) {
            collector.add(node, *node.stage);
            group.members |= only(index);
            continue;
        }
        if (node.launch.run != nullptr && (passedReads | passedWrites) == 0)
            group.cut = {objection, node.name};
        if (group.members == 0) {
            group.members = only(index);
            break;
        }
        passedReads |= program.overlapping(node.reads);
        passedWrites |= program.overlapping(node.writes);
    }
    group.hasInnerSampler = collector.inner() != 0;
    return collector;
}

/// Stores what is needed `now`, and postpones what is only needed `later`. Returns false if a
/// postponed node could not run after all the due ones, which write `dueWrites`.
bool storeOrPostpone(const Program& program, IndexSet now, IndexSet later, IndexSet dueWrites,
                     Group& group)
{
    IndexSet storedLater = 0;
    group.postponed = 0;
    for (const int index : Descending{group.members}) {
        const Node& node = program[index];
        const IndexSet reach = program.overlapping(node.outputs & ~storedLater);
        IndexSet& stores = group.stores[index];
        stores = 0;
        if ((reach & now) != 0) {
            for (const int view : Ascending{node.outputs & ~storedLater}) {
                if ((program.overlapping(only(view)) & (now | later)) != 0)
                    stores |= only(view);
            }
            storedLater |= stores;
        } else if ((reach & later) != 0) {
            if ((program.overlapping(node.reads | node.writes) & (storedLater | dueWrites)) != 0)
                return false;
            group.postponed |= only(index);
            later = program.neededBy(only(index), later);
            continue;
        }
        now &= ~node.outputs;
        later &= ~node.outputs;
    }
    return true;
}

void chooseStores(const Program& program, IndexSet due, IndexSet pending, bool mayPostpone,
                  Group& group)
{
    const IndexSet now = program.neededBy(due & ~group.members, 0);
    const IndexSet later = program.neededBy(pending & ~group.members, program.live());
    IndexSet dueWrites = 0;
    for (const int node : Ascending{mayPostpone ? due & ~group.members : 0})
        dueWrites |= program[node].writes;
    if (!mayPostpone ||
        !storeOrPostpone(program, now | (later & ~program.fresh()), later, dueWrites, group))
        storeOrPostpone(program, now | later, 0, 0, group);
}

/// Threads run in any order, so a kernel may overwrite only the very pixels that a thread has read.
/// Returns the node at which the group must end for that to hold, and for its planes to fit.
std::optional<int> earlierEnd(const Program& program, const Collector& collector, Group& group)
{
    const int second = lowestOf(group.members & (group.members - 1));
    IndexSet stored = 0;
    for (const int index : Ascending{group.members}) {
        for (const int view : Ascending{group.stores[index]}) {
            const IndexSet others = program.overlapping(only(view)) & ~only(view);
            if (contains(collector.inner(), view)) {
                group.cut = {"reads a result that the program keeps", program[second].name};
                return second;
            }
            if (((others | only(view)) & collector.gathered()) != 0 ||
                (others & (collector.loaded() | stored)) != 0) {
                group.cut = {"overwrites pixels that other threads use", program[index].name};
                return std::max(index, second);
            }
            stored |= only(view);
        }
    }
    const int last = highestOf(group.members);
    size_t rowBytes = 0;
    for (const IndexSet planes : {collector.loaded(), stored}) {
        for (const int view : Ascending{planes})
            rowBytes += program.spanOf(view).rowBytes;
    }
    if (rowBytes <= kMaxPlaneBytes * program[last].cols &&
        countOf(collector.loaded()) + countOf(stored) <= kMaxPlanes)
        return std::nullopt;
    group.cut = {kTooLarge, program[last].name};
    return last;
}

} // namespace

Group nextGroup(const Program& program, IndexSet due, IndexSet pending, bool mayPostpone)
{
    Group group;
    const std::optional<int> unfusible = firstReadyAndUnfusible(program, due);
    for (IndexSet candidates = unfusible ? only(*unfusible) : due;;) {
        const Collector collector = collect(program, candidates, group);
        group.postponed = 0;
        if (countOf(group.members) == 1)
            return group;
        chooseStores(program, due, pending, mayPostpone, group);
        const std::optional<int> end = earlierEnd(program, collector, group);
        if (!end)
            return group;
        candidates &= below(*end);
    }
}

} // namespace cv::warpcv::detail
