// SPDX-License-Identifier: Apache-2.0
/** @file
 * The post-processing calls on raw device pointers. They use nothing from cv::cuda.
 *
 * Streams and pointers are as in blob_raw.hpp. The calls are described in detections.hpp and
 * outputs.hpp.
 */
#ifndef OPENCV_WARPCV_OUTPUTS_RAW_HPP
#define OPENCV_WARPCV_OUTPUTS_RAW_HPP

#include "opencv2/warpcv/blob_raw.hpp"
#include "opencv2/warpcv/head_params.hpp"

#include <initializer_list>
#include <vector>

namespace cv {
namespace warpcv {

/** A dense tensor in device memory that the caller owns, such as a TensorRT output binding. */
struct BlobView {
    BlobView(const void* data_, std::initializer_list<int> shape_, int depth_ = DEPTH_32F)
        : data(data_), dims(static_cast<int>(shape_.size())), depth(depth_)
    {
        for (int d = 0; d < dims && d < 4; ++d)
            shape[d] = shape_.begin()[d];
    }

    const void* data;
    int dims;
    int shape[4] = {};
    int depth; //!< #DEPTH_32F, #DEPTH_16F or #DEPTH_16BF.
};

/** The transform of each image of a batch, or one for them all.
 *
 * It is constructed implicitly and lives for one call.
 */
struct Transforms {
    /** Gives no transforms, so results stay in the blob's coordinates. */
    Transforms() = default;

    Transforms(const BlobTransform& one) : data(&one), count(1) {}
    Transforms(const std::vector<BlobTransform>& each) : data(each.data()), count(each.size()) {}

    /** Refers to transforms in device memory, such as those that blobFromRegions writes.
     *
     * Only decodeDetections and keypointsFromHeatMaps accept these.
     */
    static Transforms inDeviceMemory(const BlobTransform* data, std::size_t count)
    {
        Transforms transforms;
        transforms.data = data;
        transforms.count = count;
        transforms.onDevice = true;
        return transforms;
    }

    const BlobTransform* data = nullptr;
    std::size_t count = 0;
    bool onDevice = false;
};

/** How the planes of a network's output are resized back to the image. */
struct MapParams {
    /** INTER_LINEAR, or INTER_NEAREST, which takes the cell under the pixel's centre. */
    int interpolation = INTER_LINEAR;
    /** As PyTorch's `align_corners=True`. Not for transforms that rotate, mirror or project. */
    bool alignCorners = false;
    int datalayout = DNN_LAYOUT_NCHW; //!< A #DataLayout.
    double outside = 0;               //!< The value of pixels that the blob did not cover.
};

/** An image, or several stacked vertically, in device memory that the caller owns. */
struct ImageBuffer {
    ImageBuffer(void* data_, std::size_t step_, std::size_t bytes_)
        : data(data_), step(step_), bytes(bytes_)
    {
    }

    void* data;
    std::size_t step;  //!< Bytes from one row to the next.
    std::size_t bytes; //!< From `data` to the end of the memory.
};

/** Device memory for decodeDetections. It need not be initialised. */
struct DetectionBuffers {
    Detection* detections = nullptr;      //!< `maxDetections` for each image, best first.
    int* counts = nullptr;                //!< One for each image, which may be #DETECTIONS_INVALID.
    std::size_t images = 0;               //!< How many images those two arrays can hold.
    void* workspace = nullptr;            //!< Aligned to 4 bytes.
    std::size_t workspaceBytes = 0;       //!< At least raw::detectionWorkspaceBytes.
    Keypoint* keypoints = nullptr;        //!< `keypoints` for each slot, if the head has any.
    OrientedBox* orientedBoxes = nullptr; //!< One for each slot, if the head is `oriented`.
};

namespace raw {

/** Returns the size of decodeDetections' workspace.
 *
 * That is eight bytes for each anchor of each image, and more with `multiLabel` or `oriented`. The
 * head's data is not read, and may be null.
 */
CV_EXPORTS std::size_t detectionWorkspaceBytes(const BlobView& head, const DetectionParams& param);

/** @overload */
CV_EXPORTS std::size_t detectionWorkspaceBytes(const BlobView& boxes, const BlobView& scores,
                                               const DetectionParams& param);

/** Decodes a detector's head and applies non-maximum suppression. See warpcv::decodeDetections. */
CV_EXPORTS void decodeDetections(const BlobView& head, const Transforms& transforms,
                                 const DetectionBuffers& buffers, const DetectionParams& param,
                                 cudaStream_t stream);

/** @overload */
CV_EXPORTS void decodeDetections(const BlobView& boxes, const BlobView& scores,
                                 const Transforms& transforms, const DetectionBuffers& buffers,
                                 const DetectionParams& param, cudaStream_t stream);

/** Converts a blob back to images. See warpcv::imagesFromBlob.
 *
 * `images` is an array in host memory, with a buffer for each image of the blob.
 */
CV_EXPORTS void imagesFromBlob(const BlobView& blob, const Transforms& transforms,
                               const ImageBuffer* images, const Image2BlobParams& param, int depth,
                               cudaStream_t stream);

/** Makes a map of each pixel's best class. See warpcv::classMapsFromBlob.
 *
 * `maps` is an array in host memory, with a buffer for each image of the blob.
 */
CV_EXPORTS void classMapsFromBlob(const BlobView& blob, const Transforms& transforms,
                                  const ImageBuffer* maps, const MapParams& param,
                                  cudaStream_t stream);

/** Resizes depth maps or heat maps to the image. See warpcv::mapsFromBlob.
 *
 * `maps` is an array in host memory, with a buffer for each image of the blob.
 */
CV_EXPORTS void mapsFromBlob(const BlobView& blob, const Transforms& transforms,
                             const ImageBuffer* maps, const MapParams& param, cudaStream_t stream);

/** Makes instance masks at the image's size. See warpcv::masksFromBlob.
 *
 * `detections` points to `count` slots in device memory, which came from image `image`.
 */
CV_EXPORTS void masksFromBlob(const BlobView& prototypes, const BlobView& head, int image,
                              const Detection* detections, int count,
                              const BlobTransform& transform, const ImageBuffer& masks,
                              const DetectionParams& param, cudaStream_t stream);

} // namespace raw
} // namespace warpcv
} // namespace cv

#endif
