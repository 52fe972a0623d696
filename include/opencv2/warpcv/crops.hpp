// SPDX-License-Identifier: Apache-2.0
/** @file
 * Cuts the objects that were found in many frames into one batch, for a second network.
 */
#ifndef OPENCV_WARPCV_CROPS_HPP
#define OPENCV_WARPCV_CROPS_HPP

#include "opencv2/warpcv/blob.hpp"
#include "opencv2/warpcv/detections.hpp"

namespace cv {
namespace warpcv {

namespace detail {
class CropsTarget;
}

/** Which detections cropDetections takes, and how much around them. */
struct CropParams {
    int slots = 32;                 //!< The blob's batch size, which is at most 65,535.
    std::vector<int> onlyClasses{}; //!< Unless it is empty, other classes are left out.
    float margin = 0; //!< This fraction of a box's width or height, up to 1, is added on each side.
    /** Whether each box then grows about its centre to the blob's shape, as for pose models. */
    bool matchAspect = false;
};

/** Where each slot of cropDetections' blob came from, in device memory.
 *
 * Copies share that memory, as a GpuMat's do.
 */
class CV_EXPORTS Crops {
public:
    /** Allocates memory for so many slots, unless it has as many. Call this before a capture. */
    void create(int slots);

    /** Returns the number of slots. */
    int slots() const { return slots_; }

    /** Returns a device pointer to each slot's origin. The used slots come first. */
    const Crop* data() const;

    /** Returns a device pointer to two numbers: the used slots, and the detections that wanted one.
     */
    const int* counts() const;

    /** Returns each slot's transform to its frame, for the calls that decode a head. */
    Transforms transforms() const;

    /** Waits for the stream, and returns the origins of the used slots. */
    std::vector<Crop> download(cuda::Stream& stream = cuda::Stream::Null()) const;

private:
    friend class detail::CropsTarget;

    cuda::GpuMat memory_;
    int slots_ = 0;
};

/** Makes a blob from the detections of many frames, with a slot for each and no gaps between them.
 *
 * The slots are in the order of the frames, and of each frame's list. If there are too few, every
 * frame keeps its first detections, and those with the most lose some. A box less than a pixel wide
 * or high takes no slot. Each crop equals that of blobFromRegions, and unused slots are padding.
 *
 * @param frames Up to 1,024, of any type that blobFromViews takes with up to four channels.
 * @param detections A list for each frame. Oriented boxes are cut by their upright boxes.
 * @param blob The output, with `cropParam.slots` slots.
 * @param crops The output that says where each slot came from.
 * @param param As for blobFromRegions, but with no last step.
 * @param cropParam The slots, the classes and the margin.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void cropDetections(const Frames& frames, const DeviceDetections& detections,
                               const BlobOutput& blob, Crops& crops, const Image2BlobParams& param,
                               const CropParams& cropParam = CropParams(),
                               cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
