// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace emulator {

/// Tells CUPTI's subscriber of a call of the runtime, as it starts and as it ends.
class ApiCall {
public:
    explicit ApiCall(const char* name = __builtin_FUNCTION());
    ~ApiCall();
    ApiCall(const ApiCall&) = delete;
    ApiCall& operator=(const ApiCall&) = delete;

private:
    const char* name_;
};

} // namespace emulator
