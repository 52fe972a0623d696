// SPDX-License-Identifier: Apache-2.0
/** @file
 * The names that OpenCV's core puts in cv::cuda, so that `cv::cuda::` can be replaced throughout.
 */
#ifndef OPENCV_WARPCV_CORE_HPP
#define OPENCV_WARPCV_CORE_HPP

#ifdef WARPCV_RAW_ONLY
#error "WarpCV was built against an OpenCV without CUDA: include only <opencv2/warpcv/raw.hpp>."
#endif

#include <opencv2/core/cuda.hpp>
#include <opencv2/core/opengl.hpp>

namespace cv {
namespace cuda {

// Defined in <opencv2/core/cuda_stream_accessor.hpp>, which needs CUDA's headers.
struct EventAccessor;
struct StreamAccessor;

// Defined by the headers of their factories.
class Convolution;
class DFT;
class Filter;
class LookUpTable;

} // namespace cuda

namespace warpcv {

// One at a time: a using-directive would hide the functions that WarpCV lacks.
// NOLINTBEGIN(misc-unused-using-decls)
using cuda::BufferPool;
using cuda::Convolution;
using cuda::createContinuous;
using cuda::createGpuMatFromCudaMemory;
using cuda::DeviceInfo;
using cuda::deviceSupports;
using cuda::DevPtr;
using cuda::DFT;
using cuda::DYNAMIC_PARALLELISM;
using cuda::ensureSizeIsEnough;
using cuda::Event;
using cuda::EventAccessor;
using cuda::FEATURE_SET_COMPUTE_10;
using cuda::FEATURE_SET_COMPUTE_11;
using cuda::FEATURE_SET_COMPUTE_12;
using cuda::FEATURE_SET_COMPUTE_13;
using cuda::FEATURE_SET_COMPUTE_20;
using cuda::FEATURE_SET_COMPUTE_21;
using cuda::FEATURE_SET_COMPUTE_30;
using cuda::FEATURE_SET_COMPUTE_32;
using cuda::FEATURE_SET_COMPUTE_35;
using cuda::FEATURE_SET_COMPUTE_50;
using cuda::FeatureSet;
using cuda::Filter;
using cuda::getCudaEnabledDeviceCount;
using cuda::getDevice;
using cuda::GLOBAL_ATOMICS;
using cuda::GpuData;
using cuda::GpuMat;
using cuda::GpuMatND;
using cuda::HostMem;
using cuda::LookUpTable;
using cuda::NATIVE_DOUBLE;
using cuda::printCudaDeviceInfo;
using cuda::printShortCudaDeviceInfo;
using cuda::PtrStep;
using cuda::PtrStepb;
using cuda::PtrStepf;
using cuda::PtrStepi;
using cuda::PtrStepSz;
using cuda::PtrStepSzb;
using cuda::PtrStepSzf;
using cuda::PtrStepSzi;
using cuda::PtrStepSzus;
using cuda::PtrStepus;
using cuda::PtrSz;
using cuda::registerPageLocked;
using cuda::resetDevice;
using cuda::setBufferPoolConfig;
using cuda::setBufferPoolUsage;
using cuda::setDevice;
using cuda::setGlDevice;
using cuda::SHARED_ATOMICS;
using cuda::Stream;
using cuda::StreamAccessor;
using cuda::swap;
using cuda::TargetArchs;
using cuda::unregisterPageLocked;
using cuda::WARP_SHUFFLE_FUNCTIONS;
using cuda::wrapStream;
#if CV_VERSION_MAJOR == 4
using cuda::convertFp16;
#endif
// NOLINTEND(misc-unused-using-decls)

} // namespace warpcv
} // namespace cv

#endif
