# The core layer: WarpCV's own definitions of functions that belong to OpenCV's core module.
#
# They are written as ordinary members, such as GpuMat::create. The build then renames each one to
# __wrap_<symbol>, and writes a file with the linker option --wrap=<symbol> for each. A program that
# is linked with that file calls WarpCV's, whatever the order of its libraries.
include(GNUInstallDirs)

if(OpenCV_CUDA_VERSION)
  set(flavour with_cuda)
else()
  set(flavour without_cuda)
endif()
file(GLOB sources CONFIGURE_DEPENDS
  "${WARPCV_SOURCE_DIR}/core/*.cpp" "${WARPCV_SOURCE_DIR}/core/${flavour}/*.cpp")
add_library(warpcv_core_host OBJECT ${sources})
warpcv_compile_front_ends(warpcv_core_host warpcv_runtime_host)
# objcopy cannot rename symbols in link-time optimisation's bytecode.
target_compile_options(warpcv_core_host PRIVATE -fno-lto)

# For cuda::TargetArchs.
set(native ${CMAKE_CUDA_ARCHITECTURES})
set(ptx ${CMAKE_CUDA_ARCHITECTURES})
list(FILTER native EXCLUDE REGEX "-virtual$")
list(FILTER ptx EXCLUDE REGEX "-real$")
foreach(kind native ptx)
  string(REGEX MATCHALL "[0-9]+" ${kind} "${${kind}}")
  list(JOIN ${kind} "," ${kind})
endforeach()
set_source_files_properties("${WARPCV_SOURCE_DIR}/core/without_cuda/devices.cpp" PROPERTIES
  COMPILE_DEFINITIONS "WARPCV_NATIVE_ARCHITECTURES=${native};WARPCV_PTX_ARCHITECTURES=${ptx}")

set(WARPCV_CORE_OBJECT "${PROJECT_BINARY_DIR}/core_layer.o")
set(WARPCV_WRAP_FILE "${PROJECT_BINARY_DIR}/warpcv-wrap.flags")
add_custom_command(OUTPUT "${WARPCV_CORE_OBJECT}" "${WARPCV_WRAP_FILE}"
  COMMAND "${CMAKE_LINKER}" -r $<TARGET_OBJECTS:warpcv_core_host> -o "${WARPCV_CORE_OBJECT}"
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
    "-DOBJECT=${WARPCV_CORE_OBJECT}" "-DFLAGS=${WARPCV_WRAP_FILE}"
    -P "${CMAKE_CURRENT_LIST_DIR}/WrapSymbols.cmake"
  DEPENDS warpcv_core_host $<TARGET_OBJECTS:warpcv_core_host> "${CMAKE_CURRENT_LIST_DIR}/WrapSymbols.cmake"
  COMMENT "Renaming the core layer's symbols" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(warpcv_core DEPENDS "${WARPCV_CORE_OBJECT}")

# It is given as a library and not as a link option, because in projects for CMake before 3.17 link
# options do not pass through a static library.
set(WARPCV_WRAP_FLAG "$<BUILD_INTERFACE:-Wl,\"@${WARPCV_WRAP_FILE}\">"
  "$<INSTALL_INTERFACE:-Wl,\"@$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/warpcv-wrap.flags\">")

# Makes a shared library or a program contain the core layer.
function(warpcv_link_core_layer target)
  target_link_libraries(${target} PRIVATE "${WARPCV_CORE_OBJECT}" ${WARPCV_WRAP_FLAG})
  add_dependencies(${target} warpcv_core)
endfunction()
