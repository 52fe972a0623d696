// SPDX-License-Identifier: Apache-2.0
/** @file
 * The pre-processing of well-known models, as plain parameter values that may be changed further.
 * Each takes 8-bit BGR, BGRA, grey or YUV images, and gives NCHW floats. For RGB images, invert
 * `swapRB`.
 */
#ifndef OPENCV_WARPCV_BLOB_PRESETS_HPP
#define OPENCV_WARPCV_BLOB_PRESETS_HPP

#include "opencv2/warpcv/blob_params.hpp"

namespace cv {
namespace warpcv {
namespace presets {

/** Matches Ultralytics' LetterBox.
 *
 * A stride of 32 gives its `auto` mode, which it uses to predict with a .pt model.
 */
CV_EXPORTS Image2BlobParams ultralyticsYolo(const Size& size = Size(640, 640), int stride = 0);

/** Matches YOLOX since 0.1.1: BGR values from 0 to 255, with the image in the top-left corner. */
CV_EXPORTS Image2BlobParams yolox(const Size& size = Size(640, 640));

/** Matches torchvision's Resize, CenterCrop, ToTensor and ImageNet Normalize on a Pillow image. */
CV_EXPORTS Image2BlobParams torchvision(int shortSide = 256, int crop = 224,
                                        int filter = INTER_LINEAR);

/** Matches timm's evaluation transform with a centre crop.
 *
 * A model's `pretrained_cfg` gives the arguments, and also its mean and standard deviation if they
 * are not ImageNet's.
 */
CV_EXPORTS Image2BlobParams timm(int crop = 224, double cropPct = 0.875, int filter = INTER_CUBIC);

/** Matches OpenAI's CLIP and OpenCLIP. For Hugging Face's processor, set `anchor` to
 * #ANCHOR_CENTER.
 */
CV_EXPORTS Image2BlobParams clip(int crop = 224);

/** Matches DINOv2's evaluation transform. For Hugging Face's processor, see clip(). */
CV_EXPORTS Image2BlobParams dinoV2(int shortSide = 256, int crop = 224);

/** Matches Segment Anything's ResizeLongestSide, normalisation and padding. */
CV_EXPORTS Image2BlobParams sam(int side = 1024);

/** Matches SAM 2's own transform, which resizes in float. For Hugging Face's, set `roundResized`.
 */
CV_EXPORTS Image2BlobParams sam2(int side = 1024);

/** Matches SigLIP, and SigLIP 2 of a fixed resolution if `filter` is INTER_LINEAR. */
CV_EXPORTS Image2BlobParams siglip(int side = 224, int filter = INTER_CUBIC);

/** Matches the resize and normalisation of Qwen2-VL and Qwen2.5-VL. Follow it by patchesFromBlob.
 *
 * The blob's size follows the image's, in multiples of `stride`: the patch size times the merge
 * size.
 */
CV_EXPORTS Image2BlobParams qwenVl(int minPixels = 3136, int maxPixels = 1003520, int stride = 28);

/** Matches Hugging Face's DETR processor. The blob's size follows the image's shape. */
CV_EXPORTS Image2BlobParams detr(int shortSide = 800, int longSide = 1333);

/** Matches RT-DETR's own code and Hugging Face's. For Ultralytics', use INTER_LINEAR alone. */
CV_EXPORTS Image2BlobParams rtDetr(const Size& size = Size(640, 640));

/** Matches Depth Anything V2. The blob's size follows the image's shape: 924x518 for 1080p. */
CV_EXPORTS Image2BlobParams depthAnything(int shortSide = 518);

/** Matches InsightFace's ArcFace, for blobFromRegions with the matrices of getFaceAlignment. */
CV_EXPORTS Image2BlobParams arcFace(int side = 112);

} // namespace presets
} // namespace warpcv
} // namespace cv

#endif
