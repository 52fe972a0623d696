# Builds OpenCV's test framework for an installed OpenCV without CUDA, which may be an older one.

# The tests are compiled only if OpenCV's build configuration says that it has CUDA.
file(CONFIGURE OUTPUT config/cvconfig.h CONTENT "#define HAVE_CUDA\n")
file(CONFIGURE OUTPUT config/cv_cpu_config.h CONTENT "#define CV_CPU_BASELINE_FEATURES 0\n")
file(CONFIGURE OUTPUT config/opencv_tests_config.hpp CONTENT "")
target_include_directories(warpcv_ts SYSTEM INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/config")
# The source tree supplies only the headers that are never installed.
target_compile_options(warpcv_ts INTERFACE "SHELL:-idirafter \"${modules}/core/include\"")

set(framework cuda_perf.cpp cuda_test.cpp ts.cpp ts_func.cpp ts_gtest.cpp ts_perf.cpp ts_tags.cpp)
list(TRANSFORM framework PREPEND "${modules}/ts/src/")
add_library(warpcv_ts_framework STATIC EXCLUDE_FROM_ALL ${framework} older_core.cpp)
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  get_target_property(value warpcv_ts INTERFACE_${property})
  set_target_properties(warpcv_ts_framework PROPERTIES ${property} "${value}")
endforeach()
target_compile_options(warpcv_ts_framework PRIVATE -O1 -w)
target_link_libraries(warpcv_ts_framework PUBLIC ${libraries})
target_link_libraries(warpcv_ts INTERFACE warpcv_ts_framework)
