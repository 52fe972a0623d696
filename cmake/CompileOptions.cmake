# The settings of every target in this project. None reaches a user's targets.
function(warpcv_compile_options target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_EXTENSIONS OFF CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Shared
    POSITION_INDEPENDENT_CODE ON
    COMPILE_WARNING_AS_ERROR ${WARPCV_WARNINGS_AS_ERRORS})
  # Contraction is off because host arithmetic must round as OpenCV's and the kernels' does.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-ffp-contract=off>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra;-Xptxas=--warn-on-spills>")
endfunction()
