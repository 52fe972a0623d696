// SPDX-License-Identifier: Apache-2.0
// The size-like parameters of the calls, with their ranges.
#pragma once

#include "survey/trial.hpp"

namespace perf {

struct Sweep {
    std::string name;
    int first, last;
    int stride; ///< Only every such value from `first` is valid.

    /// The work grows with this power of the value. It is 0 if a good algorithm does no more work,
    /// and then a step in either direction counts.
    int power;

    std::function<Trial(int value)> at;
};

std::vector<Sweep> allSweeps();

} // namespace perf
