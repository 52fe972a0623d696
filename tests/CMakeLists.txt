find_package(GTest REQUIRED)
add_subdirectory(core)
add_subdirectory(cpu_modules)
add_subdirectory(dropin)
add_subdirectory(fusion)

# The other tests compare with a recent OpenCV, and watch allocations that the core layer would hide.
if(NOT OpenCV_CUDA_VERSION)
  return()
endif()

find_package(JPEG REQUIRED)
warpcv_require_opencv_modules(tests dnn imgcodecs video)
if(NOT WARPCV_DLPACK_INCLUDE_DIR)
  message(FATAL_ERROR "WarpCV's tests need dlpack/dlpack.h: set WARPCV_DLPACK_INCLUDE_DIR.")
endif()

file(GLOB_RECURSE references CONFIGURE_DEPENDS reference.cpp)
add_library(warpcv_test_support STATIC ${references} support/main.cpp support/blob_reference.cpp
  support/checks.cpp support/images.cpp support/scenes.cpp training/jpeg/files.cpp)
target_include_directories(warpcv_test_support
  PUBLIC . "${PROJECT_SOURCE_DIR}/include" "${WARPCV_SOURCE_DIR}")
target_link_libraries(warpcv_test_support
  PUBLIC opencv_core opencv_imgproc opencv_dnn opencv_imgcodecs CUDA::toolkit GTest::gtest
    JPEG::JPEG Threads::Threads)
warpcv_compile_options(warpcv_test_support)
warpcv_precompile(warpcv_test_support opencv2/imgproc.hpp)

file(GLOB_RECURSE rows CONFIGURE_DEPENDS operations.cpp)
add_library(warpcv_test_operations STATIC ${rows})
target_link_libraries(warpcv_test_operations PUBLIC warpcv_test_support)
warpcv_compile_options(warpcv_test_operations)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_test.cpp)
list(FILTER suites EXCLUDE REGEX "/(core|cpu_modules|fusion|fusion/emulated|internal|load|stock)/[^/]*$")
warpcv_add_program(warpcv_tests SOURCES ${suites} LIBRARIES warpcv_test_operations opencv_imgcodecs)
target_include_directories(warpcv_tests_objects SYSTEM PRIVATE "${WARPCV_DLPACK_INCLUDE_DIR}")
foreach(target warpcv_test_operations warpcv_tests_objects)
  # Optimising the tests further costs more time than it saves.
  target_compile_options(${target} PRIVATE -O1)
  warpcv_precompile(${target} gtest/gtest.h opencv2/core/cuda.hpp opencv2/imgproc.hpp)
endforeach()

# One process for the whole suite: a CUDA context costs more than most of the tests.
add_test(NAME gpu COMMAND warpcv_tests --gtest_brief=1)
# Alone, so that each call being captured is its first, and has to load its kernel or library.
set(captured *ACapturedGraphReplaysOnNewPixels)
add_test(NAME gpu_first_call COMMAND warpcv_tests --gtest_brief=1
  --gtest_filter=${captured}/blobShrink:${captured}/gemm:${captured}/dft:${captured}/calcSum)
set(reset --gtest_also_run_disabled_tests --gtest_filter=*DeviceReset*)
add_test(NAME gpu_reset COMMAND warpcv_tests ${reset})
# These suites again, on the kernels that large images get.
set(heavy --gtest_brief=1 --without-light-kernels --plan-for-t4
  --gtest_filter=*Filters.*:Pixels/*:Types/*:Elements/*:Depths/*:Reduction*:Histograms*:*Color*:*Resize*:*Warp*:*Pyramid*)
add_test(NAME gpu_heavy COMMAND warpcv_tests ${heavy})
set_tests_properties(gpu gpu_first_call gpu_reset gpu_heavy PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)

if(WARPCV_WITH_EMULATOR)
  add_test(NAME emulated_reset COMMAND warpcv_tests_emulated ${reset})
  add_test(NAME emulated_heavy COMMAND warpcv_tests_emulated ${heavy})
  set_tests_properties(emulated_reset emulated_heavy PROPERTIES LABELS emulator)
  # Starting a process takes longer than most of the tests.
  foreach(shard RANGE 15)
    add_test(NAME emulated_${shard} COMMAND warpcv_tests_emulated --gtest_brief=1)
    set_tests_properties(emulated_${shard} PROPERTIES LABELS emulator
      ENVIRONMENT "GTEST_TOTAL_SHARDS=16;GTEST_SHARD_INDEX=${shard}")
  endforeach()
endif()

warpcv_add_program(warpcv_parity_bridge SOURCES parity/bridge.cpp)

if(WARPCV_WITH_EMULATOR AND WARPCV_WITH_ASAN)
  add_subdirectory(asan)
endif()
add_subdirectory(docs)
add_subdirectory(inference/functors)
add_subdirectory(internal)
add_subdirectory(load)
add_subdirectory(stock)

# Each public header must compile alone, as C++11, with no CUDA include path.
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
  "${PROJECT_SOURCE_DIR}/include/opencv2/*.hpp")
add_library(warpcv_header_check OBJECT)
foreach(header IN LISTS public_headers)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/headers/${header}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#include <${header}>\n")
  target_sources(warpcv_header_check PRIVATE "${source}")
endforeach()
target_link_libraries(warpcv_header_check PRIVATE warpcv)
warpcv_compile_options(warpcv_header_check)
set_target_properties(warpcv_header_check PROPERTIES CXX_STANDARD 11)
add_dependencies(warpcv_tests warpcv_header_check)
