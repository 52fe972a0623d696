// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/files.hpp"

#include <cstdio>
#include <cstdlib>

// jpeglib.h needs the two headers above to come first.
#include <jpeglib.h>

namespace support {

File encoded(const cv::Mat& pixels, const Encoding& encoding)
{
    jpeg_error_mgr errors{};
    jpeg_compress_struct settings{};
    settings.err = jpeg_std_error(&errors);
    jpeg_create_compress(&settings);
    uchar* bytes = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&settings, &bytes, &length);
    settings.image_width = pixels.cols;
    settings.image_height = pixels.rows;
    settings.input_components = pixels.channels();
    const J_COLOR_SPACE colour = pixels.channels() == 3 ? JCS_RGB : JCS_CMYK;
    settings.in_color_space = pixels.channels() == 1 ? JCS_GRAYSCALE : colour;
    jpeg_set_defaults(&settings);
    if (encoding)
        encoding(settings);
    jpeg_start_compress(&settings, TRUE);
    for (int y = 0; y < pixels.rows; ++y) {
        auto* row = const_cast<uchar*>(pixels.ptr(y));
        jpeg_write_scanlines(&settings, &row, 1);
    }
    jpeg_finish_compress(&settings);
    File file(bytes, bytes + length);
    jpeg_destroy_compress(&settings);
    std::free(bytes);
    return file;
}

void arithmeticCoding(jpeg_compress_struct& settings)
{
    settings.arith_code = TRUE;
}

void optimisedTables(jpeg_compress_struct& settings)
{
    settings.optimize_coding = TRUE;
}

void progressive(jpeg_compress_struct& settings)
{
    jpeg_simple_progression(&settings);
}

Encoding both(const Encoding& first, const Encoding& second)
{
    return [=](jpeg_compress_struct& settings) {
        first(settings);
        second(settings);
    };
}

Encoding ofQuality(int quality, bool baseline)
{
    return [=](jpeg_compress_struct& settings) {
        jpeg_set_quality(&settings, quality, baseline ? TRUE : FALSE);
    };
}

Encoding sampling(const std::vector<cv::Size>& factors)
{
    return [factors](jpeg_compress_struct& settings) {
        for (size_t c = 0; c < factors.size(); ++c) {
            settings.comp_info[c].h_samp_factor = factors[c].width;
            settings.comp_info[c].v_samp_factor = factors[c].height;
        }
    };
}

File oriented(File file, uchar orientation, bool littleEndian)
{
    File exif{0xFF, 0xE1, 0, 34, 'E', 'x', 'i', 'f', 0, 0};
    exif.insert(exif.end(), 2, littleEndian ? 'I' : 'M');
    // A TIFF header, and a directory whose one entry is a short.
    for (const auto& [value, bytes] : std::vector<std::pair<int, int>>{{42, 2},
                                                                       {8, 4},
                                                                       {1, 2},
                                                                       {0x112, 2},
                                                                       {3, 2},
                                                                       {1, 4},
                                                                       {orientation, 2},
                                                                       {0, 2},
                                                                       {0, 4}}) {
        for (int i = 0; i < bytes; ++i)
            exif.push_back(static_cast<uchar>(value >> 8 * (littleEndian ? i : bytes - 1 - i)));
    }
    file.insert(file.begin() + 2, exif.begin(), exif.end());
    return file;
}

File withoutSegments(const File& file, uchar marker)
{
    constexpr uchar kStartOfScan = 0xDA;
    auto at = file.begin() + 2;
    File kept(file.begin(), at);
    while (at[1] != kStartOfScan) {
        const auto end = at + 2 + (at[2] << 8 | at[3]);
        if (at[1] != marker)
            kept.insert(kept.end(), at, end);
        at = end;
    }
    kept.insert(kept.end(), at, file.end());
    return kept;
}

} // namespace support
