find_package(benchmark REQUIRED)
warpcv_require_opencv_modules(benchmarks cudaarithm cudafilters cudaimgproc cudawarping)

# Apart from the program, so that it can be compiled without building the stock modules.
add_library(warpcv_perf_objects OBJECT main.cpp first_calls.cpp support/timing.cpp support/floor.cpp
  support/reference_kernels.cu blob/blob_perf.cpp blob/chain.cpp blob/workloads.cpp
  inference/inference_perf.cpp inference/input_cases.cpp inference/output_cases.cpp
  inference/training_cases.cpp
  mirror/arithm_cases.cpp mirror/detector_cases.cpp mirror/filter_cases.cpp mirror/image_cases.cpp
  mirror/instances.cpp mirror/mirror_perf.cpp ../tests/support/scenes.cpp)
target_include_directories(warpcv_perf_objects PRIVATE . "${WARPCV_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(warpcv_perf_objects PUBLIC warpcv benchmark::benchmark CUDA::cudart
  opencv_cudaarithm opencv_cudafilters opencv_cudaimgproc opencv_cudawarping)
warpcv_compile_options(warpcv_perf_objects)

add_executable(warpcv_perf)
target_link_libraries(warpcv_perf PRIVATE warpcv_perf_objects)
warpcv_compile_options(warpcv_perf)
