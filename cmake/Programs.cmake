# Links a program to the emulated library. With DROPIN, it is as if linked to WarpCV::dropin.
function(warpcv_link_emulated target)
  cmake_parse_arguments(PARSE_ARGV 1 arg DROPIN "" "")
  target_link_libraries(${target} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,warpcv_emulated>")
  if(arg_DROPIN OR NOT OpenCV_CUDA_VERSION)
    warpcv_link_core_layer(${target})
  endif()
endfunction()

# Compiles a program's sources once, and links them as <name> and, if wanted, <name>_emulated.
# Each gets the implementation of tests/support/backend.hpp that goes with it. With DROPIN, the
# sources are cv::cuda code.
function(warpcv_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg DROPIN "" "SOURCES;LIBRARIES")
  set(support "${PROJECT_SOURCE_DIR}/tests/support")

  add_library(${name}_objects OBJECT ${arg_SOURCES})
  target_include_directories(${name}_objects
    PUBLIC "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name}_objects
    PUBLIC opencv_core opencv_imgproc CUDA::toolkit ${arg_LIBRARIES})
  warpcv_compile_options(${name}_objects)

  add_executable(${name} "${support}/backend_gpu.cpp")
  target_link_libraries(${name} PRIVATE ${name}_objects warpcv CUDA::cudart)
  warpcv_compile_options(${name})

  set(dropin "")
  if(arg_DROPIN)
    set(dropin DROPIN)
    target_include_directories(${name}_objects PUBLIC "${PROJECT_SOURCE_DIR}/include/dropin")
    target_link_libraries(${name} PRIVATE WarpCV::dropin)
  endif()

  if(WARPCV_WITH_EMULATOR)
    add_executable(${name}_emulated "${support}/backend_emulator.cpp")
    target_link_libraries(${name}_emulated PRIVATE ${name}_objects)
    warpcv_link_emulated(${name}_emulated ${dropin})
    warpcv_compile_options(${name}_emulated)
  endif()
endfunction()
