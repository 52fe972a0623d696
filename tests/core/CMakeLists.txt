# The core layer, through unedited cv::cuda code, on an OpenCV with or without CUDA.
file(GLOB suites CONFIGURE_DEPENDS *_test.cpp)
warpcv_add_program(warpcv_core_tests DROPIN
  SOURCES ${suites} ../support/main.cpp ../support/checks.cpp ../support/images.cpp
  LIBRARIES GTest::gtest Threads::Threads)
target_include_directories(warpcv_core_tests_objects PRIVATE "${WARPCV_SOURCE_DIR}")
target_compile_options(warpcv_core_tests_objects PRIVATE -O1)
warpcv_precompile(warpcv_core_tests_objects gtest/gtest.h)
target_sources(warpcv_core_tests PRIVATE device_gpu.cu)

add_test(NAME gpu_core COMMAND warpcv_core_tests --gtest_brief=1)
set_tests_properties(gpu_core PROPERTIES LABELS "gpu;system" SKIP_RETURN_CODE 77 RUN_SERIAL ON)

if(WARPCV_WITH_EMULATOR)
  target_sources(warpcv_core_tests_emulated PRIVATE device_emulator.cpp)
  # For the functions of the tests that the emulator skips.
  target_link_libraries(warpcv_core_tests_emulated PRIVATE CUDA::cudart)
  add_test(NAME emulated_core COMMAND warpcv_core_tests_emulated --gtest_brief=1)
  set_tests_properties(emulated_core PROPERTIES LABELS "emulator;system")
endif()
