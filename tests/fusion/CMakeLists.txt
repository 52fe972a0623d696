# The Fusion scope, around unedited cv::cuda code, on an OpenCV with or without CUDA.
set(programs "${PROJECT_SOURCE_DIR}/perf/programs")
warpcv_add_program(warpcv_fusion_tests DROPIN
  SOURCES chains_test.cpp foreign_work_test.cpp planning_test.cpp random_calls.cpp random_program.cpp
    random_programs_test.cpp scopes.cpp "${programs}/chains.cpp" "${programs}/frames.cpp"
    ../support/main.cpp ../support/checks.cpp ../support/images.cpp
  LIBRARIES GTest::gtest Threads::Threads)
target_include_directories(warpcv_fusion_tests_objects
  PUBLIC "${PROJECT_SOURCE_DIR}/perf" PRIVATE "${WARPCV_SOURCE_DIR}")
target_compile_options(warpcv_fusion_tests_objects PRIVATE -O1)
warpcv_precompile(warpcv_fusion_tests_objects gtest/gtest.h)
set(kernels foreign_kernels.cu "${programs}/own_kernels.cu")
target_sources(warpcv_fusion_tests PRIVATE ${kernels})

add_test(NAME gpu_fusion COMMAND warpcv_fusion_tests --gtest_brief=1)
set_tests_properties(gpu_fusion PROPERTIES LABELS "gpu;fusion" SKIP_RETURN_CODE 77 RUN_SERIAL ON)

if(WARPCV_WITH_EMULATOR)
  add_subdirectory(emulated)
endif()
