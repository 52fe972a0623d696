// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/formats.hpp"

#include "runtime/depths.hpp"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

bool isPacked(int format)
{
    return format == PIXEL_YUY2 || format == PIXEL_UYVY;
}

/// The bytes from one pixel to the next in plane 0.
int pixelBytes(const ImageView& image)
{
    if (!isYuv(image.format))
        return sampleBytes(image) * image.format;
    return isPacked(image.format) ? 2 : sampleBytes(image);
}

int chromaBytes(const ImageView& image)
{
    return image.format == PIXEL_I420 ? 1 : 2 * pixelBytes(image);
}

device::YuvFormat withWeights(device::YuvFormat yuv, const ImageView& image)
{
    if (image.matrix == YUV_BT601 && image.range != YUV_FULL && !yuv.tenBits)
        return device::withCvtColorWeights(yuv);
    const auto [blue, green, red, black, grey, lumaSpan, chromaSpan] = YuvStandard(image);
    const auto fixed = [](double weight, double span) {
        return static_cast<int>(std::lround(std::ldexp(weight * 255 / span, 20)));
    };
    yuv.black = black;
    yuv.lumaWeight = fixed(1, lumaSpan);
    yuv.blueFromU = fixed(2 * (1 - blue), chromaSpan);
    yuv.greenFromU = fixed(-2 * (1 - blue) * blue / green, chromaSpan);
    yuv.greenFromV = fixed(-2 * (1 - red) * red / green, chromaSpan);
    yuv.redFromV = fixed(2 * (1 - red), chromaSpan);
    return device::withBiases(yuv, grey);
}

} // namespace

YuvStandard::YuvStandard(const ImageView& image)
{
    constexpr double kRedShares[] = {0.299, 0.2126, 0.2627};
    constexpr double kBlueShares[] = {0.114, 0.0722, 0.0593};
    red = kRedShares[image.matrix];
    blue = kBlueShares[image.matrix];
    green = 1 - red - blue;
    const int level = image.format == PIXEL_P010 ? 4 : 1; // One 8-bit level.
    const bool full = image.range == YUV_FULL;
    black = full ? 0 : 16 * level;
    grey = 128 * level;
    lumaSpan = full ? 256 * level - 1 : 219 * level;
    chromaSpan = full ? lumaSpan : 224 * level;
}

Matx34d YuvStandard::fromBgr() const
{
    const double u = chromaSpan / (2 * (1 - blue));
    const double v = chromaSpan / (2 * (1 - red));
    return {blue * lumaSpan, green * lumaSpan, red * lumaSpan, 1.0 * black,
            (1 - blue) * u,  -green * u,       -red * u,       1.0 * grey,
            -blue * v,       -green * v,       (1 - red) * v,  1.0 * grey};
}

int planeCount(const ImageView& image)
{
    if (!isYuv(image.format) || isPacked(image.format))
        return 1;
    return image.format == PIXEL_I420 ? 3 : 2;
}

MemorySpan planeOf(const ImageView& image, int plane)
{
    const size_t cols = image.cols;
    const size_t rows = plane == 0 ? image.rows : (image.rows + size_t{1}) / 2;
    const size_t rowBytes =
        plane == 0 ? cols * pixelBytes(image) : (cols + 1) / 2 * chromaBytes(image);
    return {image.data[plane], rowBytes, rows, rows > 1 ? image.step[plane] : rowBytes};
}

int sampleBytes(const ImageView& image)
{
    if (!isYuv(image.format))
        return elementBytes(image.depth);
    return image.format == PIXEL_P010 ? 2 : 1;
}

device::SourceFormat sourceFormat(const ImageView& image)
{
    if (!isYuv(image.format))
        return {image.depth,
                image.format,
                pixelBytes(image),
                false,
                image.format > device::kMaxChannels,
                {}};
    device::YuvFormat yuv{};
    yuv.chromaBytes = chromaBytes(image);
    yuv.rowShift = isPacked(image.format) ? 0 : 1;
    yuv.tenBits = image.format == PIXEL_P010;
    return {yuv.tenBits ? DEPTH_32F : DEPTH_8U,
            3,
            pixelBytes(image),
            false,
            false,
            withWeights(yuv, image)};
}

device::PlanarSource planarSource(const ImageView& image)
{
    const auto start = [&](int plane) { return static_cast<const uint8_t*>(image.data[plane]); };
    device::PlanarSource source{};
    source.data = start(0);
    source.step = planeOf(image, 0).step;
    source.cols = image.cols;
    source.rows = image.rows;
    switch (image.format) {
    case PIXEL_NV12:
    case PIXEL_P010:
        source.chroma = {start(1), start(1) + sampleBytes(image), planeOf(image, 1).step};
        break;
    case PIXEL_NV21:
        source.chroma = {start(1) + 1, start(1), planeOf(image, 1).step};
        break;
    case PIXEL_I420:
        source.chroma = {start(1), start(2), planeOf(image, 1).step};
        break;
    case PIXEL_YUY2:
        source.chroma = {start(0) + 1, start(0) + 3, source.step};
        break;
    case PIXEL_UYVY:
        source.data = start(0) + 1;
        source.chroma = {start(0), start(0) + 2, source.step};
        break;
    default:
        break;
    }
    return source;
}

} // namespace cv::warpcv::detail
