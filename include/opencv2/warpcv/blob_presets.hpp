// SPDX-License-Identifier: Apache-2.0
/** @file
 * The pre-processing of well-known models, as plain parameter values that may be changed further.
 * Each takes BGR, BGRA, grey or YUV images of 8 bits, and gives NCHW floats. For RGB images, invert
 * `swapRB`.
 */
#ifndef OPENCV_WARPCV_BLOB_PRESETS_HPP
#define OPENCV_WARPCV_BLOB_PRESETS_HPP

#include "opencv2/warpcv/blob_params.hpp"

namespace cv {
namespace warpcv {
namespace presets {

/** Ultralytics' LetterBox. A stride of 32 gives its `auto` mode, which a .pt model predicts with.
 */
CV_EXPORTS Image2BlobParams ultralyticsYolo(const Size& size = Size(640, 640), int stride = 0);

/** YOLOX since 0.1.1: BGR from 0 to 255, in the top-left corner. */
CV_EXPORTS Image2BlobParams yolox(const Size& size = Size(640, 640));

/** Resize, CenterCrop, ToTensor and ImageNet's Normalize, on a Pillow image. */
CV_EXPORTS Image2BlobParams torchvision(int shortSide = 256, int crop = 224,
                                        int filter = INTER_LINEAR);

/** timm's evaluation transform with a centre crop. The arguments are in a model's `pretrained_cfg`,
 * as are its mean and deviation if they are not ImageNet's.
 */
CV_EXPORTS Image2BlobParams timm(int crop = 224, double cropPct = 0.875, int filter = INTER_CUBIC);

/** OpenAI's CLIP and OpenCLIP. For Hugging Face's processor, set `anchor` to #ANCHOR_CENTER. */
CV_EXPORTS Image2BlobParams clip(int crop = 224);

/** DINOv2's evaluation transform. For Hugging Face's processor, see clip(). */
CV_EXPORTS Image2BlobParams dinoV2(int shortSide = 256, int crop = 224);

/** Segment Anything's ResizeLongestSide, normalisation and padding. */
CV_EXPORTS Image2BlobParams sam(int side = 1024);

/** Depth Anything V2. The blob's size follows the image's shape: 924x518 for 1080p. */
CV_EXPORTS Image2BlobParams depthAnything(int shortSide = 518);

/** InsightFace's ArcFace, for blobFromRegions with the matrices of getFaceAlignment. */
CV_EXPORTS Image2BlobParams arcFace(int side = 112);

} // namespace presets
} // namespace warpcv
} // namespace cv

#endif
