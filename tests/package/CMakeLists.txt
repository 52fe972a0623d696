# A user's project, built against an installed WarpCV.
cmake_minimum_required(VERSION 3.25)
project(WarpCVUser LANGUAGES CXX)

find_package(WarpCV 0.1 REQUIRED)

add_executable(letterbox ../../samples/letterbox.cpp)
target_link_libraries(letterbox PRIVATE WarpCV::warpcv opencv_imgcodecs)
