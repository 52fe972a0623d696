# Compares WarpCV with OpenCV's own CUDA modules, on a GPU.
set(stock opencv_cudaarithm opencv_cudafilters opencv_cudaimgproc opencv_cudawarping
  opencv_cudafeatures2d opencv_cudaoptflow opencv_cudastereo opencv_cudabgsegm)
foreach(module IN LISTS stock)
  if(NOT TARGET ${module})
    return()
  endif()
endforeach()

# Apart from the program, so that it can be compiled without building those modules.
add_library(warpcv_stock_test_objects OBJECT arithm_test.cpp color_test.cpp filters_test.cpp
  detectors_test.cpp features_test.cpp optflow_test.cpp warping_test.cpp stereo_test.cpp
  bgsegm_test.cpp)
target_link_libraries(warpcv_stock_test_objects PUBLIC warpcv_test_support warpcv ${stock})
warpcv_compile_options(warpcv_stock_test_objects)

add_executable(warpcv_stock_tests ../support/backend_gpu.cpp)
target_link_libraries(warpcv_stock_tests PRIVATE warpcv_stock_test_objects CUDA::cudart)
warpcv_compile_options(warpcv_stock_tests)
add_test(NAME stock COMMAND warpcv_stock_tests --gtest_brief=1)
set_tests_properties(stock PROPERTIES LABELS stock SKIP_RETURN_CODE 77)
