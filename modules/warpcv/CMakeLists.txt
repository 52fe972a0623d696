# WarpCV as a module of OpenCV's own build: -DOPENCV_EXTRA_MODULES_PATH=<checkout>/modules.

# With CUDA 12, OpenCV builds by default for GPUs before sm_75, which these kernels cannot run on.
set(too_old "([1-6][0-9]|7[0-4])")
string(REGEX REPLACE "-gencode;arch=compute_${too_old},[^;]*" "" CUDA_NVCC_FLAGS "${CUDA_NVCC_FLAGS}")
if(ENABLE_CUDA_FIRST_CLASS_LANGUAGE)
  list(FILTER CMAKE_CUDA_ARCHITECTURES EXCLUDE REGEX "^${too_old}(-|$)")
endif()

if(NOT HAVE_CUDA OR CUDA_VERSION VERSION_LESS 12.1
    OR NOT "${CUDA_NVCC_FLAGS};${CMAKE_CUDA_ARCHITECTURES}" MATCHES "arch=compute_|[0-9]-(real|virtual)")
  message(STATUS "warpcv: needs CUDA 12.1 or later, and an architecture from 7.5 on")
  ocv_module_disable(warpcv)
endif()

set(the_description "Fast CUDA image processing and fused pre-processing")
# It needs compiler flags of its own.
set(OPENCV_MODULE_IS_PART_OF_WORLD OFF)
ocv_add_module(warpcv opencv_core opencv_imgproc OPTIONAL opencv_imgcodecs)

# C++17 and exact arithmetic, whatever the rest of OpenCV is built with.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(inherited "(-ffast-math|--?use_fast_math|--?std=[a-z]+[+][+][0-9a-z]+)")
foreach(flags CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_RELEASE CMAKE_CXX_FLAGS_DEBUG CMAKE_CUDA_FLAGS
    CUDA_NVCC_FLAGS)
  string(REGEX REPLACE "${inherited}" "" ${flags} "${${flags}}")
endforeach()
string(APPEND CMAKE_CXX_FLAGS " -ffp-contract=off")
ocv_warnings_disable(CMAKE_CXX_FLAGS -Wshadow -Wmissing-declarations -Wsign-promo -Wundef)

set(runtime "")
if(ENABLE_CUDA_FIRST_CLASS_LANGUAGE)
  set(runtime CUDA::cudart${CUDA_LIB_EXT})
else()
  list(APPEND CUDA_NVCC_FLAGS --std=c++17)
endif()

file(GLOB_RECURSE kernels "${CMAKE_CURRENT_LIST_DIR}/src/*.cu")
ocv_module_include_directories("${CMAKE_CURRENT_LIST_DIR}/src" ${CUDA_INCLUDE_DIRS})

include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/KernelHeaders.cmake")
warpcv_find_fusible_kernels(fusible "${CMAKE_CURRENT_LIST_DIR}/src")
if(ENABLE_CUDA_FIRST_CLASS_LANGUAGE)
  set_source_files_properties(${fusible} PROPERTIES COMPILE_OPTIONS -fmad=false)
else()
  # FindCUDA ignores a source file's options, so these files are compiled separately.
  ocv_cuda_compile(fusible_objects ${fusible} OPTIONS -fmad=false)
  list(REMOVE_ITEM kernels ${fusible})
  list(APPEND kernels ${fusible_objects})
endif()

ocv_glob_module_sources(SOURCES ${kernels})
# The core layer works through link flags, which OpenCV's build cannot pass on to its users.
list(FILTER OPENCV_MODULE_${the_module}_SOURCES EXCLUDE REGEX "/warpcv/src/core/")
ocv_create_module(${runtime} ${CMAKE_DL_LIBS})

include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/Dlpack.cmake")
warpcv_use_dlpack("${CMAKE_CURRENT_LIST_DIR}/src" "${OpenCV_SOURCE_DIR}/3rdparty/dlpack/include")

if(HAVE_opencv_python3)
  include("${CMAKE_CURRENT_LIST_DIR}/python/Contrib.cmake")
endif()

warpcv_embed_fusion_headers("${CMAKE_CURRENT_LIST_DIR}/src")
warpcv_install_kernel_headers("${CMAKE_CURRENT_LIST_DIR}/src"
  "${OPENCV_INCLUDE_INSTALL_PATH}/warpcv-kernels" COMPONENT dev)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/../../include/opencv2/warpcv/functors.cuh"
  DESTINATION "${OPENCV_INCLUDE_INSTALL_PATH}/opencv2/warpcv" COMPONENT dev)

ocv_add_accuracy_tests()
ocv_add_perf_tests()

foreach(stock opencv_cudaarithm opencv_cudafilters opencv_cudaimgproc opencv_cudawarping)
  if(HAVE_${stock} AND TARGET opencv_perf_warpcv)
    target_include_directories(opencv_perf_warpcv PRIVATE "${OPENCV_MODULE_${stock}_LOCATION}/include")
    ocv_target_link_libraries(opencv_perf_warpcv PRIVATE ${stock})
  endif()
endforeach()
