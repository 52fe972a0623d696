// SPDX-License-Identifier: Apache-2.0
#include "support/device_objects.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"
#include "training/jpeg/comparison.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv.hpp>

#include <future>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

File jpegOf(Size size, int channels = 3, const std::vector<int>& options = {})
{
    File file;
    imencode(".jpg", randomScene(theRNG(), size, channels), file, options);
    return file;
}

/// Overwrites bytes at `offset` from the marker of the baseline frame header (SOF0).
File reframed(File file, int offset, const File& bytes)
{
    const uchar marker[] = {0xFF, 0xC0};
    const auto frame = std::search(file.begin(), file.end(), std::begin(marker), std::end(marker));
    std::copy(bytes.begin(), bytes.end(), frame + offset);
    return file;
}

class Jpeg : public WithJpegEngine {
protected:
    GpuMat decoded(const File& file, int flags = IMREAD_COLOR) const
    {
        GpuMat image;
        decoder.decode(file, image, flags);
        return image;
    }
};

TEST_P(Jpeg, EveryKindOfFileWithEveryFlag)
{
    const Size size(83, 61);
    const File files[] = {
        jpegOf(size),
        jpegOf(size, 1),
        jpegOf({1, 1}),
        jpegOf(size, 3, {IMWRITE_JPEG_PROGRESSIVE, 1}),
        jpegOf(size, 1, {IMWRITE_JPEG_PROGRESSIVE, 1}),
        jpegOf(size, 3, {IMWRITE_JPEG_RST_INTERVAL, 2}),
        jpegOf(size, 3, {IMWRITE_JPEG_SAMPLING_FACTOR, IMWRITE_JPEG_SAMPLING_FACTOR_444}),
        jpegOf(size, 3, {IMWRITE_JPEG_SAMPLING_FACTOR, IMWRITE_JPEG_SAMPLING_FACTOR_422}),
        jpegOf(size, 3, {IMWRITE_JPEG_SAMPLING_FACTOR, IMWRITE_JPEG_SAMPLING_FACTOR_440}),
        jpegOf(size, 3, {IMWRITE_JPEG_SAMPLING_FACTOR, IMWRITE_JPEG_SAMPLING_FACTOR_411}),
        oriented(jpegOf(size), 6, true)};
    for (const File& file : files) {
        for (const int flags :
             std::vector<int>{IMREAD_COLOR, IMREAD_GRAYSCALE, IMREAD_UNCHANGED, IMREAD_ANYCOLOR,
                              IMREAD_COLOR | IMREAD_IGNORE_ORIENTATION})
            EXPECT_TRUE(isAsFromImread(decoded(file, flags), file, flags))
                << "file " << &file - files << ", flags " << flags;
        GpuMat swapped;
        warpcv::cvtColor(decoded(file, warpcv::JPEG_COLOR_RGB), swapped, COLOR_RGB2BGR);
        EXPECT_TRUE(isAsFromImread(swapped, file));
    }
}

TEST_P(Jpeg, EveryOrientationInBothByteOrders)
{
    for (const int channels : {1, 3}) {
        const File plain = jpegOf({45, 28}, channels);
        for (uchar orientation = 0; orientation <= 9; ++orientation) {
            const File file = oriented(plain, orientation, channels == 1);
            const GpuMat image = decoded(file, IMREAD_ANYCOLOR);
            EXPECT_EQ(image.cols, orientation >= 5 && orientation <= 8 ? 28 : 45);
            EXPECT_TRUE(isAsFromImread(image, file, IMREAD_ANYCOLOR)) << +orientation;
        }
    }
}

TEST_P(Jpeg, AFileIsRefusedWhereverItIsCutUnlessItsPictureIsWhole)
{
    for (const std::vector<int>& options :
         {std::vector<int>{}, {IMWRITE_JPEG_PROGRESSIVE, 1}, {IMWRITE_JPEG_RST_INTERVAL, 1}}) {
        const File file = oriented(jpegOf({40, 16}, 3, options), 3, false);
        const GuardedImage guarded({40, 16}, CV_8UC3);
        GpuMat image = guarded.view();
        const auto scansEnd = file.end() - 2;
        // The very last bits may change no pixel.
        for (auto end = file.begin() + 2; end < scansEnd - 1; ++end)
            ASSERT_TRUE(
                refuses([&] { decoder.decode(File(file.begin(), end), image); }, "truncated"))
                << file.end() - end;
        // The cut is before the last blocks, for which zeros would be a valid ending.
        File padded(file.begin(), scansEnd - 100);
        padded.resize(4000);
        EXPECT_TRUE(refuses([&] { decoder.decode(padded, image); }, "truncated"));
        EXPECT_TRUE(guarded.untouched());

        EXPECT_TRUE(isAsFromImread(decoded({file.begin(), scansEnd}), file));
        EXPECT_TRUE(isAsFromImread(decoded({file.begin(), scansEnd + 1}), file));
        padded.assign(file.begin(), scansEnd);
        padded.resize(4000);
        EXPECT_TRUE(isAsFromImread(decoded(padded), file));
    }
}

TEST_P(Jpeg, AFileThatLostAPieceFromItsMiddleIsRefused)
{
    File file = jpegOf({200, 150});
    file.erase(file.begin() + file.size() / 2, file.begin() + file.size() * 5 / 8);
    EXPECT_TRUE(refuses([&] { decoded(file); }, "truncated"));
}

TEST_P(Jpeg, FlatPicturesAreWholeThoughTheirCodedDataIsMostlyZeros)
{
    for (const auto encoding : {optimisedTables, progressive, arithmeticCoding}) {
        for (const int level : {0, 128, 255}) {
            const File file = encoded(Mat(300, 500, CV_8UC3, Scalar::all(level)), encoding);
            EXPECT_TRUE(isAsFromImread(decoded(file), file)) << level;
        }
    }
}

TEST_P(Jpeg, BadFilesSpoilNoOtherOfTheirBatch)
{
    const File good = jpegOf({40, 30});
    const std::pair<File, const char*> cases[] = {
        {good, ""},
        {File(good.begin(), good.end() - 40), "truncated"},
        {{}, "empty"},
        {{'G', 'I', 'F'}, "not a JPEG"},
        {oriented(jpegOf({70, 20}), 8, true), ""},
        {encoded(randomScene(theRNG(), {40, 30}, 3), arithmeticCoding), ""},
        {reframed(good, 1, {0xC5}), "cannot read"},
        {reframed(good, 4, {12}), "unsupported"},
        {reframed(good, 9, {4}), "damaged"},
        {reframed(good, 5, {0xFF, 0, 0xFF, 0}), "too large"},
        {reframed(good, 1, {0xFE}), "damaged"},
        {jpegOf({9, 9}, 1), ""}};
    std::vector<File> files;
    for (const auto& [file, cause] : cases)
        files.push_back(file);
    const Mat earlier = randomImage(theRNG(), {40, 30}, CV_8UC3);
    std::vector<GpuMat> images = upload(std::vector(files.size(), earlier));
    std::vector<std::string> errors;
    cuda::Stream stream;
    decoder.decodeBatch(files, images, errors, IMREAD_COLOR, stream);
    stream.waitForCompletion();
    for (size_t i = 0; i < files.size(); ++i) {
        const std::string cause = cases[i].second;
        EXPECT_EQ(errors[i].empty(), cause.empty()) << errors[i];
        EXPECT_NE(errors[i].find(cause), std::string::npos) << errors[i];
        EXPECT_TRUE(cause.empty() ? isAsFromImread(images[i], files[i])
                                  : identical(Mat(images[i]), earlier));
    }

    images.clear();
    EXPECT_TRUE(refuses([&] { decoder.decodeBatch(files, images); }, "file 3: the file is not"));
    EXPECT_TRUE(isAsFromImread(images.back(), files.back()));
}

TEST_P(Jpeg, ChangedBytesGiveAnImageOrAnError)
{
    RNG random(1);
    const File good = oriented(jpegOf({24, 17}), 5, true);
    std::vector<File> files(200, good);
    for (File& file : files)
        file[random(file.size())] = random;
    files.push_back(good);
    std::vector<GpuMat> images;
    std::vector<std::string> errors;
    warpcv::JpegDecoder(1 << 16, GetParam()).decodeBatch(files, images, errors);
    for (size_t i = 0; i < files.size(); ++i)
        EXPECT_NE(images[i].empty(), errors[i].empty()) << i;
    EXPECT_TRUE(isAsFromImread(images.back(), good));
}

TEST_P(Jpeg, MemoryIsKeptUnlessAnotherHeaderSharesIt)
{
    const File large = jpegOf({90, 70});
    const File small = jpegOf({30, 50});
    GpuMat image = decoded(large);
    const uchar* memory = image.data;
    for (const File* file : {&small, &large, &small}) {
        const auto activity = backend::observe([&] { decoder.decode(*file, image); });
        if (activity) {
            EXPECT_EQ(activity->allocations, 0);
        }
        EXPECT_EQ(image.data, memory);
        EXPECT_TRUE(isAsFromImread(image, *file));
    }
    const GpuMat kept = image;
    decoder.decode(large, image);
    EXPECT_TRUE(isAsFromImread(image, large));
    EXPECT_TRUE(isAsFromImread(kept, small));
}

TEST_P(Jpeg, AWideImageAndATallOneDoNotAddUp)
{
    const File tall = jpegOf({8, 300});
    GpuMat image = decoded(jpegOf({300, 8}));
    decoder.decode(tall, image);
    EXPECT_TRUE(isAsFromImread(image, tall));
    EXPECT_EQ(image.adjustROI(0, 1000, 0, 1000).size(), Size(8, 300));
}

TEST_P(Jpeg, DamagedMetadataIsPassedOver)
{
    const File plain = jpegOf({20, 10});
    File file = oriented(plain, 6, false);
    constexpr int kDirectoryOffsetAt = 16;
    std::fill_n(file.begin() + kDirectoryOffsetAt, 4, 0xFF);
    EXPECT_TRUE(isAsFromImread(decoded(file), plain));
}

TEST_P(Jpeg, TheCallersMemoryIsWrittenInPlaceOrRefused)
{
    const File upright = jpegOf({21, 21});
    const GuardedImage guarded({21, 21}, CV_8UC3, {5, 2, 0});
    GpuMat image = guarded.view();
    for (const File& file : {upright, oriented(upright, 7, true)}) {
        decoder.decode(file, image);
        EXPECT_TRUE(isAsFromImread(guarded.view(), file));
        EXPECT_TRUE(guarded.guardsIntact());
    }
    EXPECT_TRUE(refuses([&] { decoder.decode(jpegOf({20, 21}), image); }, "does not fit"));
    std::vector twice{image, image};
    EXPECT_TRUE(refuses([&] { decoder.decodeBatch(std::vector(2, upright), twice); }, "overlap"));
}

TEST_P(Jpeg, BadArgumentsAreNamed)
{
    const File file = jpegOf({20, 10});
    GpuMat image;
    std::vector<GpuMat> images;
    EXPECT_TRUE(refuses([&] { decoded(file, IMREAD_REDUCED_COLOR_2); }, "flags"));
    EXPECT_TRUE(refuses([&] { decoder.decode(GpuMat(Mat(file)), image); }, "host"));
    EXPECT_TRUE(refuses([&] { decoder.decode(Mat(9, 9, CV_32F), image); }, "bytes"));
    EXPECT_TRUE(refuses([&] { decoder.decodeBatch(file, images); }, "files"));
    EXPECT_TRUE(refuses([&] { warpcv::JpegDecoder(199).decode(file, image); }, "too large"));
    EXPECT_TRUE(refuses([&] { warpcv::JpegDecoder(200, 2).decode(file, image); }, "engine"));
}

TEST_P(Jpeg, ThreadsShareADecoder)
{
    const auto work = [&](const File& file) {
        cuda::Stream stream;
        std::vector<GpuMat> images;
        for (int round = 0; round < 5; ++round)
            decoder.decodeBatch(std::vector(3, file), images, IMREAD_COLOR, stream);
        stream.waitForCompletion();
        return isAsFromImread(images[2], file);
    };
    std::vector<std::future<testing::AssertionResult>> results(4);
    for (auto& result : results)
        result = std::async(std::launch::async, work, jpegOf({64, 48}));
    for (auto& result : results)
        EXPECT_TRUE(result.get());
}

TEST_P(Jpeg, DISABLED_SurvivesADeviceReset)
{
    const File files[] = {jpegOf({20, 10}), jpegOf({40, 30}),
                          jpegOf({40, 30}, 3, {IMWRITE_JPEG_PROGRESSIVE, 1})};
    for (int round = 0; round < 2; ++round) {
        for (const File& file : files)
            EXPECT_TRUE(isAsFromImread(decoded(file), file));
        support::resetDevice();
    }
}

INSTANTIATE_TEST_SUITE_P(, Jpeg, testing::ValuesIn(kJpegEngines), nameOfJpegEngine);

} // namespace
