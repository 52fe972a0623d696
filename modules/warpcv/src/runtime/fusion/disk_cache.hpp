// SPDX-License-Identifier: Apache-2.0
// Compiled kernels on disk. Any process may read or write at any time, and no failure is an error:
// the kernel is then compiled again.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace cv::warpcv::detail {

class DiskCache {
public:
    static constexpr size_t kMaxEntries = 2048;
    static constexpr uintmax_t kMaxBytes = uintmax_t{128} << 20;

    /// The folder that the environment names. It is empty, for no cache, if there is none.
    static std::filesystem::path usualFolder();

    explicit DiskCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// `recipe` is all that the code depends on.
    std::optional<std::string> read(const std::string& recipe) const;
    void write(const std::string& recipe, const std::string& code) const;

private:
    std::filesystem::path pathOf(const std::string& recipe) const;
    void removeOldest() const;

    std::filesystem::path folder_;
};

} // namespace cv::warpcv::detail
