# Each test changes the whole process, and so gets one of its own.

warpcv_add_program(warpcv_load_tests
  SOURCES faults_test.cpp machines_test.cpp streams_test.cpp threads_test.cpp workload.cpp
  LIBRARIES warpcv_test_operations opencv_imgcodecs)
target_compile_options(warpcv_load_tests_objects PRIVATE -O1)
target_sources(warpcv_load_tests PRIVATE quirks_gpu.cpp)
target_link_libraries(warpcv_load_tests PRIVATE ${CMAKE_DL_LIBS})
if(WARPCV_WITH_EMULATOR)
  target_sources(warpcv_load_tests_emulated PRIVATE quirks_emulator.cpp)
endif()

foreach(test IN ITEMS Load.* OutOfMemory.* Exit.* DeviceReset.* BufferPool.* ShortLivedStreams.*
    TwoStreamsOnOneImage.* BesideACapture.* IdleScratch.* NoMemoryPools.* NoFreeMemoryReported.*
    TwoGpus.*)
  string(REPLACE ".*" "" name ${test})
  add_test(NAME load_${name} COMMAND warpcv_load_tests --gtest_filter=${test})
  set_tests_properties(load_${name} PROPERTIES
    LABELS load RUN_SERIAL ON SKIP_RETURN_CODE 77 TIMEOUT 900)
  if(WARPCV_WITH_EMULATOR)
    add_test(NAME emulated_${name} COMMAND warpcv_load_tests_emulated --gtest_filter=${test})
    set_tests_properties(emulated_${name} PROPERTIES LABELS emulator)
  endif()
endforeach()

add_executable(warpcv_no_gpu_test no_gpu_test.cpp)
target_link_libraries(warpcv_no_gpu_test PRIVATE warpcv GTest::gtest_main)
warpcv_compile_options(warpcv_no_gpu_test)
add_test(NAME no_gpu COMMAND warpcv_no_gpu_test)
set_tests_properties(no_gpu PROPERTIES LABELS "gpu;load" ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
add_dependencies(warpcv_load_tests warpcv_no_gpu_test)
