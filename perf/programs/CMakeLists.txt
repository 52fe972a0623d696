# The same source on the drop-in and, where OpenCV has them, on its own CUDA modules. The objects are
# apart from the programs, so that they can be compiled without building those modules.
function(add_programs_benchmark name main)
  add_library(${name}_objects OBJECT EXCLUDE_FROM_ALL chains.cpp frames.cpp ${main} own_kernels.cu)
  target_include_directories(${name}_objects PRIVATE ..)
  target_link_libraries(${name}_objects PUBLIC ${ARGN} opencv_imgproc CUDA::cudart)
  warpcv_compile_options(${name}_objects)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_objects)
  warpcv_compile_options(${name})
endfunction()

add_programs_benchmark(warpcv_programs_dropin main.cpp WarpCV::dropin)
add_programs_benchmark(warpcv_programs_fused fused.cpp WarpCV::dropin)
if(TARGET opencv_cudaimgproc)
  add_programs_benchmark(warpcv_programs_stock main.cpp
    opencv_cudaarithm opencv_cudafilters opencv_cudaimgproc opencv_cudawarping)
endif()
