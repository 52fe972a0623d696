# These pass by compiling. tests/conformance and the pipeline sample run the drop-in.
function(add_dropin_check name)
  add_library(${name} OBJECT stock_names.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  warpcv_compile_options(${name})
  set_target_properties(${name} PROPERTIES CXX_STANDARD 11)
  add_dependencies(warpcv_core_tests ${name})
endfunction()

add_dropin_check(warpcv_dropin_first WarpCV::dropin opencv_core)
add_dropin_check(warpcv_dropin_last opencv_core WarpCV::dropin)

add_dropin_check(warpcv_dropin_after_umbrella WarpCV::dropin)
target_compile_options(warpcv_dropin_after_umbrella PRIVATE "SHELL:-include opencv2/warpcv.hpp")

# A build tree of OpenCV has a folder for each module, so its CUDA modules can be left out.
set(includes ${OpenCV_INCLUDE_DIRS})
list(FILTER includes EXCLUDE REGEX "/modules/cuda[a-z]+/include$")
add_dropin_check(warpcv_dropin_alone)
target_include_directories(warpcv_dropin_alone
  PRIVATE "${PROJECT_SOURCE_DIR}/include/dropin" "${PROJECT_SOURCE_DIR}/include")
target_include_directories(warpcv_dropin_alone SYSTEM PRIVATE ${includes})
