// SPDX-License-Identifier: Apache-2.0
// The latency of a program's first call, which has to load its kernel.
#pragma once

#include <string>

namespace perf {

/// The program starts itself again with this flag, followed by a benchmark's name.
constexpr const char* kFirstCallFlag = "--first-call";

/// Registers `first/first/<call>/<warpcv or stock>`. Each runs in a process of its own.
void registerFirstCallBenchmarks();

/// Runs in the child process, and prints the microseconds until the call's work is done.
void printFirstCall(const std::string& name);

} // namespace perf
