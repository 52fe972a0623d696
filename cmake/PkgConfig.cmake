# Installs warpcv.pc and warpcv-dropin.pc. Not every OpenCV has a pkg-config file, so they name
# OpenCV's folders and libraries themselves.
set(pc_dir "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH pc_to_prefix "/${pc_dir}" "/")

# As system folders, these come after the drop-in's headers in any order of the flags.
list(TRANSFORM OpenCV_INCLUDE_DIRS PREPEND "-isystem" OUTPUT_VARIABLE opencv_cflags)
list(JOIN opencv_cflags " " opencv_cflags)
get_filename_component(opencv_libdir "${WARPCV_OPENCV_CORE_LIBRARY}" DIRECTORY)

set(wrap_flag "-Wl,@\${libdir}/warpcv-wrap.flags")
if(OpenCV_CUDA_VERSION)
  set(dropin_flags "${wrap_flag}")
else()
  set(warpcv_flags "${wrap_flag}")
endif()

foreach(name warpcv warpcv-dropin)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${name}.pc.in" ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${pc_dir}")
endforeach()
