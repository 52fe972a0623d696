// SPDX-License-Identifier: Apache-2.0
// Reference blobs, computed on the CPU with none of WarpCV's code.
#pragma once

#include <opencv2/warpcv.hpp>

#include <string>
#include <vector>

namespace support {

/// The real cv::dnn::blobFromImagesWithParams, for the fields that dnn has.
cv::Mat dnnBlob(const std::vector<cv::Mat>& images, const cv::warpcv::Image2BlobParams& params);

/// One interleaved output image, by cv::resize and plain arithmetic. Covers what dnn does not.
cv::Mat referenceImage(const cv::Mat& image, const cv::warpcv::Image2BlobParams& params);

/// referenceImage for each image, in the blob's layout.
cv::Mat referenceBlob(const std::vector<cv::Mat>& images,
                      const cv::warpcv::Image2BlobParams& params);

/// WarpCV's blob, downloaded.
cv::Mat fusedBlob(const std::vector<cv::cuda::GpuMat>& images,
                  const cv::warpcv::Image2BlobParams& params);

/// ImageNet's normalisation to RGB, with a border whose channels all differ.
cv::warpcv::Image2BlobParams imageNetParams(cv::Size size, int paddingMode = 0);

/// A random geometry, normalisation and channel order, for an fp32 NCHW blob.
cv::warpcv::Image2BlobParams randomParams(cv::RNG& random, int longestSide);

/// Describes a case, for SCOPED_TRACE.
std::string describe(const std::vector<cv::Mat>& images,
                     const cv::warpcv::Image2BlobParams& params);

} // namespace support
