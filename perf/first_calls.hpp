// SPDX-License-Identifier: Apache-2.0
// The latency of a program's first call, which has to load its kernel.
#pragma once

#include <string>

namespace perf {

/// With which the program starts itself again, followed by a benchmark's name.
constexpr const char* kFirstCallFlag = "--first-call";

/// first/first/<call>/<warpcv or stock>, each in a process of its own.
void registerFirstCallBenchmarks();

/// In that process: prints the microseconds until the call's work is done.
void printFirstCall(const std::string& name);

} // namespace perf
