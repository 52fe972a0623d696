# The classes that derive from cv::Feature2D, and the comparisons with the CPU's feature matching
# and tracking. They need modules that every packaged OpenCV has, and the cached one builds slowly.
if(NOT TARGET opencv_features2d OR NOT TARGET opencv_video OR OpenCV_CUDA_VERSION)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *_test.cpp)
warpcv_add_program(warpcv_features2d_tests DROPIN
  SOURCES ${suites} ../support/main.cpp ../support/checks.cpp ../support/scenes.cpp
  LIBRARIES opencv_features2d opencv_video GTest::gtest)
target_include_directories(warpcv_features2d_tests_objects PRIVATE "${WARPCV_SOURCE_DIR}")
target_compile_options(warpcv_features2d_tests_objects PRIVATE -O1)

# They run with the core layer's tests, on any OpenCV that has them.
add_dependencies(warpcv_core_tests warpcv_features2d_tests)
add_test(NAME gpu_features2d COMMAND warpcv_features2d_tests --gtest_brief=1)
set_tests_properties(gpu_features2d PROPERTIES LABELS "gpu;system" SKIP_RETURN_CODE 77)
if(WARPCV_WITH_EMULATOR)
  add_dependencies(warpcv_core_tests_emulated warpcv_features2d_tests_emulated)
  add_test(NAME emulated_features2d COMMAND warpcv_features2d_tests_emulated --gtest_brief=1)
  set_tests_properties(emulated_features2d PROPERTIES LABELS "emulator;system")
endif()
