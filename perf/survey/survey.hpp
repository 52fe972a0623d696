// SPDX-License-Identifier: Apache-2.0
// The benchmarks whose calls nobody chose. Each prints a line of JSON for every measurement, which
// perf/report/survey.py ranks.
#pragma once

#include <string>

namespace perf {

/// Times calls that are drawn from a seed, in WarpCV, in cv::cuda and as their floor.
int runSurvey(int argc, char** argv);

/// Times each size-like parameter over its whole range, for the sweeps whose name matches `filter`.
int runSweeps(const std::string& filter);

} // namespace perf
