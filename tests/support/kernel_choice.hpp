// SPDX-License-Identifier: Apache-2.0
// Lets a test force kernels that the planners would choose only for other sizes and types.
#pragma once

#include "runtime/overrides.hpp"

#include <ostream>

namespace support {

/// While it exists, this thread's calls use the given kernel wherever the images allow it.
class KernelChoice {
public:
    using Overrides = cv::warpcv::detail::Overrides;

    explicit KernelChoice(const Overrides& overrides)
    {
        cv::warpcv::detail::overrides() = overrides;
    }
    ~KernelChoice() { cv::warpcv::detail::overrides() = {}; }
    KernelChoice(const KernelChoice&) = delete;
    KernelChoice& operator=(const KernelChoice&) = delete;

    /// Direct and staged, each specialised and generic.
    static constexpr Overrides kEvery[] = {
        {0, false, false}, {3, true, false, true}, {2, false, true, true}, {0, true, true, false}};

    friend std::ostream& operator<<(std::ostream& out, const KernelChoice& /*choice*/)
    {
        const Overrides& current = cv::warpcv::detail::overrides();
        return out << (current.genericKernels ? "generic" : "specialised")
                   << (current.staged == true ? ", staged, " : ", ") << current.rowsPerThread
                   << " rows a thread";
    }
};

} // namespace support
