set(WARPCV_SOURCE_DIR "${PROJECT_SOURCE_DIR}/modules/warpcv/src")
file(GLOB_RECURSE WARPCV_HOST_SOURCES CONFIGURE_DEPENDS "${WARPCV_SOURCE_DIR}/*.cpp")
file(GLOB_RECURSE WARPCV_KERNEL_SOURCES CONFIGURE_DEPENDS "${WARPCV_SOURCE_DIR}/*.cu")

# The front ends, which the library and its emulated twin share.
add_library(warpcv_front_ends OBJECT ${WARPCV_HOST_SOURCES})
target_include_directories(warpcv_front_ends PRIVATE include "${WARPCV_SOURCE_DIR}")
target_compile_definitions(warpcv_front_ends PRIVATE CVAPI_EXPORTS)
target_link_libraries(warpcv_front_ends PRIVATE opencv_core opencv_imgproc CUDA::toolkit)
warpcv_compile_options(warpcv_front_ends)
warpcv_precompile(warpcv_front_ends opencv2/core/cuda.hpp opencv2/imgproc.hpp cuda_runtime_api.h
  functional memory_resource mutex optional)

include("${CMAKE_CURRENT_LIST_DIR}/Dlpack.cmake")
warpcv_use_dlpack("${WARPCV_SOURCE_DIR}")

add_library(warpcv SHARED ${WARPCV_KERNEL_SOURCES} $<TARGET_OBJECTS:warpcv_front_ends>)
add_library(WarpCV::warpcv ALIAS warpcv)
target_include_directories(warpcv
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${WARPCV_SOURCE_DIR}")
target_link_libraries(warpcv PUBLIC opencv_core opencv_imgproc PRIVATE ${CMAKE_DL_LIBS})
warpcv_compile_options(warpcv)
# Kernel code is most of the library, and shrinks to a fraction. It is unpacked as it is first used.
target_compile_options(warpcv PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all>")
set_target_properties(warpcv PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set_target_properties(warpcv warpcv_front_ends PROPERTIES
  CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# OpenCV's targets have system include folders, which are searched after this one in any link order.
add_library(warpcv_dropin INTERFACE)
add_library(WarpCV::dropin ALIAS warpcv_dropin)
target_include_directories(warpcv_dropin
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/dropin>")
target_link_libraries(warpcv_dropin INTERFACE warpcv)
set_target_properties(warpcv_dropin PROPERTIES EXPORT_NAME dropin SYSTEM OFF EXPORT_NO_SYSTEM ON)

# For opencv2/warpcv/functors.cuh, which instantiates the kernels in a user's program.
add_library(warpcv_kernels INTERFACE)
add_library(WarpCV::kernels ALIAS warpcv_kernels)
target_include_directories(warpcv_kernels INTERFACE "$<BUILD_INTERFACE:${WARPCV_SOURCE_DIR}>")
target_link_libraries(warpcv_kernels INTERFACE warpcv)
target_compile_features(warpcv_kernels INTERFACE cxx_std_17 cuda_std_17)
set_target_properties(warpcv_kernels PROPERTIES EXPORT_NAME kernels)

# Compiles a program's sources once, and links them as <name> and, if wanted, <name>_emulated.
# Each gets the implementation of tests/support/backend.hpp that goes with it.
function(warpcv_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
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

  if(WARPCV_WITH_EMULATOR)
    add_executable(${name}_emulated "${support}/backend_emulator.cpp")
    target_link_libraries(${name}_emulated PRIVATE ${name}_objects warpcv_emulated)
    warpcv_compile_options(${name}_emulated)
  endif()
endfunction()
