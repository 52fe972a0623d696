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
        Overrides& current = cv::warpcv::detail::overrides() = overrides;
        if (!current.device)
            current.device = cv::warpcv::detail::initialOverrides().device;
    }
    ~KernelChoice() { cv::warpcv::detail::overrides() = cv::warpcv::detail::initialOverrides(); }
    KernelChoice(const KernelChoice&) = delete;
    KernelChoice& operator=(const KernelChoice&) = delete;

    static constexpr Overrides kNotLight{0, {}, false, {}, 0, 0, {}, false};

    /// Direct and staged, each specialised and generic, and then the light kernels. For a pretended
    /// GPU of one warp, those take several rows.
    static constexpr Overrides kEvery[] = {{0, false, false, {}, 0, 0, {}, false},
                                           {3, true, false, true, 0, 0, {}, false},
                                           {2, false, true, true, 0, 0, {}, false},
                                           {0, true, true, false, 0, 0, {}, false},
                                           {0, {}, false, {}, 0, 0, {}, true},
                                           {0, {}, false, {}, 0, 0, {{1, 32, 64 << 10}}, true}};

    friend std::ostream& operator<<(std::ostream& out, const KernelChoice& /*choice*/)
    {
        const Overrides& current = cv::warpcv::detail::overrides();
        return out << (current.genericKernels ? "generic" : "specialised")
                   << (current.light == true ? ", light" : "")
                   << (current.staged == true ? ", staged, " : ", ") << current.rowsPerThread
                   << " rows a thread";
    }
};

} // namespace support
