find_package(Python3 QUIET COMPONENTS Interpreter Development.Embed)
if(NOT Python3_FOUND OR NOT WARPCV_WITH_EMULATOR)
  return()
endif()

add_executable(warpcv_python_emulated EXCLUDE_FROM_ALL interpreter.cpp)
target_include_directories(warpcv_python_emulated
  PRIVATE "${PROJECT_SOURCE_DIR}/include" "${WARPCV_SOURCE_DIR}/../misc/python")
target_include_directories(warpcv_python_emulated SYSTEM PRIVATE "${WARPCV_DLPACK_INCLUDE_DIR}")
target_link_libraries(warpcv_python_emulated
  PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,warpcv_emulated>" Python3::Python)
warpcv_compile_options(warpcv_python_emulated)
