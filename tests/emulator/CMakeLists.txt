# Stands in for the CUDA runtime, cuBLAS, cuFFT, nvJPEG, NVRTC and CUPTI. Never installed.
warpcv_require_opencv_modules("emulated programs" imgcodecs)
add_library(warpcv_emulator_objects OBJECT cupti.cpp grid.cpp libraries.cpp memory.cpp nvjpeg.cpp
  nvrtc.cpp runtime_device.cpp runtime_memory.cpp runtime_pools.cpp runtime_streams.cpp)
target_include_directories(warpcv_emulator_objects PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(warpcv_emulator_objects PRIVATE CUDA::toolkit opencv_imgcodecs)
warpcv_compile_options(warpcv_emulator_objects)

# OpenCV's own tests pass over a device that it was not built for.
string(REGEX MATCH "[0-9][0-9]+" arch "${CMAKE_CUDA_ARCHITECTURES};75")
target_compile_definitions(warpcv_emulator_objects PRIVATE WARPCV_EMULATED_ARCH=${arch})

# Fused kernels are compiled as a program runs. They are tiny, so most of that is parsing.
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE toolkit)
set(compile "${CMAKE_CXX_COMPILER}" -std=c++17 -w -fPIC -fvisibility-inlines-hidden -ffp-contract=off
  "-I${PROJECT_SOURCE_DIR}/include" "-I${WARPCV_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/tests" ${toolkit})
set(header "${CMAKE_CURRENT_BINARY_DIR}/fused_kernel.hpp")
configure_file(fused_kernel.hpp "${header}" COPYONLY)
add_custom_command(OUTPUT "${header}.gch" DEPENDS "${header}" DEPFILE "${header}.d"
  COMMAND ${compile} -MD -MF "${header}.d" -x c++-header "${header}" -o "${header}.gch" VERBATIM)
add_custom_target(warpcv_fused_kernel_header DEPENDS "${header}.gch")
list(JOIN compile "' '" compile)
set_source_files_properties(nvrtc.cpp PROPERTIES COMPILE_DEFINITIONS
  "WARPCV_COMPILE_FUSED_KERNEL=\"'${compile}' -pipe -shared -nostdlib -include '${header}'\";WARPCV_REAL_NVRTC=\"${CUDA_nvrtc_LIBRARY}\"")

# The symbols are exported so that OpenCV's calls reach them too, not the real runtime.
add_library(warpcv_emulator INTERFACE)
target_link_libraries(warpcv_emulator
  INTERFACE $<TARGET_OBJECTS:warpcv_emulator_objects> opencv_imgcodecs Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(warpcv_emulator INTERFACE -rdynamic)
add_dependencies(warpcv_emulator warpcv_emulator_objects warpcv_fused_kernel_header)

# Makes the host compiler build a target's CUDA sources.
function(warpcv_emulate_kernels target)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
  target_sources(${target} PRIVATE ${ARGN})
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/include" "${WARPCV_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PRIVATE CUDA::toolkit)
  warpcv_compile_options(${target})
  target_compile_options(${target} PRIVATE -O2 -fno-strict-aliasing -Wno-unknown-pragmas)
  warpcv_precompile(${target} emulator/cuda_on_host.hpp cuda.h cuda_bf16.h cuda_fp16.h)
endfunction()

# They see no OpenCV, so one cached compilation serves the builds for every OpenCV.
add_library(warpcv_emulated_kernels OBJECT)
warpcv_emulate_kernels(warpcv_emulated_kernels ${WARPCV_KERNEL_SOURCES})
set(objects ${WARPCV_HOST_OBJECTS} $<TARGET_OBJECTS:warpcv_emulated_kernels>)

# The library without the core layer.
add_library(warpcv_emulated STATIC ${objects})
target_link_libraries(warpcv_emulated
  PUBLIC warpcv_emulator opencv_core opencv_imgproc PRIVATE ${CMAKE_DL_LIBS})

# With LD_PRELOAD, this takes the place of libwarpcv in a program that was built for the GPU.
add_library(warpcv_emulated_shared SHARED EXCLUDE_FROM_ALL ${objects})
target_link_libraries(warpcv_emulated_shared
  PRIVATE warpcv_emulator opencv_core opencv_imgproc ${CMAKE_DL_LIBS})
warpcv_link_core_layer(warpcv_emulated_shared)
get_target_property(soversion warpcv SOVERSION)
set_target_properties(warpcv_emulated_shared PROPERTIES OUTPUT_NAME warpcv SOVERSION ${soversion}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/emulated")

if(WARPCV_BUILD_TESTS)
  find_package(GTest REQUIRED)
  include(GoogleTest)
  add_executable(warpcv_emulator_tests)
  warpcv_emulate_kernels(warpcv_emulator_tests emulator_test.cu)
  target_link_libraries(warpcv_emulator_tests PRIVATE warpcv_emulator opencv_core GTest::gtest_main)
  gtest_discover_tests(warpcv_emulator_tests PROPERTIES LABELS emulator DISCOVERY_MODE PRE_TEST)
endif()
