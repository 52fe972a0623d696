// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of ORB's kernels.
#pragma once

#include "features/keypoints/corners_args.hpp"

namespace cv::warpcv::detail {

constexpr int kOrbBytes = 32;
constexpr int kOrbPoints = 512;
constexpr int kMaxOrbPatch = 63;
constexpr int kOrbBlurRadius = 3;

/// The rows of a matrix of keypoints.
enum OrbRow { kOrbX, kOrbY, kOrbResponse, kOrbAngle, kOrbLevel, kOrbSize, kOrbRows };

/// One level of the pyramid from another, with the pixels of cv::cuda's linear resize.
struct OrbLevelJob {
    device::Image src, dst;
    device::Plane srcMask, dstMask; ///< May be absent.
    float scaleX, scaleY;
    bool erodesMask; ///< Whether a pixel needs all its sources to be in the mask, or only one.
};

/// Gives each selected corner a sort key: its level, then its response, then its place.
struct OrbKeysJob {
    CornerSearch search;
    uint8_t* keys;
    int places;
    bool byHarris;
};

/// The offsets that a descriptor compares, and the disc that gives its angle.
struct OrbPattern {
    /// Those of two bits: two pairs, or one tuple of three or four.
    struct alignas(8) Points {
        int8_t offsets[4][2];
    };

    Points points[kOrbPoints / 4];
    uint8_t
        halfWidths[kMaxOrbPatch / 2 + 1]; ///< Of the disc, for each distance from its middle row.
    int halfPatch;
    int reach; ///< No point, at any angle, and no pixel of the disc is further along an axis.
    int tuple; ///< The points in each comparison.
};

struct OrbLevel {
    device::Image image;
    float scale; ///< From this level to the image.
    int firstPlace, wanted;
};

struct OrbJob {
    OrbLevel levels[kMaxCornerLevels];
    int levelCount;
    OrbPattern pattern;
    float blurWeights[2 * kOrbBlurRadius + 1];
    bool blurs;
    float patchSize;
    device::Plane keypoints;
    device::Plane descriptors; ///< May be absent.
    int capacity;

    /// The sorted keys and their corners. If `keys` is null, the keypoints are given, and only
    /// read.
    const uint8_t* keys;
    const uint8_t* places;
    const uint8_t* counts;
    uint8_t* total;
    bool clearsUnused;
};

cudaError_t launchOrbLevel(const OrbLevelJob& job, cudaStream_t stream);
cudaError_t launchOrbKeys(const OrbKeysJob& job, cudaStream_t stream);
cudaError_t launchOrbDescription(const OrbJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
