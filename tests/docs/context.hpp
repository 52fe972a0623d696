// SPDX-License-Identifier: Apache-2.0
// The names that the manual's snippets take for granted.
#pragma once

#include "docs/engines.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv.hpp>

namespace manual {

namespace warpcv = cv::warpcv;

extern cv::cuda::Stream stream, a, b;
extern cudaStream_t cudaStream;

extern cv::cuda::GpuMat image, frame, nv12, left, right, rgb, src, dst, upscaled;
extern cv::cuda::GpuMat hxx, hxy, hyy, larger, smaller, spot, keypoints, masks, depthMap;
extern std::vector<cv::cuda::GpuMat> images, frames, classMaps;
extern cv::cuda::GpuMatND blob, crops, sharp, maps;

extern void *input, *output, *pixels, *luma, *chroma;
extern size_t bytes, inputBytes, pitch;
extern int batch, count, device;
extern uint64_t seed;

extern warpcv::Image2BlobParams params;
extern warpcv::ImageView* views;
extern warpcv::BlobView head, prototypes, scores, depth;
extern warpcv::BlobTransform transform;
extern std::vector<warpcv::BlobTransform> transforms;
extern warpcv::Detections detections;
extern std::vector<warpcv::AffineWarp> warps;
extern std::vector<warpcv::Lighting> lightings;
extern std::vector<double> sigmas;
extern std::vector<cv::Point2f> fivePoints;
extern std::vector<std::vector<uchar>> files;

extern nvinfer1::IExecutionContext* context;
extern Ort::Session session;
extern Ort::IoBinding binding;
extern Ort::MemoryInfo gpu;
extern torch::jit::Module module;

} // namespace manual
