# These call the library's internal functions, which only the emulated library lets them link.
if(NOT WARPCV_WITH_EMULATOR)
  return()
endif()

add_executable(warpcv_internal_tests disk_cache_test.cpp nvrtc_test.cpp planners_test.cpp steps_test.cpp
  ../support/backend_emulator.cpp)
target_link_libraries(warpcv_internal_tests PRIVATE warpcv_test_support
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,warpcv_emulated>")
warpcv_compile_options(warpcv_internal_tests)
target_compile_options(warpcv_internal_tests PRIVATE -O1)

set_source_files_properties(nvrtc_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${WARPCV_SOURCE_DIR}\"")

add_test(NAME internal COMMAND warpcv_internal_tests --gtest_brief=1)
set_tests_properties(internal PROPERTIES LABELS emulator)
