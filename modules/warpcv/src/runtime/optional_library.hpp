// SPDX-License-Identifier: Apache-2.0
// Libraries that are loaded when a call first needs them, so that other programs neither pay for
// them nor depend on them.
#pragma once

#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// Looks for `name` in the running program, and then in the library `file`. Throws if it is in
/// neither.
void* findFunction(const Caller& caller, const std::string& file, const char* name);

template <class Function>
void findFunction(const Caller& caller, const std::string& file, const char* name,
                  Function*& function)
{
    function = reinterpret_cast<Function*>(findFunction(caller, file, name));
}

/// Throws unless a library's status code is 0.
void checkStatus(const Caller& caller, const char* library, int status);

} // namespace cv::warpcv::detail
