# The classes that derive from those of OpenCV's CPU modules, and the comparisons with those modules.
# Every packaged OpenCV has them, and the cached one builds them slowly.
if(NOT TARGET opencv_calib3d OR NOT TARGET opencv_video OR OpenCV_CUDA_VERSION)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *_test.cpp)
warpcv_add_program(warpcv_cpu_module_tests DROPIN
  SOURCES ${suites} ../support/main.cpp ../support/checks.cpp ../support/scenes.cpp
  LIBRARIES opencv_features2d opencv_video GTest::gtest)
target_include_directories(warpcv_cpu_module_tests_objects PRIVATE "${WARPCV_SOURCE_DIR}")
target_compile_options(warpcv_cpu_module_tests_objects PRIVATE -O1)

# They run with the core layer's tests, on any OpenCV that has them.
add_dependencies(warpcv_core_tests warpcv_cpu_module_tests)
add_test(NAME gpu_cpu_modules COMMAND warpcv_cpu_module_tests --gtest_brief=1)
set_tests_properties(gpu_cpu_modules PROPERTIES LABELS "gpu;system" SKIP_RETURN_CODE 77)
if(WARPCV_WITH_EMULATOR)
  add_dependencies(warpcv_core_tests_emulated warpcv_cpu_module_tests_emulated)
  add_test(NAME emulated_cpu_modules COMMAND warpcv_cpu_module_tests_emulated --gtest_brief=1)
  set_tests_properties(emulated_cpu_modules PROPERTIES LABELS "emulator;system")
endif()
