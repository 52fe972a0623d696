set(WARPCV_SOURCE_DIR "${PROJECT_SOURCE_DIR}/modules/warpcv/src")
file(GLOB_RECURSE WARPCV_HOST_SOURCES CONFIGURE_DEPENDS "${WARPCV_SOURCE_DIR}/*.cpp")
file(GLOB_RECURSE WARPCV_KERNEL_SOURCES CONFIGURE_DEPENDS "${WARPCV_SOURCE_DIR}/*.cu")
if(WARPCV_RAW_ONLY)
  list(FILTER WARPCV_KERNEL_SOURCES INCLUDE REGEX "/(blob|outputs)/[^/]+$")
  list(FILTER WARPCV_HOST_SOURCES INCLUDE
    REGEX "/((blob|outputs)/[^/]+|runtime/(call|context|optional_library|overrides|ranges)|augment/affine)\\.cpp$")
  list(FILTER WARPCV_HOST_SOURCES EXCLUDE REGEX "/(array_[^/]+|destination)\\.cpp$")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Dlpack.cmake")

# For the JPEG files that nvJPEG cannot decode.
set(WARPCV_IMGCODECS "")
if(TARGET opencv_imgcodecs AND NOT WARPCV_RAW_ONLY)
  set(WARPCV_IMGCODECS opencv_imgcodecs)
endif()

function(warpcv_compile_front_ends target)
  target_include_directories(${target}
    PRIVATE "${PROJECT_SOURCE_DIR}/include" "${WARPCV_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE CVAPI_EXPORTS)
  target_link_libraries(${target} PRIVATE opencv_core opencv_imgproc ${WARPCV_IMGCODECS} CUDA::toolkit)
  warpcv_compile_options(${target})
  warpcv_precompile(${target} opencv2/core/cuda.hpp opencv2/imgproc.hpp cuda_runtime_api.h
    functional memory_resource mutex optional)
  warpcv_use_dlpack("${WARPCV_SOURCE_DIR}")
endfunction()

# The library and its emulated twin share these.
add_library(warpcv_front_ends OBJECT ${WARPCV_HOST_SOURCES})
warpcv_compile_front_ends(warpcv_front_ends)

add_library(warpcv SHARED ${WARPCV_KERNEL_SOURCES} $<TARGET_OBJECTS:warpcv_front_ends>)
add_library(WarpCV::warpcv ALIAS warpcv)
target_include_directories(warpcv
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${WARPCV_SOURCE_DIR}")
target_link_libraries(warpcv PUBLIC opencv_core opencv_imgproc PRIVATE ${CMAKE_DL_LIBS})
warpcv_compile_options(warpcv)
if(WARPCV_RAW_ONLY)
  target_compile_definitions(warpcv INTERFACE WARPCV_RAW_ONLY)
  target_link_options(warpcv PRIVATE LINKER:--no-undefined)
endif()
target_link_libraries(warpcv PRIVATE ${WARPCV_IMGCODECS})
# Kernel code is most of the library, and shrinks to a fraction. It is unpacked as it is first used.
target_compile_options(warpcv PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all>")
set_target_properties(warpcv PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set_target_properties(warpcv warpcv_front_ends PROPERTIES
  CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

if(WARPCV_RAW_ONLY)
  return()
endif()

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
