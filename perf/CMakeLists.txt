add_subdirectory(programs)

# The rest times cv::cuda beside WarpCV in one program.
if(NOT OpenCV_CUDA_VERSION)
  return()
endif()

find_package(benchmark REQUIRED)
warpcv_require_opencv_modules(benchmarks cudaarithm cudafilters cudaimgproc cudawarping
  cudafeatures2d cudaoptflow cudastereo cudabgsegm imgcodecs)

# Apart from the program, so that it can be compiled without building the stock modules.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
list(FILTER sources EXCLUDE REGEX "/programs/[^/]*$")
add_library(warpcv_perf_objects OBJECT ${sources} ../tests/support/scenes.cpp)
target_include_directories(warpcv_perf_objects PRIVATE . "${WARPCV_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(warpcv_perf_objects PUBLIC warpcv benchmark::benchmark CUDA::cudart
  opencv_cudaarithm opencv_cudafilters opencv_cudaimgproc opencv_cudawarping opencv_cudafeatures2d
  opencv_cudaoptflow opencv_cudastereo opencv_cudabgsegm opencv_imgcodecs)
warpcv_compile_options(warpcv_perf_objects)

add_executable(warpcv_perf)
target_link_libraries(warpcv_perf PRIVATE warpcv_perf_objects)
warpcv_compile_options(warpcv_perf)
