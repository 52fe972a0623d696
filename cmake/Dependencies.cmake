find_package(CUDAToolkit 12.1 REQUIRED)
find_package(Threads REQUIRED)

# The package file of a CUDA-enabled OpenCV still uses CMake's old FindCUDA.
if(POLICY CMP0146)
  cmake_policy(SET CMP0146 OLD)
endif()
set(CUDA_TOOLKIT_ROOT_DIR "${CUDAToolkit_LIBRARY_ROOT}" CACHE PATH "Toolkit for FindCUDA")

if(SKBUILD AND NOT OpenCV_DIR)
  # pip's isolation would hide the packages of the script's own Python environment.
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env --unset=PYTHONPATH "${PROJECT_SOURCE_DIR}/scripts/setup/private-opencv.sh"
    OUTPUT_VARIABLE prefix OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(OpenCV_DIR "${prefix}/cmake" CACHE PATH "The folder of OpenCVConfig.cmake" FORCE)
  set(WARPCV_DLPACK_INCLUDE_DIR "${prefix}/dlpack" CACHE PATH "The folder of dlpack/dlpack.h")
  set(WARPCV_OPENCV_LICENSES "${prefix}/licenses" CACHE INTERNAL "")
endif()

find_package(OpenCV QUIET COMPONENTS core imgproc)
if(NOT OpenCV_FOUND)
  message(FATAL_ERROR
    "WarpCV needs OpenCV. Install your distribution's, such as libopencv-dev, or set OpenCV_DIR to "
    "the folder of an OpenCVConfig.cmake. (OpenCV_DIR: ${OpenCV_DIR})")
endif()
message(STATUS "WarpCV: OpenCV ${OpenCV_VERSION} in ${OpenCV_DIR}")

if(OpenCV_CUDA_VERSION)
  set(oldest 4.10)
else()
  set(oldest 4.5.3)
  message(STATUS "WarpCV: that OpenCV has no CUDA, so WarpCV supplies GpuMat, Stream and the rest")
endif()
if(OpenCV_VERSION VERSION_LESS oldest)
  message(FATAL_ERROR "WarpCV needs OpenCV ${oldest} or later; ${OpenCV_DIR} has ${OpenCV_VERSION}.")
endif()

# The emulator replaces the CUDA runtime when the program loads, which works only for a shared one.
get_target_property(WARPCV_OPENCV_CORE_LIBRARY opencv_core LOCATION)
set(shared_runtime "")
if(EXISTS "${WARPCV_OPENCV_CORE_LIBRARY}")
  file(STRINGS "${WARPCV_OPENCV_CORE_LIBRARY}" shared_runtime REGEX "^libcudart\\.so" LIMIT_COUNT 1)
endif()
if(shared_runtime OR NOT OpenCV_CUDA_VERSION)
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
