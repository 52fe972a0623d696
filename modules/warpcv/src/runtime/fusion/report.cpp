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

void FusionReport::addNames(const Program& program, IndexSet nodes)
{
    for (const int node : Ascending{nodes})
        names_.push_back(program[node].name);
}

void FusionReport::addLine(Line line)
{
    line.namesBegin = lines_.empty() ? 0 : lines_.back().namesEnd;
    line.namesEnd = names_.size();
    const char* const* names = names_.data();
    const auto same = std::find_if(lines_.begin(), lines_.end(), [&](const Line& old) {
        return old.fate == line.fate && old.problem == line.problem &&
               old.cut.reason == line.cut.reason && old.cut.call == line.cut.call &&
               std::equal(names + old.namesBegin, names + old.namesEnd, names + line.namesBegin,
                          names + line.namesEnd);
    });
    if (same == lines_.end() && lines_.size() < kMaxLines)
        return lines_.push_back(line);
    ++(same != lines_.end() ? same->times : linesLeftOut_);
    names_.resize(line.namesBegin);
}

void FusionReport::addLaunches(const Program& program, const Group& group, const char* problem,
                               const Cut& cut)
{
    const int nodes = countOf(group.members);
    launches_ += problem != nullptr ? nodes : 1;
    addNames(program, group.members);
    if (nodes > 1)
        addLine({problem != nullptr ? Fate::OneByOne : Fate::Fused, problem, cut});
    else
        addLine({Fate::Alone, nullptr, program[lowestOf(group.members)].stage ? cut : Cut()});
}

void FusionReport::addDropped(const Program& program, IndexSet nodes)
{
    if (nodes == 0)
        return;
    addNames(program, nodes);
    addLine({Fate::Dropped, nullptr, {}});
}

void FusionReport::addUnrecorded(const char* call)
{
    names_.push_back(call);
    addLine({Fate::Unrecorded, nullptr, {}});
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
        if (line.times > 1)
            text += " (" + std::to_string(line.times) + " times)";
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
