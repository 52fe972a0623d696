// SPDX-License-Identifier: Apache-2.0
/** @file
 * Imports the cv::cuda names of OpenCV's core module into cv::warpcv, so that a program can replace
 * `cv::cuda::` throughout.
 */
#ifndef OPENCV_WARPCV_CORE_HPP
#define OPENCV_WARPCV_CORE_HPP

#include "opencv2/warpcv/older_opencv.hpp"

#include <opencv2/core/cuda.hpp>
#include <opencv2/core/opengl.hpp>

//! @cond
#ifndef HAVE_OPENCV_CUDEV
// This OpenCV has no CUDA, so a program that is linked without WarpCV's flags would call its stubs.
// Only those flags resolve this function, which turns the mistake into a link error.
extern "C" CV_EXPORTS void warpcv_needs_the_link_flags_from_cmake_or_pkg_config();
__attribute__((used)) static void (*const kWarpcvLinkCheck)() =
    warpcv_needs_the_link_flags_from_cmake_or_pkg_config;
#endif
//! @endcond

namespace cv {
namespace cuda {

// Defined in <opencv2/core/cuda_stream_accessor.hpp>, which needs CUDA's headers.
struct EventAccessor;
struct StreamAccessor;

// Defined in cuda_classes.hpp and filters.hpp, or in OpenCV's own headers.
class Convolution;
class DFT;
class Filter;
class LookUpTable;

} // namespace cuda

namespace warpcv {

// Imported one by one: a using-directive would conceal which functions WarpCV lacks.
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
