include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/WarpCV")

# OpenCV and the CUDA runtime are often outside the loader's path.
set_target_properties(warpcv PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS warpcv EXPORT WarpCVTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/opencv2 TYPE INCLUDE)

install(FILES "${WARPCV_WRAP_FILE}" TYPE LIB)

# Apart from OpenCV's headers, whose names these have.
set(dropin_dir "${CMAKE_INSTALL_INCLUDEDIR}/warpcv-dropin")
install(TARGETS warpcv_dropin EXPORT WarpCVTargets INCLUDES DESTINATION "${dropin_dir}")
install(DIRECTORY include/dropin/ DESTINATION "${dropin_dir}")

set(kernels_dir "${CMAKE_INSTALL_INCLUDEDIR}/warpcv-kernels")
install(TARGETS warpcv_kernels EXPORT WarpCVTargets INCLUDES DESTINATION "${kernels_dir}")
warpcv_install_kernel_headers("${WARPCV_SOURCE_DIR}" "${kernels_dir}")

include("${CMAKE_CURRENT_LIST_DIR}/PkgConfig.cmake")

install(EXPORT WarpCVTargets NAMESPACE WarpCV:: DESTINATION "${package_dir}")

configure_package_config_file(cmake/WarpCVConfig.cmake.in WarpCVConfig.cmake
  INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(WarpCVConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/WarpCVConfig.cmake"
  "${PROJECT_BINARY_DIR}/WarpCVConfigVersion.cmake" DESTINATION "${package_dir}")
install(FILES LICENSE NOTICE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  # `cpack -G DEB` makes a Debian package instead.
  set(CPACK_GENERATOR TGZ)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The WarpCV project")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  if(OpenCV_DIR MATCHES "^/usr/lib/")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libopencv-dev)
  endif()
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
