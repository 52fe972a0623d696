"""Prints the first GPU's architecture and the newest CUDA of its driver, such as "87 12060".

It fails if there is no GPU. It asks the driver, because a Jetson may have no nvidia-smi.
"""

import ctypes
import sys

COMPUTE_CAPABILITY_MAJOR = 75
COMPUTE_CAPABILITY_MINOR = 76


def main() -> int:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return 1
    major, minor, version = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    if (
        driver.cuInit(0)
        or driver.cuDeviceGetAttribute(ctypes.byref(major), COMPUTE_CAPABILITY_MAJOR, 0)
        or driver.cuDeviceGetAttribute(ctypes.byref(minor), COMPUTE_CAPABILITY_MINOR, 0)
        or driver.cuDriverGetVersion(ctypes.byref(version))
    ):
        return 1
    print(f"{major.value}{minor.value} {version.value}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
