// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/report.hpp"

#include <string_view>

namespace cv::warpcv::detail {
namespace {

constexpr size_t kMaxLines = 100;

std::string shortName(std::string_view call)
{
    return std::string(call.substr(call.find("::") + 2));
}

std::string counted(size_t count, const char* one, const char* many)
{
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

} // namespace

void FusionReport::clear()
{
    names_.clear();
    lines_.clear();
    calls_ = launches_ = linesLeftOut_ = 0;
}

bool FusionReport::hasRoom()
{
    linesLeftOut_ += lines_.size() == kMaxLines ? 1 : 0;
    return linesLeftOut_ == 0;
}

void FusionReport::addLine(const Program& program, IndexSet nodes, Line line)
{
    if (!hasRoom())
        return;
    for (const int node : Ascending{nodes})
        names_.push_back(program[node].name);
    line.namesEnd = names_.size();
    lines_.push_back(line);
}

void FusionReport::addLaunches(const Program& program, const Group& group, const char* problem,
                               const Cut& cut)
{
    const int nodes = countOf(group.members);
    launches_ += problem != nullptr ? nodes : 1;
    const Fate ofSeveral = problem != nullptr ? Fate::OneByOne : Fate::Fused;
    addLine(program, group.members, {nodes == 1 ? Fate::Alone : ofSeveral, 0, problem, cut});
}

void FusionReport::addDropped(const Program& program, IndexSet nodes)
{
    if (nodes != 0)
        addLine(program, nodes, {Fate::Dropped, 0, nullptr, {}});
}

void FusionReport::addUnrecorded(const char* call)
{
    if (!hasRoom())
        return;
    names_.push_back(call);
    lines_.push_back({Fate::Unrecorded, names_.size(), nullptr, {}});
}

std::string FusionReport::text() const
{
    constexpr const char* kLabels[] = {"Fused", "One by one", "Alone", "Dropped as unread",
                                       "Not recorded"};
    std::string text = counted(calls_, "recorded call", "recorded calls") + ", " +
                       counted(launches_, "launch", "launches") + ".\n";
    size_t name = 0;
    for (const Line& line : lines_) {
        text += kLabels[static_cast<int>(line.fate)];
        if (line.problem != nullptr)
            text += std::string(", because ") + line.problem;
        for (const char* separator = ": "; name < line.namesEnd; separator = ", ")
            text += separator + shortName(names_[name++]);
        if (line.cut.reason != nullptr)
            text += "\n  Cut: " + (line.cut.call != nullptr ? shortName(line.cut.call) + ' ' : "") +
                    line.cut.reason + '.';
        text += '\n';
    }
    if (linesLeftOut_ != 0)
        text += "And " + counted(linesLeftOut_, "more line", "more lines") + ".\n";
    return text;
}

} // namespace cv::warpcv::detail
