// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/disk_cache.hpp"

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

#include <fstream>

namespace {

namespace fs = std::filesystem;
using cv::warpcv::detail::DiskCache;

class KernelsOnDisk : public testing::Test {
protected:
    ~KernelsOnDisk() override { fs::remove_all(folder); }

    fs::path onlyEntry() const { return fs::directory_iterator(folder)->path(); }

    const fs::path folder = cv::tempfile();
    const DiskCache cache{folder};
    const std::string code{"co\0de\n", 6};
};

TEST_F(KernelsOnDisk, AreFoundByTheirRecipe)
{
    EXPECT_EQ(cache.read("recipe"), std::nullopt);
    cache.write("recipe", code);
    EXPECT_EQ(cache.read("recipe"), code);
    EXPECT_EQ(cache.read("other"), std::nullopt);
}

TEST_F(KernelsOnDisk, AreIgnoredIfCutOffOrChanged)
{
    cache.write("recipe", code);
    const uintmax_t size = fs::file_size(onlyEntry());
    for (uintmax_t offset = 0; offset < size; ++offset) {
        fs::resize_file(onlyEntry(), offset);
        EXPECT_EQ(cache.read("recipe"), std::nullopt) << offset;
        cache.write("recipe", code);
        std::fstream(onlyEntry()).seekp(static_cast<std::streamoff>(offset)).put('!').flush();
        EXPECT_EQ(cache.read("recipe"), std::nullopt) << offset;
        cache.write("recipe", code);
        EXPECT_EQ(cache.read("recipe"), code);
    }
}

TEST_F(KernelsOnDisk, AreBoundedAndLeaveOtherFilesAlone)
{
    cache.write("old", code);
    fs::resize_file(onlyEntry(), DiskCache::kMaxBytes);
    fs::last_write_time(onlyEntry(), fs::file_time_type::clock::now() - std::chrono::hours(1));
    const fs::path old = onlyEntry();
    std::ofstream(folder / "notes.txt") << "mine";
    fs::resize_file(folder / "notes.txt", 2 * DiskCache::kMaxBytes);
    cache.write("new", code);
    EXPECT_FALSE(fs::exists(old));
    EXPECT_TRUE(fs::exists(folder / "notes.txt"));
    EXPECT_EQ(cache.read("new"), code);
}

TEST_F(KernelsOnDisk, NeedNoUsableFolder)
{
    std::ofstream(folder) << "a file";
    for (const DiskCache& unusable : {cache, DiskCache(folder / "below"), DiskCache({})}) {
        unusable.write("recipe", code);
        EXPECT_EQ(unusable.read("recipe"), std::nullopt);
    }
}

} // namespace
