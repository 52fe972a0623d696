# Builds the Python package as cv2.warpcv, within OpenCV's own build.
execute_process(COMMAND "${PYTHON3_EXECUTABLE}" -m nanobind --version
  RESULT_VARIABLE lacks_nanobind OUTPUT_QUIET ERROR_QUIET)
if(lacks_nanobind OR PYTHON3_VERSION_STRING VERSION_LESS 3.10 OR CMAKE_VERSION VERSION_LESS 3.25)
  message(WARNING "warpcv: cv2.warpcv is left out. It needs CMake 3.25, Python 3.10 and nanobind.")
  return()
endif()

cmake_policy(VERSION 3.25)
set(Python_EXECUTABLE "${PYTHON3_EXECUTABLE}")
include("${CMAKE_CURRENT_LIST_DIR}/Extension.cmake")

# An extension gets Python's symbols from the interpreter.
string(REPLACE "-Wl,--no-undefined" "" CMAKE_MODULE_LINKER_FLAGS "${CMAKE_MODULE_LINKER_FLAGS}")

# cv2's loader imports every package in its folder.
set(package "${OpenCV_BINARY_DIR}/python_loader/cv2/warpcv")
warpcv_add_python_extension("${package}" CLASSES contrib
  OPENCV_HEADERS "${OPENCV_MODULE_opencv_core_LOCATION}/include"
    "${OPENCV_MODULE_opencv_imgproc_LOCATION}/include")
target_include_directories(warpcv_python SYSTEM
  PRIVATE "$<TARGET_PROPERTY:opencv_warpcv,INCLUDE_DIRECTORIES>")
target_link_libraries(warpcv_python
  PRIVATE opencv_warpcv opencv_core opencv_imgproc ${runtime} ${CUDA_LIBRARIES})

# OpenCV's Python module chooses its folder in this order.
set(folders ${OPENCV_PYTHON_INSTALL_PATH} ${OPENCV_PYTHON3_INSTALL_PATH} ${PYTHON3_PACKAGES_PATH})
list(GET folders 0 folder)
install(TARGETS warpcv_python DESTINATION "${folder}/cv2/warpcv" COMPONENT python)
install(DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/warpcv" DESTINATION "${folder}/cv2" COMPONENT python
  FILES_MATCHING PATTERN "*.py" PATTERN __pycache__ EXCLUDE)
