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

add_executable(blob_call blob_call.cpp)
target_link_libraries(blob_call PRIVATE WarpCV::warpcv)

enable_language(CUDA)
add_library(kernels_check OBJECT own_step.cu)
target_link_libraries(kernels_check PRIVATE WarpCV::kernels)

# OpenCV comes first, which must not bring its own headers forward.
find_package(OpenCV REQUIRED COMPONENTS core imgproc)
add_library(dropin_check OBJECT ../dropin/stock_names.cpp)
target_link_libraries(dropin_check PRIVATE ${OpenCV_LIBS} WarpCV::dropin)

add_library(plugin MODULE frames.cpp)
target_link_libraries(plugin PRIVATE opencv_core WarpCV::dropin)

add_library(frames SHARED frames.cpp)
target_link_libraries(frames PRIVATE WarpCV::dropin opencv_core)

add_executable(opencv_first_call dropin_call.cpp)
target_link_libraries(opencv_first_call PRIVATE opencv_core frames WarpCV::dropin)
add_executable(opencv_last_call dropin_call.cpp)
target_link_libraries(opencv_last_call PRIVATE WarpCV::dropin frames opencv_core)
foreach(program opencv_first_call opencv_last_call)
  target_compile_definitions(${program} PRIVATE PLUGIN="$<TARGET_FILE:plugin>")
  target_link_libraries(${program} PRIVATE ${CMAKE_DL_LIBS})
endforeach()

# All of the cv::cuda code is in a static library, whose link flags must reach the plug-in.
add_library(whole_program STATIC dropin_call.cpp frames.cpp)
target_compile_definitions(whole_program PRIVATE main=runProgram)
target_link_libraries(whole_program PRIVATE WarpCV::dropin)
set_target_properties(whole_program PROPERTIES POSITION_INDEPENDENT_CODE ON)
file(CONFIGURE OUTPUT plugin_main.cpp
  CONTENT "int runProgram();\nextern \"C\" int pluginMain() { return runProgram(); }\n")
add_library(whole_plugin MODULE "${CMAKE_CURRENT_BINARY_DIR}/plugin_main.cpp")
target_link_libraries(whole_plugin PRIVATE whole_program)
add_executable(plugin_host_call plugin_host_call.cpp)
target_compile_definitions(plugin_host_call PRIVATE PLUGIN="$<TARGET_FILE:whole_plugin>")
target_link_libraries(plugin_host_call PRIVATE opencv_core ${CMAKE_DL_LIBS})

if(TARGET opencv_stitching)
  add_executable(layout_in_opencv blender_layout.cpp)
  target_link_libraries(layout_in_opencv PRIVATE opencv_stitching)
  add_executable(layout_in_dropin blender_layout.cpp)
  target_link_libraries(layout_in_dropin PRIVATE opencv_stitching WarpCV::dropin)
endif()
