# The settings of every target in this project. None reaches a user's targets.
function(warpcv_compile_options target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_EXTENSIONS OFF CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Shared
    POSITION_INDEPENDENT_CODE ON
    COMPILE_WARNING_AS_ERROR ${WARPCV_WARNINGS_AS_ERRORS})
  # Contraction is off because host arithmetic must round as OpenCV's and the kernels' does.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-ffp-contract=off>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-ffp-contract=off;-Xptxas=--warn-on-spills>")
endfunction()

# Most of the time to compile a small C++ file goes on these. The lint runs without them, and so
# still finds a missing include.
function(warpcv_precompile target)
  list(TRANSFORM ARGN REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE ${ARGN})
endfunction()
