# A source file has one language in each folder, so the host compiler gets the kernels here.
add_library(warpcv_fusion_tests_kernels OBJECT)
warpcv_emulate_kernels(warpcv_fusion_tests_kernels ../foreign_kernels.cu "${programs}/own_kernels.cu")
target_include_directories(warpcv_fusion_tests_kernels PRIVATE "${PROJECT_SOURCE_DIR}/perf")
target_link_libraries(warpcv_fusion_tests_kernels PRIVATE opencv_core)
target_sources(warpcv_fusion_tests_emulated PRIVATE faults_test.cpp)
# The runtime is for the functions of the tests that the emulator skips.
target_link_libraries(warpcv_fusion_tests_emulated PRIVATE warpcv_fusion_tests_kernels CUDA::cudart)

foreach(shard RANGE 3)
  add_test(NAME emulated_fusion_${shard} COMMAND warpcv_fusion_tests_emulated --gtest_brief=1)
  set_tests_properties(emulated_fusion_${shard} PROPERTIES LABELS "emulator;fusion"
    ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
endforeach()
