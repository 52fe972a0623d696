# Compiles every C++ snippet of the manual, and parses every Python one. Nothing is linked or run.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/*.md" "${PROJECT_SOURCE_DIR}/docs/*.md")

add_custom_command(OUTPUT snippets.cpp snippets.cu DEPENDS snippets.py ${pages}
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/snippets.py" . ${pages})

add_library(warpcv_snippets OBJECT EXCLUDE_FROM_ALL snippets.cpp snippets.cu)
target_link_libraries(warpcv_snippets PRIVATE WarpCV::kernels warpcv_test_support)
warpcv_compile_options(warpcv_snippets)
target_compile_options(warpcv_snippets PRIVATE -O0
  "$<$<COMPILE_LANGUAGE:CXX>:-Wno-unused-variable;-Wno-unused-but-set-variable>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-w>")
