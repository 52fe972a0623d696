// SPDX-License-Identifier: Apache-2.0
// An entry holds its recipe, the code, and a checksum of both.
#include "runtime/fusion/disk_cache.hpp"

#include <opencv2/core.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <vector>

namespace cv::warpcv::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* kExtension = ".warpcv-kernel";
constexpr size_t kDigestBytes = 16;

std::string digestOf(std::string_view bytes)
{
    return cv::format("%016zx", std::hash<std::string_view>()(bytes));
}

} // namespace

fs::path DiskCache::usualFolder()
{
    if (const char* chosen = std::getenv("WARPCV_KERNEL_CACHE"))
        return chosen;
    if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches != nullptr && *caches == '/')
        return fs::path(caches) / "warpcv/kernels";
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? fs::path(home) / ".cache/warpcv/kernels" : fs::path();
}

fs::path DiskCache::pathOf(const std::string& recipe) const
{
    return folder_ / (digestOf(recipe) + kExtension);
}

std::optional<std::string> DiskCache::read(const std::string& recipe) const
{
    const fs::path path = pathOf(recipe);
    std::error_code error;
    const uintmax_t size = folder_.empty() ? 0 : fs::file_size(path, error);
    if (size <= recipe.size() + kDigestBytes || size > kMaxBytes)
        return std::nullopt;
    std::string entry(size, '\0');
    std::ifstream(path, std::ios::binary).read(entry.data(), static_cast<std::streamsize>(size));
    const std::string_view content(entry.data(), size - kDigestBytes);
    if (content.substr(0, recipe.size()) != recipe ||
        entry.substr(content.size()) != digestOf(content))
        return std::nullopt;
    fs::last_write_time(path, fs::file_time_type::clock::now(), error);
    return std::string(content.substr(recipe.size()));
}

void DiskCache::write(const std::string& recipe, const std::string& code) const
{
    if (folder_.empty())
        return;
    std::error_code error;
    fs::create_directories(folder_, error);
    // The draft has the extension too, so that one left by a crash is removed in time.
    const fs::path draft = folder_ / ("draft-" + std::to_string(getpid()) + kExtension);
    const std::string content = recipe + code;
    std::ofstream(draft, std::ios::binary) << content << digestOf(content);
    fs::rename(draft, pathOf(recipe), error);
    removeOldest();
}

void DiskCache::removeOldest() const
{
    struct Entry {
        fs::file_time_type used;
        uintmax_t bytes;
        fs::path path;
    };
    std::vector<Entry> entries;
    std::error_code error;
    for (fs::directory_iterator file(folder_, error); file != fs::directory_iterator();
         file.increment(error)) {
        const uintmax_t bytes = file->file_size(error);
        if (!error && file->path().extension() == kExtension)
            entries.push_back({file->last_write_time(error), bytes, file->path()});
    }
    std::sort(entries.begin(), entries.end(),
              [](const Entry& a, const Entry& b) { return a.used > b.used; });
    uintmax_t total = 0;
    for (size_t i = 0; i < entries.size(); ++i) {
        total += entries[i].bytes;
        if (i >= kMaxEntries || total > kMaxBytes)
            fs::remove(entries[i].path, error);
    }
}

} // namespace cv::warpcv::detail
