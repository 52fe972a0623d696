find_package(CUDAToolkit 12.1 REQUIRED)
find_package(Threads REQUIRED)

# The package file of a CUDA-enabled OpenCV still uses CMake's old FindCUDA.
if(POLICY CMP0146)
  cmake_policy(SET CMP0146 OLD)
endif()
set(CUDA_TOOLKIT_ROOT_DIR "${CUDAToolkit_LIBRARY_ROOT}" CACHE PATH "Toolkit for FindCUDA")

find_package(OpenCV QUIET COMPONENTS core imgproc)
if(NOT OpenCV_FOUND)
  message(FATAL_ERROR
    "WarpCV needs OpenCV. Set OpenCV_DIR to the folder of its OpenCVConfig.cmake, or run "
    "scripts/test.sh, which builds one. (OpenCV_DIR: ${OpenCV_DIR})")
endif()
message(STATUS "WarpCV: OpenCV ${OpenCV_VERSION} in ${OpenCV_DIR}")

if(OpenCV_CUDA_VERSION)
  set(WARPCV_RAW_ONLY OFF)
  set(oldest 4.10)
else()
  set(WARPCV_RAW_ONLY ON)
  set(oldest 4.6)
  message(STATUS "WarpCV: that OpenCV has no CUDA, so only <opencv2/warpcv/raw.hpp> is built")
  if(WARPCV_BUILD_TESTS OR WARPCV_BUILD_SAMPLES OR WARPCV_BUILD_BENCHMARKS OR WARPCV_WITH_EMULATOR)
    message(FATAL_ERROR
      "WarpCV's tests, samples and benchmarks need an OpenCV built with CUDA, which ${OpenCV_DIR} "
      "is not. Without OpenCV_DIR, the commands in scripts/ build one.")
  endif()
endif()
if(OpenCV_VERSION VERSION_LESS oldest)
  message(FATAL_ERROR "WarpCV needs OpenCV ${oldest} or later; ${OpenCV_DIR} has ${OpenCV_VERSION}.")
endif()

# The emulator replaces the CUDA runtime when the program loads, which works only for a shared one.
get_target_property(core_library opencv_core LOCATION)
set(shared_runtime "")
if(EXISTS "${core_library}")
  file(STRINGS "${core_library}" shared_runtime REGEX "^libcudart\\.so" LIMIT_COUNT 1)
endif()
if(shared_runtime)
  set(WARPCV_OPENCV_CAN_BE_EMULATED ON CACHE INTERNAL "")
elseif(WARPCV_WITH_EMULATOR)
  message(FATAL_ERROR
    "WARPCV_WITH_EMULATOR needs a shared OpenCV built with CUDA_USE_STATIC_CUDA_RUNTIME=OFF.")
else()
  set(WARPCV_OPENCV_CAN_BE_EMULATED OFF CACHE INTERNAL "")
endif()

function(warpcv_require_opencv_modules purpose)
  foreach(module IN LISTS ARGN)
    if(NOT TARGET opencv_${module})
      message(FATAL_ERROR
        "WarpCV's ${purpose} need OpenCV's ${module} module, which ${OpenCV_DIR} lacks. "
        "Without OpenCV_DIR, the commands in scripts/ build an OpenCV that has it.")
    endif()
  endforeach()
endfunction()
