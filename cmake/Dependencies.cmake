find_package(CUDAToolkit 12.1 REQUIRED)
find_package(Threads REQUIRED)

# The package file of a CUDA-enabled OpenCV still uses CMake's old FindCUDA.
if(POLICY CMP0146)
  cmake_policy(SET CMP0146 OLD)
endif()
set(CUDA_TOOLKIT_ROOT_DIR "${CUDAToolkit_LIBRARY_ROOT}" CACHE PATH "Toolkit for FindCUDA")

find_package(OpenCV QUIET COMPONENTS core imgproc)
if(NOT OpenCV_FOUND OR NOT OpenCV_CUDA_VERSION)
  message(FATAL_ERROR
    "WarpCV needs an OpenCV built with CUDA. Set OpenCV_DIR to the folder of its "
    "OpenCVConfig.cmake, or run scripts/test.sh, which builds one. (OpenCV_DIR: ${OpenCV_DIR})")
endif()
if(OpenCV_VERSION VERSION_LESS 4.10)
  message(FATAL_ERROR "WarpCV needs OpenCV 4.10 or later; ${OpenCV_DIR} has ${OpenCV_VERSION}.")
endif()
message(STATUS "WarpCV: OpenCV ${OpenCV_VERSION} in ${OpenCV_DIR}")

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
