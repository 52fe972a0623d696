# A script for CoreLayer.cmake. In OBJECT, it renames every function that belongs to OpenCV to
# __wrap_<symbol>, and it writes the linker's options for them to FLAGS.
execute_process(COMMAND "${NM}" --defined-only --extern-only "${OBJECT}"
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)

# Those in cv::cuda, of InputArray, OutputArray and Mat, and the link check of core.hpp.
string(REGEX MATCHALL " T (_ZNK?2cv(4cuda|11_InputArray|12_OutputArray|3Mat)|warpcv_)[^\n]*"
  symbols "${listing}")
set(renames "")
set(options "")
foreach(symbol IN LISTS symbols)
  string(SUBSTRING "${symbol}" 3 -1 symbol)
  list(APPEND renames "--redefine-sym=${symbol}=__wrap_${symbol}")
  string(APPEND options "--wrap=${symbol}\n")
endforeach()

execute_process(COMMAND "${OBJCOPY}" ${renames} "${OBJECT}" COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${FLAGS}" "${options}")
