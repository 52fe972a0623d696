// SPDX-License-Identifier: Apache-2.0
// What became of a scope's calls. It keeps pointers to literals, and makes its text on demand.
#pragma once

#include "runtime/fusion/grouping.hpp"

#include <string>

namespace cv::warpcv::detail {

class FusionReport {
public:
    void clear();

    void countCall() { ++calls_; }

    /// `problem` is why several nodes ran one by one, or null if they were fused.
    void addLaunches(const Program& program, const Group& group, const char* problem,
                     const Cut& cut);

    void addDropped(const Program& program, IndexSet nodes);

    /// For a call that ran at once.
    void addUnrecorded(const char* call);

    std::string text() const;

private:
    enum class Fate : uint8_t { Fused, OneByOne, Alone, Dropped, Unrecorded };

    struct Line {
        Fate fate;
        const char* problem;
        Cut cut;
        size_t namesBegin = 0, namesEnd = 0;
        size_t times = 1;
    };

    void addNames(const Program& program, IndexSet nodes);

    /// Its names are those that were added since the last line.
    void addLine(Line line);

    std::vector<const char*> names_;
    std::vector<Line> lines_;
    size_t calls_ = 0, launches_ = 0, linesLeftOut_ = 0;
};

} // namespace cv::warpcv::detail
