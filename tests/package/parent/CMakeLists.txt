# A user's project that enables CUDA before it adds WarpCV.
cmake_minimum_required(VERSION 3.25)
project(WarpCVParent LANGUAGES CXX CUDA)
add_subdirectory(../../.. warpcv)
