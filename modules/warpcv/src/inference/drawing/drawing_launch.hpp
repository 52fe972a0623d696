// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of the kernels that draw on frames.
#pragma once

#include "device/core/image.hpp"
#include "inference/class_set.hpp"
#include "opencv2/warpcv/types.hpp"

namespace cv::warpcv::detail {

constexpr int kCanvasesPerLaunch = 32;

/// Coordinates are clamped to this, so that floats hold every half pixel.
constexpr int kMaxCanvasSide = 1 << 20;

/// A frame, by the first sample of each of its three components. Grey has only the first.
struct Canvas {
    uint8_t* starts[3];
    size_t step, chromaStep;
    int cols, rows;
};

struct CanvasFormat {
    int pixelBytes;
    int chromaBytes; ///< From one chroma sample to the next, or 0 if the frame is not YUV.
    int components;
    bool tenBits;
};

/// What every drawing kernel gets. The grid's z index is the frame.
struct Scene {
    CanvasFormat format;
    int frames;
    int firstFrame; ///< This launch's first, among the call's.
    DeviceDetections lists;
    ClassSet wanted;
    Canvas canvases[kCanvasesPerLaunch];
};

/// Colours in the frames' own components and units.
struct Palette {
    static constexpr int kMaxColors = 64;
    static constexpr int kBlack = kMaxColors;
    static constexpr int kWhite = kMaxColors + 1;

    uint16_t colors[kMaxColors + 2][3];
    int count;
    float opacity;
    uint64_t needsDarkText; ///< A bit for each colour.
};

struct Outlines {
    Palette palette;
    int thickness;
};

/// The glyphs after the ten digits.
enum Glyph { kPercentGlyph = 10, kBlankGlyph, kGlyphs };

struct Captions {
    Palette palette;
    device::Image pictures; ///< The glyphs, and then the names, side by side.
    const int* starts;      ///< The first column of each name, and then the width of them all.
    int names, glyphWidth;
    bool showScores;
};

struct Poses {
    static constexpr int kMaxLimbs = 192;

    Palette palette;
    float radius, halfThickness, threshold;
    int limbCount;
    uint16_t limbs[kMaxLimbs][2];

    /// If `crops` is not null, these replace the scene's lists.
    const Crop* crops;
    device::Image cropKeypoints;
};

struct Tints {
    Palette palette;
    const MaskPlace* places;
    const uint16_t* words;
    int slots;
    size_t wordsPerImage;
};

struct Mosaics {
    static constexpr int kCellBytes = 16;

    uint8_t* means; ///< `cells` squared for each slot of the call's frames.
    int cells;
    bool isSmooth;
};

cudaError_t launchDrawing(const Scene& scene, const Outlines& style, cudaStream_t stream);
cudaError_t launchDrawing(const Scene& scene, const Captions& style, cudaStream_t stream);
cudaError_t launchDrawing(const Scene& scene, const Poses& style, cudaStream_t stream);
cudaError_t launchDrawing(const Scene& scene, const Tints& style, cudaStream_t stream);

/// Makes two launches: one for the cells' means, and one that paints them.
cudaError_t launchDrawing(const Scene& scene, const Mosaics& style, cudaStream_t stream);

} // namespace cv::warpcv::detail
