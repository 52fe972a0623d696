// SPDX-License-Identifier: Apache-2.0
/** @file
 * Macros for the classes whose interfaces have a getter and a setter for every setting. They are
 * not part of the API.
 */
#ifndef OPENCV_WARPCV_SETTING_MACROS_HPP
#define OPENCV_WARPCV_SETTING_MACROS_HPP

//! @cond
// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are types
#define WARPCV_STORED_SETTING(Type, Name, member)                                                  \
    Type get##Name() const override                                                                \
    {                                                                                              \
        return member;                                                                             \
    }                                                                                              \
    void set##Name(Type value) override                                                            \
    {                                                                                              \
        member = static_cast<decltype(member)>(value);                                             \
    }

// For a setting of the CPU's interface that cv::cuda accepts and ignores.
#define WARPCV_IGNORED_SETTING(Type, Name, constant)                                               \
    Type get##Name() const override                                                                \
    {                                                                                              \
        return constant;                                                                           \
    }                                                                                              \
    void set##Name(Type /*value*/) override {}
// NOLINTEND(bugprone-macro-parentheses)
//! @endcond

#endif
