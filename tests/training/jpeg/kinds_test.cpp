// SPDX-License-Identifier: Apache-2.0
// Every kind of file that cv::imread reads gives its picture, unless it has lost data.
#include "support/images.hpp"
#include "training/jpeg/comparison.hpp"

#include <opencv2/warpcv.hpp>

#include <cstdio>

// jpeglib.h needs <cstdio> to come first.
#include <jpeglib.h>

namespace {

using namespace cv;
using namespace support;
using Settings = jpeg_compress_struct;

struct Kind {
    const char* name;
    int channels;
    Encoding encoding;
    std::function<File(File)> edit{};
};

std::ostream& operator<<(std::ostream& out, const Kind& kind)
{
    return out << kind.name;
}

Encoding inColourSpace(J_COLOR_SPACE space)
{
    return [=](Settings& settings) { jpeg_set_colorspace(&settings, space); };
}

Encoding withIds(int first, int second, int third)
{
    return [=](Settings& settings) {
        settings.comp_info[0].component_id = first;
        settings.comp_info[1].component_id = second;
        settings.comp_info[2].component_id = third;
    };
}

void withRestarts(Settings& settings)
{
    settings.restart_interval = 3;
}

void withAScanForEachComponent(Settings& settings)
{
    static const jpeg_scan_info kScans[] = {
        {1, {0}, 0, 63, 0, 0}, {1, {1}, 0, 63, 0, 0}, {1, {2}, 0, 63, 0, 0}};
    settings.scan_info = kScans;
    settings.num_scans = 3;
}

void withFurtherTables(Settings& settings)
{
    const std::vector<unsigned> steps(DCTSIZE2, 7);
    jpeg_add_quant_table(&settings, 3, steps.data(), 100, TRUE);
    settings.optimize_coding = TRUE;
    settings.comp_info[2].quant_tbl_no = settings.comp_info[2].ac_tbl_no = 3;
}

/// Puts bytes before the end marker.
std::function<File(File)> endingWith(const File& bytes)
{
    return [=](File file) {
        file.insert(file.end() - 2, bytes.begin(), bytes.end());
        return file;
    };
}

std::vector<Kind> kinds()
{
    const auto without = [](uchar marker) {
        return [=](const File& file) { return withoutSegments(file, marker); };
    };
    return {
        {"Grey", 1, {}},
        {"GreySampled2x2", 1, sampling({{2, 2}})},
        {"GreySampled2x1AndProgressive", 1, both(sampling({{2, 1}}), progressive)},
        {"Ycc444", 3, sampling({{1, 1}})},
        {"Ycc422", 3, sampling({{2, 1}})},
        {"Ycc440", 3, sampling({{1, 2}})},
        {"Ycc420", 3, {}},
        {"Ycc411", 3, sampling({{4, 1}})},
        {"Ycc410", 3, sampling({{4, 2}})},
        {"Ycc311", 3, sampling({{3, 1}})},
        {"Ycc441", 3, sampling({{1, 4}})},
        {"MixedChroma", 3, sampling({{2, 2}, {2, 1}, {1, 1}})},
        {"AllSampled2x1", 3, sampling({{2, 1}, {2, 1}, {2, 1}})},
        {"Ycc422As2x2", 3, sampling({{2, 2}, {1, 2}, {1, 2}})},
        {"SubsampledLuma", 3, sampling({{1, 1}, {2, 2}, {2, 2}})},
        {"Rgb", 3, inColourSpace(JCS_RGB)},
        {"RgbByItsIds", 3, inColourSpace(JCS_RGB), without(0xEE)},
        {"RgbByAdobesSegment", 3, both(inColourSpace(JCS_RGB), withIds(1, 2, 3))},
        {"YccByAdobesSegment", 3, [](Settings& s) { s.write_Adobe_marker = TRUE; }, without(0xE0)},
        {"IdsFromZero", 3, withIds(0, 1, 2), without(0xE0)},
        {"Cmyk", 4, {}},
        {"Ycck", 4, inColourSpace(JCS_YCCK)},
        {"Arithmetic", 3, arithmeticCoding},
        {"ArithmeticAndProgressive", 3, both(arithmeticCoding, progressive)},
        {"Progressive", 3, progressive},
        {"ProgressiveWithRestarts", 3, both(progressive, withRestarts)},
        {"ProgressiveAndUnfinished", 3, both(progressive, [](Settings& s) { s.num_scans -= 3; })},
        {"Restarts", 3, withRestarts},
        {"AScanForEachComponent", 3, withAScanForEachComponent},
        {"FurtherTables", 3, withFurtherTables},
        {"WorstQuality", 3, ofQuality(1)},
        {"BestQuality", 3, ofQuality(100)},
        {"SixteenBitTables", 3, ofQuality(5, false)},
        {"WebcamWithNoHuffmanTables", 3, sampling({{2, 1}}), without(0xC4)},
        {"ZerosBeforeTheEnd", 3, {}, endingWith(File(9, 0))},
        {"FillBytesBeforeTheEnd", 3, {}, endingWith({0xFF, 0xFF})},
        {"ACommentBeforeTheEnd", 3, {}, endingWith({0xFF, 0xFE, 0, 3, '!'})},
        {"ASecondPictureAfterTheEnd",
         3,
         {},
         [](File file) {
             const File second = encoded(Mat::zeros(20, 20, CV_8U));
             file.insert(file.end(), second.begin(), second.end());
             return file;
         }},
        {"TurnedAndOnTheHost", 4, {}, [](const File& file) { return oriented(file, 5, false); }},
    };
}

using JpegKinds = testing::TestWithParam<Kind>;

TEST_P(JpegKinds, GiveImreadsPictureAtAnySize)
{
    const Kind& kind = GetParam();
    RNG random(1);
    const warpcv::JpegDecoder kernels(1 << 20, warpcv::JPEG_ENGINE_KERNELS);
    const warpcv::JpegDecoder hardware(1 << 20, warpcv::JPEG_ENGINE_HARDWARE);
    for (const Size size :
         {Size(1, 1), Size(3, 3), Size(4, 4), Size(2, 40), Size(40, 2), Size(16, 16), Size(17, 19),
          Size(64, 48), Size(131, 97), Size(402, 301)}) {
        const int type = CV_8UC(kind.channels);
        const Mat noise = randomImage(random, size, type);
        Mat scene;
        cv::resize(randomImage(random, {7, 5}, type), scene, size, 0, 0, INTER_CUBIC);
        for (const Mat& pixels :
             {scene, noise, Mat((noise.reshape(1) > 127)).reshape(kind.channels)}) {
            const File plain = encoded(pixels, kind.encoding);
            const File file = kind.edit ? kind.edit(plain) : plain;
            for (const int flags : {IMREAD_COLOR, IMREAD_GRAYSCALE, IMREAD_UNCHANGED}) {
                cuda::GpuMat image;
                kernels.decode(file, image, flags);
                ASSERT_TRUE(identical(Mat(image), imdecode(file, flags)))
                    << size << ", flags " << flags;
                warpcv::setTo(image, 0);
                hardware.decode(file, image, flags);
                ASSERT_TRUE(isAsFromImread(image, file, flags)) << size << ", flags " << flags;
            }
        }
    }
}

/// The offsets between which each scan's coded data lies, in a file that libjpeg wrote.
std::vector<Range> codedDataOf(const File& file)
{
    const auto isSegment = [&](int at) {
        return file[at] == 0xFF && file[at + 1] != 0 && (file[at + 1] & 0xF8) != 0xD0;
    };
    std::vector<Range> scans;
    for (int at = 2; file[at + 1] != 0xD9;) {
        const bool startsScan = file[at + 1] == 0xDA;
        at += 2 + (file[at + 2] << 8 | file[at + 3]);
        const int begin = at;
        while (!isSegment(at))
            ++at;
        if (startsScan)
            scans.emplace_back(begin, at);
    }
    return scans;
}

// nvJPEG and cv::imread both make up the blocks that such a file lacks.
TEST_P(JpegKinds, AreRefusedIfDataIsLostBeforeTheEndMarker)
{
    const Kind& kind = GetParam();
    RNG random(2);
    const warpcv::JpegDecoder decoder;
    const File whole = encoded(randomImage(random, {96, 80}, CV_8UC(kind.channels)), kind.encoding);
    const GuardedImage guarded({96, 80}, CV_8UC3);
    cuda::GpuMat image = guarded.view();
    for (const Range scan : codedDataOf(whole)) {
        for (const int eighths : {1, 3, 6}) {
            File cut(whole.begin(), whole.begin() + scan.start + scan.size() * eighths / 8);
            cut.insert(cut.end(), {0xFF, 0xD9});
            const File file = kind.edit ? kind.edit(cut) : cut;
            EXPECT_TRUE(refuses([&] { decoder.decode(file, image); }, "truncated"))
                << eighths << " eighths of the scan at " << scan.start;
        }
    }
    EXPECT_TRUE(guarded.untouched());
}

TEST_P(JpegKinds, GiveAnImageOrAnErrorWhateverBytesAreChanged)
{
    const Kind& kind = GetParam();
    RNG random(3);
    const File whole = encoded(randomImage(random, {33, 24}, CV_8UC(kind.channels)), kind.encoding);
    std::vector<File> files(60, kind.edit ? kind.edit(whole) : whole);
    for (File& file : files) {
        for (int changes = random.uniform(1, 4); changes > 0; --changes)
            file[random(file.size())] = random;
    }
    std::vector<cuda::GpuMat> images;
    std::vector<std::string> errors;
    warpcv::JpegDecoder(1 << 16).decodeBatch(files, images, errors);
    for (size_t i = 0; i < files.size(); ++i)
        EXPECT_NE(images[i].empty(), errors[i].empty()) << i;
}

INSTANTIATE_TEST_SUITE_P(, JpegKinds, testing::ValuesIn(kinds()),
                         testing::PrintToStringParamName());

TEST(JpegMisnamed, APngGivesImreadsPictureAndObeysTheLimit)
{
    File file;
    imencode(".png", randomImage(theRNG(), {30, 20}, CV_16UC4), file);
    cuda::GpuMat image;
    for (const int flags : {IMREAD_COLOR, IMREAD_GRAYSCALE, IMREAD_UNCHANGED}) {
        warpcv::JpegDecoder().decode(file, image, flags);
        EXPECT_TRUE(identical(Mat(image), imdecode(file, flags)));
    }
    warpcv::JpegDecoder().decode(file, image, warpcv::JPEG_COLOR_RGB);
    warpcv::cvtColor(image, image, COLOR_RGB2BGR);
    EXPECT_TRUE(identical(Mat(image), imdecode(file, IMREAD_COLOR)));
    // The header alone shows that the image is too large.
    file.resize(40);
    EXPECT_TRUE(refuses([&] { warpcv::JpegDecoder(599).decode(file, image); }, "too large"));
}

} // namespace
