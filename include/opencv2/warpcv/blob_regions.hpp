// SPDX-License-Identifier: Apache-2.0
/** @file
 * Lists of regions for blobFromRegions, and helpers that make them. Host code only.
 */
#ifndef OPENCV_WARPCV_BLOB_REGIONS_HPP
#define OPENCV_WARPCV_BLOB_REGIONS_HPP

#include "opencv2/warpcv/blob_params.hpp"

#include <vector>

namespace cv {
namespace warpcv {

/** How a region is described. Each value equals the count of numbers in that description. */
enum RegionKind {
    /** A box: x, y, width and height. Both corners are rounded down to whole pixels, and a box that
     * is then empty gives a slot of padding. A box must extend no further outside the image than
     * the longest side of the image or blob.
     */
    REGION_BOX = 4,
    REGION_AFFINE = 6,     //!< An invertible matrix for cv::warpAffine, row by row.
    REGION_PERSPECTIVE = 9 //!< An invertible matrix for cv::warpPerspective, row by row.
};

/** A list of regions in device memory, which the host never reads.
 *
 * The blob has `capacity` slots. A slot beyond the count, or whose region is not valid, is filled
 * with padding.
 */
struct DeviceRegions {
    DeviceRegions() = default;

    DeviceRegions(int kind_, const float* data_, int capacity_, const int* count_ = nullptr)
        : kind(kind_), data(data_), capacity(capacity_), count(count_)
    {
    }

    /** Takes the boxes that decodeDetections wrote for one image. */
    DeviceRegions(const Detection* detections, int capacity_, const int* count_ = nullptr)
        : data(reinterpret_cast<const float*>(detections)), step(sizeof(Detection)),
          capacity(capacity_), count(count_)
    {
    }

    int kind = REGION_BOX; //!< A #RegionKind.
    const float* data = nullptr;
    std::size_t step = 0; //!< Bytes from one region to the next, or 0 if they are packed.
    int capacity = 0;
    /** The number of regions, which is clamped to the range 0 to `capacity`. Null means `capacity`.
     */
    const int* count = nullptr;
    /** If not null, receives `capacity` transforms. A slot of padding gets one with no content. */
    BlobTransform* transforms = nullptr;
};

/** A list of regions on the host or the device, constructed implicitly.
 *
 * A list on the host is copied, and must hold only valid regions.
 */
class CV_EXPORTS Regions {
public:
    Regions(const std::vector<Rect>& boxes);
    Regions(const std::vector<Rect2f>& boxes);
    Regions(const std::vector<Matx23d>& affine);
    Regions(const std::vector<Matx33d>& perspective);
    Regions(const DeviceRegions& list) : list_(list), onDevice_(true) {}

    bool onDevice() const { return onDevice_; }

    /** Returns the list's description. For a list on the host, only `kind` and `capacity` are set.
     */
    const DeviceRegions& list() const { return list_; }

    /** Returns the numbers of a list on the host, one region after another. */
    const std::vector<double>& numbers() const { return numbers_; }

private:
    Regions(RegionKind kind, std::size_t count);

    DeviceRegions list_;
    bool onDevice_ = false;
    std::vector<double> numbers_;
};

/** Returns the transform between each region's slot and the whole image, for a list on the host. */
CV_EXPORTS std::vector<BlobTransform>
getRegionTransforms(const Size& imageSize, const Regions& regions, const Image2BlobParams& param);

/** Covers an image with tiles, row by row, as SAHI does.
 *
 * Neighbouring tiles share the fraction `overlap` of a side, rounded down. The last tile of a row
 * or column is moved back inside the image, so tiles are smaller than `tileSize` only if the image
 * is. There may be up to 2^24 tiles.
 */
CV_EXPORTS std::vector<Rect> tileImage(const Size& imageSize, const Size& tileSize,
                                       double overlap = 0.2);

/** Finds the least-squares rotation, scale and shift that align a face with ArcFace's template.
 *
 * @param landmarks Five points: the eyes, the nose and the mouth's corners, each pair left first.
 * @param side The side of the square blob: a multiple of 112 or of 128, as in InsightFace.
 */
CV_EXPORTS Matx23d getFaceAlignment(const std::vector<Point2f>& landmarks, int side = 112);

} // namespace warpcv
} // namespace cv

#endif
