# Programs on OpenCV's test framework, which is built but never installed or exported.
set(modules "${WARPCV_OPENCV_SOURCE}/opencv/modules")
set(contrib "${WARPCV_OPENCV_SOURCE}/opencv_contrib/modules")
warpcv_require_opencv_modules("conformance tests" imgcodecs highgui videoio)

add_library(warpcv_ts INTERFACE)
target_include_directories(warpcv_ts SYSTEM INTERFACE "${modules}/ts/include")
target_compile_definitions(warpcv_ts INTERFACE __OPENCV_BUILD=1 __OPENCV_TESTS=1)
set(libraries opencv_highgui opencv_videoio opencv_imgcodecs opencv_imgproc opencv_core
  Threads::Threads ${CMAKE_DL_LIBS})
if(OpenCV_CUDA_VERSION)
  target_include_directories(warpcv_ts SYSTEM INTERFACE "${OpenCV_DIR}")
  target_link_libraries(warpcv_ts INTERFACE "${OpenCV_DIR}/lib/libopencv_ts.a" ${libraries})
else()
  include(Framework.cmake)
endif()

find_path(WARPCV_NPP_INCLUDE_DIR nppdefs.h HINTS ${CUDAToolkit_INCLUDE_DIRS} REQUIRED)

# OpenCV's own tests, unedited, with WarpCV in place of the modules that they were written for.
function(add_conformance_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" MODULES)
  add_library(${name}_objects OBJECT EXCLUDE_FROM_ALL ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(${name}_objects SYSTEM PRIVATE "${WARPCV_NPP_INCLUDE_DIR}")
  target_link_libraries(${name}_objects PRIVATE warpcv_ts WarpCV::dropin CUDA::toolkit ${arg_MODULES})
  target_compile_features(${name}_objects PRIVATE cxx_std_17)
  target_compile_options(${name}_objects PRIVATE -O1)

  add_executable(${name} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}_objects>)
  target_link_libraries(${name} PRIVATE warpcv_ts WarpCV::dropin CUDA::cudart ${arg_MODULES})
  if(WARPCV_WITH_EMULATOR)
    add_executable(${name}_emulated EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}_objects>)
    target_link_libraries(${name}_emulated PRIVATE warpcv_ts ${arg_MODULES})
    warpcv_link_emulated(${name}_emulated DROPIN)
  endif()
endfunction()

file(GLOB warping_tests "${contrib}/cudawarping/test/*.cpp")
add_conformance_program(conformance_warping ${warping_tests})
file(GLOB arithm_tests "${contrib}/cudaarithm/test/*.cpp")
add_conformance_program(conformance_arithm ${arithm_tests})
# WarpCV has gemm and dft whether or not OpenCV was built with them.
target_compile_definitions(conformance_arithm_objects PRIVATE HAVE_CUBLAS)
file(GLOB imgproc_tests "${contrib}/cudaimgproc/test/*.cpp")
add_conformance_program(conformance_imgproc ${imgproc_tests})
file(GLOB filter_tests "${contrib}/cudafilters/test/*.cpp")
add_conformance_program(conformance_filters ${filter_tests})
file(GLOB feature_tests "${contrib}/cudafeatures2d/test/*.cpp")
add_conformance_program(conformance_features2d ${feature_tests} MODULES opencv_features2d)
file(GLOB flow_tests "${contrib}/cudaoptflow/test/*.cpp")
add_conformance_program(conformance_optflow ${flow_tests} MODULES opencv_video opencv_optflow)

# The other file of tests calls cudastereo's private functions.
add_conformance_program(conformance_stereo "${contrib}/cudastereo/test/test_main.cpp"
  "${contrib}/cudastereo/test/test_stereo.cpp" MODULES opencv_calib3d)
file(GLOB subtractor_tests "${contrib}/cudabgsegm/test/*.cpp")
add_conformance_program(conformance_bgsegm ${subtractor_tests} MODULES opencv_video)
# OpenCV's own build never defines this, and so never runs them.
target_compile_definitions(conformance_bgsegm_objects PRIVATE HAVE_VIDEO_INPUT)

add_executable(conformance_pictures EXCLUDE_FROM_ALL pictures.cpp)
target_link_libraries(conformance_pictures PRIVATE opencv_imgcodecs opencv_imgproc)
warpcv_compile_options(conformance_pictures)

if(NOT OpenCV_CUDA_VERSION)
  return()
endif()

# The module's own ts sources, so that they are compiled and linted without a contrib build.
file(GLOB module_tests CONFIGURE_DEPENDS "${WARPCV_SOURCE_DIR}/../test/*.cpp"
  "${WARPCV_SOURCE_DIR}/../perf/*.cpp")
add_library(warpcv_module_test_objects OBJECT ${module_tests})
target_link_libraries(warpcv_module_test_objects PRIVATE warpcv_ts warpcv)
warpcv_compile_options(warpcv_module_test_objects)
# They are never run from here, and take twice as long to optimise.
target_compile_options(warpcv_module_test_objects PRIVATE -O0)
warpcv_precompile(warpcv_module_test_objects opencv2/ts.hpp)
