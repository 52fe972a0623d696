// SPDX-License-Identifier: Apache-2.0
// Stands in for the driver of a Jetson Orin, which has no nvidia-smi.
extern "C" {

int cuInit(unsigned /*flags*/)
{
    return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/)
{
    constexpr int kComputeCapabilityMajor = 75;
    *value = attribute == kComputeCapabilityMajor ? 8 : 7;
    return 0;
}

int cuDriverGetVersion(int* version)
{
    *version = 12060;
    return 0;
}

} // extern "C"
