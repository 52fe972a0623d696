// SPDX-License-Identifier: Apache-2.0
// Choosing a GPU, and the architectures that the kernels were built for.
#include "opencv2/warpcv/core.hpp"
#include "runtime/context.hpp"

#include <algorithm>

namespace cv::cuda {
namespace {

using namespace warpcv::detail;

// Compute capabilities such as 86. The build defines the two lists.
constexpr std::initializer_list<int> kNative = {WARPCV_NATIVE_ARCHITECTURES};
constexpr std::initializer_list<int> kPtx = {WARPCV_PTX_ARCHITECTURES};

bool anyFromTo(std::initializer_list<int> architectures, int lowest, int highest)
{
    return std::any_of(architectures.begin(), architectures.end(),
                       [=](int one) { return one >= lowest && one <= highest; });
}

constexpr int capability(int major, int minor)
{
    return 10 * major + minor;
}

} // namespace

int getCudaEnabledDeviceCount()
{
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver || status == cudaErrorStubLibrary)
        return -1;
    if (status == cudaErrorNoDevice)
        return 0;
    Caller("cuda::getCudaEnabledDeviceCount").check(status);
    return count;
}

void setDevice(int device)
{
    const Caller caller("cuda::setDevice");
    caller.check(cudaSetDevice(device));
    makeContextCurrent(caller);
}

int getDevice()
{
    return currentDevice(Caller("cuda::getDevice"));
}

void resetDevice()
{
    Caller("cuda::resetDevice").check(cudaDeviceReset());
}

bool deviceSupports(FeatureSet feature_set)
{
    return TargetArchs::builtWith(feature_set) && DeviceInfo().supports(feature_set);
}

bool TargetArchs::builtWith(FeatureSet feature_set)
{
    return anyFromTo(kNative, feature_set, INT_MAX) || anyFromTo(kPtx, feature_set, INT_MAX);
}

bool TargetArchs::hasPtx(int major, int minor)
{
    return anyFromTo(kPtx, capability(major, minor), capability(major, minor));
}

bool TargetArchs::hasBin(int major, int minor)
{
    return anyFromTo(kNative, capability(major, minor), capability(major, minor));
}

bool TargetArchs::hasEqualOrLessPtx(int major, int minor)
{
    return anyFromTo(kPtx, 0, capability(major, minor));
}

bool TargetArchs::hasEqualOrGreaterPtx(int major, int minor)
{
    return anyFromTo(kPtx, capability(major, minor), INT_MAX);
}

bool TargetArchs::hasEqualOrGreaterBin(int major, int minor)
{
    return anyFromTo(kNative, capability(major, minor), INT_MAX);
}

bool DeviceInfo::isCompatible() const
{
    // Native code also runs on later GPUs of the same major version.
    const int own = capability(majorVersion(), minorVersion());
    return anyFromTo(kPtx, 0, own) || anyFromTo(kNative, capability(majorVersion(), 0), own);
}

} // namespace cv::cuda

void warpcv_needs_the_link_flags_from_cmake_or_pkg_config() {}
