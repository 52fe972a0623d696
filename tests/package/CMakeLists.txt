# A user's project. ROUTE says where WarpCV comes from.
cmake_minimum_required(VERSION 3.25)
project(WarpCVUser LANGUAGES CXX)

if(ROUTE STREQUAL "contrib")
  add_executable(blob_call blob_call.cpp)
  find_package(OpenCV REQUIRED COMPONENTS warpcv)
  target_link_libraries(blob_call PRIVATE opencv_warpcv)
  return()
endif()

if(ROUTE STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(WarpCV GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
  FetchContent_MakeAvailable(WarpCV)
else()
  find_package(WarpCV 0.1 REQUIRED)
endif()

find_package(CUDAToolkit REQUIRED)
add_executable(raw_call raw_call.cpp)
target_link_libraries(raw_call PRIVATE WarpCV::warpcv CUDA::cudart)
if(NOT TARGET WarpCV::dropin)
  return()
endif()

add_executable(blob_call blob_call.cpp)
target_link_libraries(blob_call PRIVATE WarpCV::warpcv)

enable_language(CUDA)
add_library(kernels_check OBJECT own_step.cu)
target_link_libraries(kernels_check PRIVATE WarpCV::kernels)

# OpenCV comes first, which must not bring its own headers forward.
find_package(OpenCV REQUIRED COMPONENTS core imgproc)
add_library(dropin_check OBJECT ../dropin/stock_names.cpp)
target_link_libraries(dropin_check PRIVATE ${OpenCV_LIBS} WarpCV::dropin)
