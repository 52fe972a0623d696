# These call the library's internal functions, which only the emulated library lets them link.
if(NOT WARPCV_WITH_EMULATOR)
  return()
endif()

add_executable(warpcv_internal_tests nvrtc_test.cpp planners_test.cpp steps_test.cpp
  ../support/backend_emulator.cpp)
target_link_libraries(warpcv_internal_tests PRIVATE warpcv_test_support
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,warpcv_emulated>" CUDA::nvrtc)
warpcv_compile_options(warpcv_internal_tests)
target_compile_options(warpcv_internal_tests PRIVATE -O1)

find_path(WARPCV_LIBCUDACXX_DIR cuda/std/type_traits HINTS ${CUDAToolkit_INCLUDE_DIRS}
  PATH_SUFFIXES cccl REQUIRED)
list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_headers)
set_source_files_properties(nvrtc_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${WARPCV_SOURCE_DIR}\";TOOLKIT_HEADERS=\"${toolkit_headers}\";LIBCUDACXX_HEADERS=\"${WARPCV_LIBCUDACXX_DIR}\"")

add_test(NAME internal COMMAND warpcv_internal_tests --gtest_brief=1)
set_tests_properties(internal PROPERTIES LABELS emulator)
