set(WARPCV_SOURCE_DIR "${PROJECT_SOURCE_DIR}/modules/warpcv/src")

# The folders of the sources, except device/, which has only headers, and core/.
set(modules runtime arguments ranking arithm filters warping imgproc features optflow stereo
  bgsegm inference training interop)

include("${CMAKE_CURRENT_LIST_DIR}/Dlpack.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KernelHeaders.cmake")
warpcv_embed_fusion_headers("${WARPCV_SOURCE_DIR}")
warpcv_find_fusible_kernels(fusible "${WARPCV_SOURCE_DIR}")
set_source_files_properties(${fusible} PROPERTIES COMPILE_OPTIONS -fmad=false)

# For the JPEG files that the GPU does not decode.
set(WARPCV_IMGCODECS "")
if(TARGET opencv_imgcodecs)
  set(WARPCV_IMGCODECS opencv_imgcodecs)
endif()

function(warpcv_compile_library_part target)
  target_include_directories(${target}
    PRIVATE "${PROJECT_SOURCE_DIR}/include" "${WARPCV_SOURCE_DIR}")
  warpcv_compile_options(${target})
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# With a second argument, the target uses that one's precompiled header.
function(warpcv_compile_front_ends target)
  warpcv_compile_library_part(${target})
  target_compile_definitions(${target} PRIVATE CVAPI_EXPORTS)
  target_link_libraries(${target} PRIVATE opencv_core opencv_imgproc ${WARPCV_IMGCODECS} CUDA::toolkit)
  if(ARGN)
    target_precompile_headers(${target} REUSE_FROM ${ARGN})
  else()
    warpcv_precompile(${target} opencv2/core/cuda.hpp opencv2/imgproc.hpp cuda_runtime_api.h
      functional memory_resource mutex optional)
  endif()
  warpcv_use_dlpack("${WARPCV_SOURCE_DIR}")
endfunction()

add_library(warpcv SHARED)
set(WARPCV_HOST_SOURCES "")
set(WARPCV_KERNEL_SOURCES "")
set(WARPCV_HOST_OBJECTS "")
set(WARPCV_DEVICE_OBJECTS "")

# The target warpcv_<module> compiles one module. Its host code is a target apart from its kernels,
# because the emulated library shares it.
foreach(module IN LISTS modules)
  file(GLOB_RECURSE host CONFIGURE_DEPENDS "${WARPCV_SOURCE_DIR}/${module}/*.cpp")
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${WARPCV_SOURCE_DIR}/${module}/*.cu")
  list(APPEND WARPCV_HOST_SOURCES ${host})
  list(APPEND WARPCV_KERNEL_SOURCES ${kernels})
  add_custom_target(warpcv_${module})

  add_library(warpcv_${module}_host OBJECT ${host})
  if(module STREQUAL "runtime")
    warpcv_compile_front_ends(warpcv_runtime_host)
  else()
    warpcv_compile_front_ends(warpcv_${module}_host warpcv_runtime_host)
  endif()
  add_dependencies(warpcv_${module} warpcv_${module}_host)
  list(APPEND WARPCV_HOST_OBJECTS $<TARGET_OBJECTS:warpcv_${module}_host>)

  if(kernels)
    add_library(warpcv_${module}_device OBJECT ${kernels})
    warpcv_compile_library_part(warpcv_${module}_device)
    # Kernel code is most of the library, and shrinks to a fraction. It is unpacked at first use.
    target_compile_options(warpcv_${module}_device PRIVATE -Xfatbin=-compress-all)
    add_dependencies(warpcv_${module} warpcv_${module}_device)
    list(APPEND WARPCV_DEVICE_OBJECTS $<TARGET_OBJECTS:warpcv_${module}_device>)
  endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/CoreLayer.cmake")

target_sources(warpcv PRIVATE ${WARPCV_DEVICE_OBJECTS} ${WARPCV_HOST_OBJECTS})
warpcv_link_core_layer(warpcv)
add_library(WarpCV::warpcv ALIAS warpcv)
target_include_directories(warpcv INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(warpcv PUBLIC opencv_core opencv_imgproc PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
warpcv_compile_options(warpcv)
target_link_libraries(warpcv PRIVATE ${WARPCV_IMGCODECS})
# GpuMats point to its allocator, so it must stay loaded when a plug-in that uses it is unloaded.
target_link_options(warpcv PRIVATE LINKER:-z,nodelete)
set_target_properties(warpcv PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# OpenCV's targets have system include folders, which are searched after this one in any link order.
add_library(warpcv_dropin INTERFACE)
add_library(WarpCV::dropin ALIAS warpcv_dropin)
target_include_directories(warpcv_dropin
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/dropin>")
target_link_libraries(warpcv_dropin INTERFACE warpcv)
if(OpenCV_CUDA_VERSION)
  target_link_libraries(warpcv_dropin INTERFACE ${WARPCV_WRAP_FLAG})
else()
  target_link_libraries(warpcv INTERFACE ${WARPCV_WRAP_FLAG})
endif()
set_target_properties(warpcv_dropin PROPERTIES EXPORT_NAME dropin SYSTEM OFF EXPORT_NO_SYSTEM ON)

# For opencv2/warpcv/functors.cuh, which instantiates the kernels in a user's program.
add_library(warpcv_kernels INTERFACE)
add_library(WarpCV::kernels ALIAS warpcv_kernels)
target_include_directories(warpcv_kernels INTERFACE "$<BUILD_INTERFACE:${WARPCV_SOURCE_DIR}>")
target_link_libraries(warpcv_kernels INTERFACE warpcv)
target_compile_features(warpcv_kernels INTERFACE cxx_std_17 cuda_std_17)
set_target_properties(warpcv_kernels PROPERTIES EXPORT_NAME kernels)
