// SPDX-License-Identifier: Apache-2.0
// Libraries that are loaded when a call first needs them, so that no program pays for them or
// depends on them otherwise.
#pragma once

#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// The function of that name in the program, or else in the file. Throws if there is none.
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
