find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 3.1 CONFIG REQUIRED)

if(NOT WARPCV_DLPACK_INCLUDE_DIR)
  message(FATAL_ERROR "WarpCV's Python package needs DLPack's header, such as libdlpack-dev.")
endif()

# Adds the target warpcv_python, which puts the package in the folder `package`. CLASSES is the folder
# of src/ that supplies GpuMat and Stream, and OPTIONS are passed on to nanobind.
function(warpcv_add_python_extension package)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CLASSES "OPENCV_HEADERS;OPTIONS")
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  get_filename_component(headers "${here}/../../../include" ABSOLUTE)
  file(GLOB public CONFIGURE_DEPENDS "${headers}/opencv2/warpcv/*.hpp")
  set(tables "${CMAKE_CURRENT_BINARY_DIR}/docstrings.inc" "${CMAKE_CURRENT_BINARY_DIR}/constants.inc")
  add_custom_command(OUTPUT ${tables}
    COMMAND Python::Interpreter "${here}/read_headers.py" "${CMAKE_CURRENT_BINARY_DIR}"
      "${headers}/opencv2/warpcv" ${arg_OPENCV_HEADERS}
    DEPENDS "${here}/read_headers.py" ${public} VERBATIM)

  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${here}/warpcv" "${here}/warpcv/*.py")
  foreach(script IN LISTS scripts ITEMS py.typed)
    configure_file("${here}/warpcv/${script}" "${package}/${script}" COPYONLY)
  endforeach()

  file(GLOB sources CONFIGURE_DEPENDS "${here}/src/*.cpp" "${here}/src/arrays/*.cpp"
    "${here}/src/functions/*.cpp" "${here}/src/${arg_CLASSES}/*.cpp")
  nanobind_add_module(warpcv_python NB_DOMAIN warpcv_${arg_CLASSES} ${arg_OPTIONS}
    NB_SUPPRESS_WARNINGS ${sources} ${tables})
  set_target_properties(warpcv_python PROPERTIES
    OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}")
  target_include_directories(warpcv_python
    PRIVATE "${here}/src" "${here}/../src" "${headers}" "${CMAKE_CURRENT_BINARY_DIR}")
  target_include_directories(warpcv_python SYSTEM PRIVATE "${WARPCV_DLPACK_INCLUDE_DIR}")
endfunction()
