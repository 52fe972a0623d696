warpcv_require_opencv_modules(samples imgcodecs)
warpcv_add_program(warpcv_letterbox SOURCES letterbox.cpp LIBRARIES opencv_imgcodecs)
warpcv_add_program(warpcv_detect SOURCES detect.cpp LIBRARIES opencv_imgcodecs)
warpcv_add_program(warpcv_augment SOURCES augment.cpp LIBRARIES opencv_imgcodecs)
warpcv_add_program(warpcv_compare_jpeg SOURCES compare_jpeg.cpp LIBRARIES opencv_imgcodecs)
warpcv_add_program(warpcv_fusion DROPIN SOURCES fusion.cpp LIBRARIES opencv_imgcodecs)
if(TARGET opencv_features2d)
  warpcv_add_program(warpcv_tracking DROPIN SOURCES tracking.cpp
    LIBRARIES opencv_imgcodecs opencv_features2d)
endif()
if(TARGET opencv_calib3d)
  warpcv_add_program(warpcv_depth DROPIN SOURCES depth.cpp LIBRARIES opencv_imgcodecs)
endif()

function(add_sample name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE opencv_imgcodecs ${ARGN})
  warpcv_compile_options(${name})
endfunction()

add_sample(warpcv_test_card test_card.cpp opencv_imgproc)
add_sample(warpcv_graph graph.cpp WarpCV::warpcv CUDA::cudart opencv_imgproc)

# One source, three ways. With no edit:
add_sample(pipeline_dropin pipeline.cpp WarpCV::dropin)

if(WARPCV_WITH_EMULATOR)
  add_sample(pipeline_dropin_emulated pipeline.cpp)
  warpcv_link_emulated(pipeline_dropin_emulated DROPIN)
  target_include_directories(pipeline_dropin_emulated
    PRIVATE "${PROJECT_SOURCE_DIR}/include/dropin" "${PROJECT_SOURCE_DIR}/include")
endif()

# With the namespace and the headers replaced:
file(READ pipeline.cpp text)
string(REPLACE "cv::cuda::" "cv::warpcv::" text "${text}")
string(REGEX REPLACE "opencv2/cuda[a-z]+" "opencv2/warpcv" text "${text}")
file(CONFIGURE OUTPUT pipeline_renamed.cpp CONTENT "${text}" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pipeline.cpp)
add_sample(pipeline_renamed "${CMAKE_CURRENT_BINARY_DIR}/pipeline_renamed.cpp" WarpCV::warpcv)

# And on OpenCV's own modules, for comparison:
if(TARGET opencv_cudaimgproc AND TARGET opencv_cudawarping)
  add_sample(pipeline_stock pipeline.cpp opencv_cudaimgproc opencv_cudawarping)
endif()
