# Compiled by nvcc as in a user's program, and in this folder as C++ for the emulator.
target_sources(warpcv_tests PRIVATE functors_test.cu)
target_link_libraries(warpcv_tests PRIVATE WarpCV::kernels)

if(WARPCV_WITH_EMULATOR)
  add_library(warpcv_emulated_functor_tests OBJECT)
  warpcv_emulate_kernels(warpcv_emulated_functor_tests functors_test.cu)
  target_link_libraries(warpcv_emulated_functor_tests PRIVATE warpcv_test_support)
  target_link_libraries(warpcv_tests_emulated PRIVATE warpcv_emulated_functor_tests)
endif()
